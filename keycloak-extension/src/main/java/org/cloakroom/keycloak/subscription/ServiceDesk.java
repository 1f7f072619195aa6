package org.cloakroom.keycloak.subscription;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.AuditDemand;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.Passes;
import org.cloakroom.core.subscription.SeatServer;
import org.cloakroom.keycloak.realm.ServiceRow;
import org.jspecify.annotations.Nullable;

/** What one node keeps ready for one service, because making it takes many times longer than a re-up. */
final class ServiceDesk {
    private static final Randomness RANDOMNESS = Randomness.secure();

    private final ServiceRow row;
    private final RealmId realm;
    private final KeyId signingKey;
    private final Scalar passSecret;
    private final SeatServer server;
    private @Nullable Ready ready;

    private record Ready(
            List<KeyId> keys, Optional<Bytes> lists, Optional<AuditDemand> audit, SignOnVerifier verifier) {}

    ServiceDesk(ServiceRow row, RealmId realm, KeyId signingKey, Scalar passSecret) {
        this.row = row;
        this.realm = realm;
        this.signingKey = signingKey;
        this.passSecret = passSecret;
        this.server = new SeatServer(realm, row.withPassKey(G1.GENERATOR.times(passSecret)));
    }

    /** The pass secret changes only together with the signing key, which every node knows without a query. */
    boolean isFor(ServiceRow other, RealmId otherRealm, KeyId otherKey) {
        return row.equals(other) && realm.equals(otherRealm) && signingKey.equals(otherKey);
    }

    SeatServer server() {
        return server;
    }

    /** @param lists as the realm publishes them now, unless revocation is off */
    synchronized SignOnVerifier verifier(
            List<IssuerPublicKey> keys, Optional<Bytes> lists, Optional<AuditDemand> audit) {
        List<KeyId> ids = keys.stream().map(IssuerPublicKey::id).toList();
        Ready held = ready;
        if (held == null || !held.keys().equals(ids)) {
            held = new Ready(
                    ids,
                    Optional.empty(),
                    Optional.empty(),
                    new SignOnVerifier(new Origin(server.service().origin()), keys, RANDOMNESS));
        }
        if (!held.lists().equals(lists) || !held.audit().equals(audit)) {
            held = new Ready(
                    ids,
                    lists,
                    audit,
                    held.verifier()
                            .withAudit(audit)
                            .withLists(lists.map(RevocationList::decodeAll).orElse(List.of())));
        }
        ready = held;
        return held.verifier();
    }

    Bytes sign(Admission.Pass pass) {
        return new Passes(realm, server.service())
                .sign(pass, passSecret, server.service().passKey(), RANDOMNESS);
    }
}
