package org.cloakroom.core.cases;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.committee.Member;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;

/** The realm's collection of decisions on one case. */
public final class Opening {
    private final VerifiedCase verified;
    private final Scalar openingSecret;
    private final G1 openingKey;
    private final SortedMap<Integer, SealedShare> shares = new TreeMap<>();
    private final Set<Integer> declined = new TreeSet<>();

    public Opening(VerifiedCase verified, Scalar openingSecret) {
        this.verified = verified;
        this.openingSecret = openingSecret;
        this.openingKey = G1.GENERATOR.times(openingSecret);
    }

    /**
     * A member counts once, however many of their decisions are added. An approval cannot be taken back.
     *
     * @throws MalformedException if it is not a member's decision on this case
     * @throws CheatingException if the member has signed a false share
     */
    public void add(Signed signed) {
        Optional<Decision.Approval> approval = Decision.read(signed, verified).approval();
        if (approval.isEmpty()) {
            declined.add(signed.sender());
            return;
        }
        Member member = verified.committee().members().get(signed.sender());
        MalformedException.unless(
                approval.get().openingKey().equals(openingKey),
                "the share of " + member.name()
                        + " is sealed to another realm, or to a key that this one has replaced; ask for a new approval");
        if (!approval.get().share().holds(verified.target(), verified.committee(), signed.sender(), openingKey)) {
            throw new CheatingException(member, "sent a forged share");
        }
        shares.put(signed.sender(), approval.get().share());
    }

    public List<String> approvedBy() {
        return names(shares.keySet().stream());
    }

    public List<String> declinedBy() {
        return names(declined.stream().filter(position -> !shares.containsKey(position)));
    }

    /** The user's tag T, or empty if too few have approved. */
    public Optional<G1> tag() {
        if (shares.size() < verified.committee().threshold()) {
            return Optional.empty();
        }
        return Optional.of(verified.target().open(shares, openingSecret));
    }

    private List<String> names(Stream<Integer> positions) {
        return positions
                .map(verified.committee().members()::get)
                .map(Member::name)
                .toList();
    }
}
