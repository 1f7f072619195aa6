package org.cloakroom.core.cases;

import java.util.Optional;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.Member;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;

/**
 * The body of an authority's answer to a case.
 *
 * @param committee the id of the edition in which they decided
 * @param approval empty if they decline
 */
public record Decision(Bytes committee, Optional<Approval> approval) {
    private static final int ID_LENGTH = 32;

    /** @param openingKey lets the realm tell a share for another realm from a forged one */
    record Approval(G1 openingKey, SealedShare share) {}

    /** The caller has checked that the case comes from its site, and that the opening key is the realm's. */
    public static Signed approve(VerifiedCase verified, Seat seat, G1 openingKey, Randomness randomness) {
        Approval approval = new Approval(openingKey, SealedShare.of(verified.target(), seat, openingKey, randomness));
        return new Decision(seat.committee().id(), Optional.of(approval)).sign(verified.filed(), seat, randomness);
    }

    public static Signed decline(Case filed, Seat seat, Randomness randomness) {
        return new Decision(seat.committee().id(), Optional.empty()).sign(filed, seat, randomness);
    }

    /** Checks who signed it, and for which case. */
    static Decision read(Signed signed, VerifiedCase verified) {
        Committee committee = verified.committee();
        // Before the signature, because each edition has its own keys, and the member would be taken for an impostor.
        MalformedException.unless(
                new Decoder(signed.body()).fixed(ID_LENGTH).equals(committee.id()),
                "this decision is not from the edition of %s that the realm has approved, which is %d"
                        .formatted(committee.name(), committee.edition()));
        Member member = signed.author(verified.filed().id(), committee.members());
        return CheatingException.blaming(member, signed.kind(), () -> {
            Decoder in = new Decoder(signed.body());
            Decision decision = new Decision(
                    in.fixed(ID_LENGTH), in.optional(next -> new Approval(G1.read(next), SealedShare.read(next))));
            in.end();
            return decision;
        });
    }

    Signed sign(Case filed, Seat seat, Randomness randomness) {
        Bytes body = new Encoder()
                .fixed(committee)
                .optional(
                        approval,
                        (present, out) -> present.share()
                                .writeTo(out.fixed(present.openingKey().encode())))
                .finish();
        return Signed.sign(Armor.Kind.DECISION, filed.id(), seat.position(), body, seat.signing(), randomness);
    }
}
