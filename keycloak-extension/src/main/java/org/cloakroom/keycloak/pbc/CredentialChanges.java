package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Set;
import org.keycloak.credential.CredentialModel;
import org.keycloak.events.Details;
import org.keycloak.events.EventBuilder;
import org.keycloak.events.EventType;
import org.keycloak.models.UserModel;
import org.keycloak.models.credential.PasswordCredentialModel;

/** Changes to credentials, with the events that Keycloak sends for its own. */
final class CredentialChanges {
    private static final Set<String> HASHES =
            Set.of(PasswordCredentialModel.TYPE, PasswordCredentialModel.PASSWORD_HISTORY);

    private CredentialChanges() {}

    /** Those that Keycloak stores. A directory's stay where they are. */
    static void removeHashes(UserModel user, EventBuilder event) {
        List<CredentialModel> hashes = user.credentialManager()
                .getStoredCredentialsStream()
                .filter(stored -> HASHES.contains(stored.getType()))
                .toList();
        hashes.forEach(hash -> remove(hash, user, event));
    }

    static void remove(CredentialModel credential, UserModel user, EventBuilder event) {
        user.credentialManager().removeStoredCredentialById(credential.getId());
        report(EventType.REMOVE_CREDENTIAL, credential, user, event);
    }

    static void report(EventType type, CredentialModel credential, UserModel user, EventBuilder event) {
        event.clone()
                .event(type)
                .user(user)
                .detail(Details.CREDENTIAL_TYPE, credential.getType())
                .detail(Details.CREDENTIAL_ID, credential.getId())
                .detail(Details.CREDENTIAL_USER_LABEL, credential.getUserLabel())
                .success();
    }
}
