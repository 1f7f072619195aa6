package org.cloakroom.keycloak.committee;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.EndorsedCommittee;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.escrow.Names;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.keycloak.storage.RecordType;
import org.cloakroom.keycloak.storage.Records;
import org.cloakroom.keycloak.storage.StoredSecret;
import org.cloakroom.keycloak.storage.Transactions;

/** The committees that a realm's admins have approved, and the key to which their shares are sealed. */
public final class Committees {
    private static final int MAX_EVER = 64;
    private static final RecordType<Stored> TYPE =
            new RecordType<>("cloakroom-committees", Stored.class, stored -> Optional.empty());

    /**
     * The latest edition of one committee. Its listing stands beside it, because decoding checks every endorsement.
     *
     * @param withdrawn it takes no new sign-ons, and still opens the cases of earlier ones
     * @param auditors it opens audit records, and no site can demand it for escrow. This never changes.
     */
    public record Approved(
            String key,
            String id,
            String name,
            long edition,
            int threshold,
            List<String> members,
            boolean withdrawn,
            boolean auditors,
            String endorsed) {
        public Listing listing() {
            return new Listing(G1.decode(Bytes.fromBase64Url(key)), name, threshold, members);
        }

        public Committee committee() {
            return EndorsedCommittee.decode(Bytes.fromBase64Url(endorsed)).committee();
        }

        public Map<String, Object> summary() {
            return Map.of(
                    "key",
                    key,
                    "id",
                    id,
                    "name",
                    name,
                    "edition",
                    edition,
                    "threshold",
                    threshold,
                    "members",
                    members,
                    "withdrawn",
                    withdrawn,
                    "auditors",
                    auditors);
        }

        private Approved asWithdrawn() {
            return new Approved(key, id, name, edition, threshold, members, true, auditors, endorsed);
        }
    }

    private record Stored(List<Approved> committees) {}

    private final Records records;

    public Committees(Transactions transactions, RealmId realm) {
        this.records = Records.of(transactions, Bytes.frame(List.of(realm.bytes(), Bytes.utf8("committees"))));
    }

    /** In the order of their first approval. */
    public List<Approved> all() {
        return records.read(TYPE).map(Stored::committees).orElse(List.of());
    }

    /** Those that sites may demand for escrow. */
    public List<Listing> listed() {
        return all().stream()
                .filter(approved -> !approved.withdrawn() && !approved.auditors())
                .map(Approved::listing)
                .toList();
    }

    /** By key it also finds a withdrawn one, so that a withdrawal that races the settings cannot take the auditors away. */
    public Optional<Approved> auditors(String nameOrKey) {
        return all().stream()
                .filter(Approved::auditors)
                .filter(one -> one.key().equals(nameOrKey)
                        || (!one.withdrawn() && one.listing().isMeantBy(nameOrKey)))
                .findFirst();
    }

    public Optional<Approved> withKey(Bytes key) {
        return all().stream()
                .filter(approved -> approved.key().equals(key.toBase64Url()))
                .findFirst();
    }

    /** It does not follow from the realm's signing key, so that shares on their way survive a rotation. */
    public Scalar openingSecret() {
        return openingKey().get();
    }

    /** Voids every approval that has been given so far. */
    public void replaceOpeningSecret() {
        openingKey().replace();
    }

    /** Adds a committee, or replaces an earlier edition of it, whose purpose it keeps. */
    public Approved approve(EndorsedCommittee endorsed, boolean asAuditors) {
        Committee committee = endorsed.committee();
        Listing listing = committee.listing();
        Approved next = new Approved(
                committee.key().encode().toBase64Url(),
                committee.id().toBase64Url(),
                listing.name(),
                committee.edition(),
                listing.threshold(),
                listing.members(),
                false,
                asAuditors
                        || withKey(committee.key().encode())
                                .filter(Approved::auditors)
                                .isPresent(),
                endorsed.encode().toBase64Url());
        records.update(TYPE, new Stored(List.of()), stored -> new Stored(with(stored.committees(), next)));
        return next;
    }

    public void withdraw(String key) {
        records.update(
                TYPE,
                new Stored(List.of()),
                stored -> new Stored(stored.committees().stream()
                        .map(one -> one.key().equals(key) ? one.asWithdrawn() : one)
                        .toList()));
    }

    private StoredSecret openingKey() {
        return new StoredSecret(records, "cloakroom-opening-key");
    }

    private static List<Approved> with(List<Approved> before, Approved next) {
        List<Approved> after = new ArrayList<>(before);
        int place = before.stream().map(Approved::key).toList().indexOf(next.key());
        if (place < 0) {
            after.add(next);
        } else {
            Approved present = after.set(place, next);
            MalformedException.unless(
                    next.auditors() == present.auditors(),
                    "this committee serves escrow; auditors need a committee with a key of its own, which may have the same members");
            // Going back would make the shares of members who have left count again.
            MalformedException.unless(
                    next.edition() > present.edition() || next.id().equals(present.id()),
                    "this is edition %d, and the realm has already approved an edition %d"
                            .formatted(next.edition(), present.edition()));
        }
        List<Approved> listed = after.stream().filter(one -> !one.withdrawn()).toList();
        MalformedException.unless(
                listed.stream()
                                .filter(one -> Names.areAlike(one.name(), next.name()))
                                .count()
                        == 1,
                "the realm lists another committee named " + next.name() + "; withdraw that first");
        MalformedException.unless(
                listed.size() <= Listing.MAX_PER_REALM && after.size() <= MAX_EVER,
                "a realm lists at most 8 committees at a time, and 64 in all");
        return List.copyOf(after);
    }
}
