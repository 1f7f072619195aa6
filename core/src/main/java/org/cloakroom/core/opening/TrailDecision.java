package org.cloakroom.core.opening;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;

/** An authority's answer to a request. It carries the committee, of which the realm publishes only the id. */
public final class TrailDecision {
    private TrailDecision() {}

    public static Signed approve(VerifiedRequest verified, Seat seat, Randomness randomness) {
        G1 openingKey = verified.warrant().openingKey();
        List<SealedShare> shares = verified.request().targets().stream()
                .map(target -> SealedShare.of(target, seat, openingKey, randomness))
                .toList();
        return sign(verified.request(), seat, Optional.of(shares), randomness);
    }

    public static Signed decline(TrailRequest request, Seat seat, Randomness randomness) {
        return sign(request, seat, Optional.empty(), randomness);
    }

    static Signed sign(TrailRequest request, Seat seat, Optional<List<SealedShare>> shares, Randomness randomness) {
        Committee committee = seat.committee();
        Encoder body = committee
                .writeTo(new Encoder())
                .optional(shares, (present, out) -> present.forEach(share -> share.writeTo(out)));
        return Signed.sign(
                Armor.Kind.DECISION, request.id(), seat.position(), body.finish(), seat.signing(), randomness);
    }
}
