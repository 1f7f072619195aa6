package org.cloakroom.core.escrow;

import java.util.List;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/** E = (g^e, Y^e · h^γ): the user's tag, encrypted to a committee's key Y. */
public record EscrowedTag(G1 committeeKey, G1 first, G1 second) {
    public static final Witness RANDOMNESS = new Witness("escrow randomness");

    public static final G1 TAG_BASE = G1.hash("TAG-BASE", List.of()).fixedBase();

    /** T = h^γ */
    public static G1 tagOf(Scalar holder) {
        return TAG_BASE.times(holder);
    }

    public static EscrowedTag read(Decoder in, G1 committeeKey) {
        return new EscrowedTag(committeeKey, G1.read(in), G1.read(in));
    }

    public void writeTo(Encoder out) {
        out.fixed(first.encode()).fixed(second.encode());
    }

    /** @param holder the same witness as in the credential's relation */
    public void addTo(Statement.Builder statement, Witness holder) {
        statement
                .require(first, RANDOMNESS.times(G1.GENERATOR))
                .require(second, RANDOMNESS.times(committeeKey), holder.times(TAG_BASE));
    }
}
