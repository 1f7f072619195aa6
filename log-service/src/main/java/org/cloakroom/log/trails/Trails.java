package org.cloakroom.log.trails;

import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.store.Store;

/** Reads and extends the trails of audited realms. Callers check that a realm is the log's before they name it here. */
public final class Trails {
    public static final String PREFIX = "audit/";

    private final Store store;
    private final InstantSource clock;
    private final Register register;
    private final Map<RealmId, GroupCommit> realms = new ConcurrentHashMap<>();

    public Trails(Store store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
        this.register = new Register(store);
    }

    /** Where the last metadata and lists of an issuer are kept. */
    public static String publicationKey(String issuer) {
        return PREFIX + "published/" + Bytes.utf8(issuer).sha256().toBase64Url();
    }

    /** Gives the realm's trails to the issuer, unless they are another's. Returns whether they are this one's now. */
    public boolean claim(RealmId realm, String issuer) {
        return register.claim(realm, issuer);
    }

    /** Also those whose issuers are no longer listed. */
    public Set<RealmId> realms() {
        return register.issuers().keySet();
    }

    /** Returns once the record is durable in both trees. After any failure it is in both or in neither, as readers see them. */
    public Recorded append(RealmId realm, Entry entry) {
        return commitsOf(realm).append(entry);
    }

    public Tree of(RealmId realm) {
        return commitsOf(realm).ledger().realm();
    }

    public Tree of(RealmId realm, Owner owner) {
        return commitsOf(realm).ledger().owner(owner);
    }

    /** Finishes what a crash left between the two trees, and removes the content of records from before the cutoff. */
    public void tidy(RealmId realm, long cutoff) {
        GroupCommit commits = commitsOf(realm);
        commits.ledger().settle(commits.ledger().realm());
        new Retention(commits).removeBefore(cutoff);
    }

    private GroupCommit commitsOf(RealmId realm) {
        return realms.computeIfAbsent(realm, id -> new GroupCommit(new Ledger(store, id, clock)));
    }
}
