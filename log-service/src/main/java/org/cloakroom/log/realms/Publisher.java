package org.cloakroom.log.realms;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.cloakroom.adapter.published.HeldLists;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.revocation.RevocationList;

/** Where a realm's publications come from. Nothing that it gives is checked yet. */
public interface Publisher {
    String issuer();

    /** Empty if the realm has no Cloakroom. */
    Optional<SignedMetadata> metadata() throws IOException;

    List<RevocationList> lists() throws IOException;

    record Keycloak(String issuer) implements Publisher {
        @Override
        public Optional<SignedMetadata> metadata() throws IOException {
            return SignedMetadata.fetch(issuer);
        }

        @Override
        public List<RevocationList> lists() throws IOException {
            return HeldLists.fetch(issuer);
        }
    }
}
