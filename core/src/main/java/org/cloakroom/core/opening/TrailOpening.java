package org.cloakroom.core.opening;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.Member;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;

/** The auditor's collection of decisions on one request. */
public final class TrailOpening {
    private record Approval(String member, List<SealedShare> shares) {}

    private final Bytes requestId;
    private final List<SealedShare.Target> targets;
    private final G1 openingKey;
    private final Bytes edition;
    private final SortedMap<Integer, Approval> approvals = new TreeMap<>();
    private final SortedMap<Integer, String> declined = new TreeMap<>();
    private int threshold = Integer.MAX_VALUE;

    /** @param edition the id of the auditors' committee, as the realm has approved it */
    public TrailOpening(TrailRequest request, G1 openingKey, Bytes edition) {
        this.requestId = request.id();
        this.targets = request.targets();
        this.openingKey = openingKey;
        this.edition = edition;
    }

    /**
     * A member counts once, however many of their decisions are added. An approval cannot be taken back.
     *
     * @throws MalformedException if it is not a member's decision on this request
     * @throws CheatingException if the member has signed a false share
     */
    public void add(Signed signed) {
        MalformedException.unless(
                signed.subject().equals(requestId),
                "this decision is on another request, " + Fingerprint.of(signed.subject()));
        Decoder in = new Decoder(signed.body());
        Committee committee = Committee.read(in);
        MalformedException.unless(
                committee.id().equals(edition),
                "this decision is not from the edition of the auditors' committee that the realm has approved");
        Member member = signed.author(requestId, committee.members());
        Optional<List<SealedShare>> shares = CheatingException.blaming(member, signed.kind(), () -> {
            Optional<List<SealedShare>> read = in.optional(next -> next.repeat(targets.size(), SealedShare::read));
            in.end();
            return read;
        });
        threshold = committee.threshold();
        if (shares.isEmpty()) {
            declined.put(signed.sender(), member.name());
            return;
        }
        for (int i = 0; i < targets.size(); i++) {
            if (!shares.get().get(i).holds(targets.get(i), committee, signed.sender(), openingKey)) {
                throw new CheatingException(member, "sent a forged share");
            }
        }
        approvals.put(signed.sender(), new Approval(member.name(), shares.get()));
    }

    public List<String> approvedBy() {
        return approvals.values().stream().map(Approval::member).toList();
    }

    public List<String> declinedBy() {
        return declined.entrySet().stream()
                .filter(entry -> !approvals.containsKey(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    public boolean hasQuorum() {
        return approvals.size() >= threshold;
    }

    /** Each record's key M, in the request's order. */
    public List<G1> keys(Scalar openingSecret) {
        MalformedException.unless(hasQuorum(), "too few have approved");
        MalformedException.unless(
                G1.GENERATOR.times(openingSecret).equals(openingKey), "this is not the warrant's opening key");
        List<G1> keys = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            Map<Integer, SealedShare> shares = new TreeMap<>();
            for (Map.Entry<Integer, Approval> approval : approvals.entrySet()) {
                shares.put(approval.getKey(), approval.getValue().shares().get(i));
            }
            keys.add(targets.get(i).open(shares, openingSecret));
        }
        return keys;
    }
}
