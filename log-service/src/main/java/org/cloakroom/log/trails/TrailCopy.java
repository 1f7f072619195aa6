package org.cloakroom.log.trails;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.state.Sequence;
import org.cloakroom.log.store.Store;

/**
 * Copies the trails for a backup while sign-ons go on. A realm's document is taken after its owners', and counts all that
 * came meanwhile as unsettled, so a restored log brings every owner to that one moment.
 */
public final class TrailCopy {
    private final Store store;

    public TrailCopy(Store store) {
        this.store = store;
    }

    public void writeTo(BiConsumer<String, Bytes> entries) {
        Map<RealmId, String> issuers = new Register(store).issuers();
        if (issuers.isEmpty()) {
            return;
        }
        entries.accept(Register.KEY, Register.encode(issuers));
        issuers.keySet().forEach(realm -> copy(realm, entries));
        for (String issuer : Set.copyOf(issuers.values())) {
            String key = Trails.publicationKey(issuer);
            store.get(key).ifPresent(stored -> entries.accept(key, stored.value()));
        }
    }

    private void copy(RealmId realm, BiConsumer<String, Bytes> entries) {
        RealmTree before = RealmTree.load(store, realm);
        // Before the owners' pages: retention finds an owner's content through the realm's, which must not be gone
        // first.
        copyPages(before, 0, entries);
        for (Owner owner : ownersOf(realm)) {
            OwnerTree trail = OwnerTree.load(store, realm, owner);
            copyPages(trail, 0, entries);
            entries.accept(trail.key(), trail.encode());
        }
        RealmTree after = RealmTree.load(store, realm);
        copyPages(after, before.history().records().pages(), entries);
        after.setSettled(before.settled());
        entries.accept(after.key(), after.encode());
    }

    private List<Owner> ownersOf(RealmId realm) {
        String prefix = OwnerTree.prefixOf(realm);
        try (Stream<String> keys = store.keys(prefix)) {
            return keys.map(key -> new Owner(Bytes.fromBase64Url(key.substring(prefix.length()))))
                    .toList();
        }
    }

    private void copyPages(Tree tree, long first, BiConsumer<String, Bytes> entries) {
        Sequence records = tree.history().records();
        for (long page = first; page < records.pages(); page++) {
            String key = records.pageKey(tree, page);
            entries.accept(
                    key,
                    store.get(key)
                            .orElseThrow(() -> new IllegalStateException("the store has lost a page of an audit trail"))
                            .value());
        }
    }
}
