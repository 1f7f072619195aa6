package org.cloakroom.core.passwords;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/** The log's secret k for one account. Whatever it multiplies by k comes with a proof that it used this k. */
public final class PasswordShare {
    public static final int MAX_DRAW = 256;

    private static final Witness KEY = new Witness("password share");

    private final Scalar k;
    private final G1 publicKey;

    private PasswordShare(Scalar k) {
        MalformedException.unless(!k.equals(Scalar.ZERO), "a password share or its shift is zero");
        this.k = k;
        publicKey = G1.GENERATOR.times(k);
    }

    public static PasswordShare generate(Randomness randomness) {
        return new PasswordShare(Scalar.random(randomness));
    }

    public static PasswordShare decode(Bytes encoded) {
        return new PasswordShare(Scalar.decode(encoded));
    }

    /** The secret itself, in 32 bytes. */
    public Bytes encode() {
        return k.encode();
    }

    public G1 publicKey() {
        return publicKey;
    }

    /** The share k·δ. Throws {@link MalformedException} if δ is zero. */
    public PasswordShare shifted(Scalar delta) {
        return new PasswordShare(k.times(delta));
    }

    /**
     * Fresh ids with their values. The client has no say in them, or a thief would ask for one that is in use. Throws
     * {@link MalformedException} unless the count is 1 to {@link #MAX_DRAW}.
     */
    public Bytes draw(int count, Randomness randomness) {
        return draw(count, index -> randomness.bytes(IdList.ID_LENGTH), randomness);
    }

    /** Send it only once this log's own lot, which must be among them, is durably spent. */
    public Bytes draw(int count, Lots lots, Randomness randomness) {
        return draw(count, lots::id, randomness);
    }

    private Bytes draw(int count, IntFunction<Bytes> id, Randomness randomness) {
        MalformedException.unless(count >= 1 && count <= MAX_DRAW, "a draw must be of 1 to " + MAX_DRAW + " ids");
        List<Bytes> ids = IntStream.range(0, count).mapToObj(id).toList();
        Encoder out = new Encoder();
        ids.forEach(out::fixed);
        return multiply(
                "cloakroom/v1/password-draw", ids.stream().map(IdList::pointOf).toList(), out, randomness);
    }

    /** Send it only once {@link PasswordLogin.Proven#record} is durable. */
    public Bytes answer(PasswordLogin.Proven login, Randomness randomness) {
        return multiply("cloakroom/v1/password-answer", List.of(login.blindedId()), new Encoder(), randomness);
    }

    /** The value of every id, which opens every password: send it only once a record of the export is durable. */
    public Bytes evaluate(IdList list, Randomness randomness) {
        return multiply("cloakroom/v1/password-export", list.points(), new Encoder(), randomness);
    }

    private Bytes multiply(String label, List<G1> bases, Encoder out, Randomness randomness) {
        Statement.Builder statement = Statement.labelled(label).require(publicKey, KEY.times(G1.GENERATOR));
        for (G1 base : bases) {
            G1 value = base.times(k);
            statement.require(value, KEY.times(base));
            out.fixed(value.encode());
        }
        return statement.build().prove(Map.of(KEY, k), randomness).writeTo(out).finish();
    }

    @Override
    public String toString() {
        return "PasswordShare[redacted]";
    }
}
