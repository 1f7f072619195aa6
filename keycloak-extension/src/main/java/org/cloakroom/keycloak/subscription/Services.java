package org.cloakroom.keycloak.subscription;

import java.util.List;
import org.cloakroom.core.credential.Schema;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.realm.ServiceRow;
import org.cloakroom.keycloak.storage.Records;
import org.cloakroom.keycloak.storage.StoredSecret;
import org.cloakroom.keycloak.storage.Transactions;

/** A realm's services as it publishes them. */
public record Services(Transactions transactions, RealmIssuer issuer) {
    /** Leaves out one whose attributes the signing key lacks so far, or that users could set for themselves. */
    public List<Service> published() {
        List<ServiceRow> rows = issuer.services();
        if (rows.isEmpty()) {
            return List.of();
        }
        G1 key = G1.GENERATOR.times(passSecret());
        Schema schema = issuer.schema();
        return rows.stream()
                .map(row -> row.withPassKey(key))
                .filter(service -> service.suits(schema))
                .toList();
    }

    /** Nodes read it again only when the signing key changes, so replace that next. */
    public void replacePassSecret() {
        passKey().replace();
    }

    Scalar passSecret() {
        return passKey().get();
    }

    private StoredSecret passKey() {
        Bytes owner = Bytes.frame(List.of(issuer.realmId().bytes(), Bytes.utf8("subscriptions")));
        return new StoredSecret(Records.of(transactions, owner), "cloakroom-pass-key");
    }
}
