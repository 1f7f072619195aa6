package org.cloakroom.keycloak.subscription;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.core.credential.Service;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.realm.ServiceRow;

/** One realm's {@link ServiceDesk}s on one node. */
public final class ServiceDesks {
    private final Map<String, ServiceDesk> byName = new ConcurrentHashMap<>();

    /** Empty unless the realm is that service's authentication server. */
    Optional<ServiceDesk> of(String name, Services services) {
        RealmIssuer issuer = services.issuer();
        List<ServiceRow> rows = issuer.services();
        KeyId key = issuer.key().publicKey().id();
        byName.keySet().retainAll(rows.stream().map(row -> row.draft().name()).toList());
        return rows.stream()
                .filter(row -> row.draft().name().equals(name) && row.draft().server() == Service.Server.REALM)
                .findFirst()
                .map(row -> byName.compute(
                        name,
                        (same, held) -> held != null && held.isFor(row, issuer.realmId(), key)
                                ? held
                                : new ServiceDesk(row, issuer.realmId(), key, services.passSecret())));
    }
}
