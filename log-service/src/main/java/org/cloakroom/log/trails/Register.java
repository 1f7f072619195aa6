package org.cloakroom.log.trails;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.store.Store;

/** Every realm that the log has served, with its issuer. Any issuer can publish any realm id, so the first to name one keeps it. */
final class Register {
    static final String KEY = Trails.PREFIX + "realms";

    private final Store store;

    Register(Store store) {
        this.store = store;
    }

    Map<RealmId, String> issuers() {
        return decode(store.get(KEY));
    }

    /** Returns whether the realm is this issuer's. */
    boolean claim(RealmId realm, String issuer) {
        Retries.until(lost -> {
            Optional<Store.Entry> stored = store.get(KEY);
            Map<RealmId, String> issuers = decode(stored);
            return issuers.putIfAbsent(realm, issuer) != null
                    || store.compareAndSet(KEY, stored.map(Store.Entry::version).orElse(Store.ABSENT), encode(issuers));
        });
        return issuer.equals(issuers().get(realm));
    }

    static Bytes encode(Map<RealmId, String> issuers) {
        Encoder out = Encoder.versioned().u32(issuers.size());
        issuers.forEach((realm, issuer) -> out.fixed(realm.bytes()).text(issuer));
        return out.finish();
    }

    private static Map<RealmId, String> decode(Optional<Store.Entry> stored) {
        Map<RealmId, String> issuers = new LinkedHashMap<>();
        stored.ifPresent(entry -> Tree.decoded(
                        entry.value(),
                        in -> in.repeat(
                                in.count(), next -> Map.entry(new RealmId(next.fixed(RealmId.LENGTH)), next.text())))
                .forEach(claim -> issuers.put(claim.getKey(), claim.getValue())));
        return issuers;
    }
}
