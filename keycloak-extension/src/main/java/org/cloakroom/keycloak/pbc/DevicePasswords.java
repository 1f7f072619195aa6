package org.cloakroom.keycloak.pbc;

import org.cloakroom.keycloak.provider.PlainCredentials;
import org.keycloak.credential.CredentialTypeMetadata;
import org.keycloak.credential.CredentialTypeMetadataContext;
import org.keycloak.models.KeycloakSession;

/** Describes each {@link DevicePassword} to the consoles. Deleting its row is all that it takes to revoke one. */
final class DevicePasswords implements PlainCredentials {
    private final KeycloakSession session;

    DevicePasswords(KeycloakSession session) {
        this.session = session;
    }

    @Override
    public String getType() {
        return DevicePassword.TYPE;
    }

    /** A type has an action that creates or one that updates. Only the browser at hand can be updated, so no row offers that. */
    @Override
    public CredentialTypeMetadata getCredentialTypeMetadata(CredentialTypeMetadataContext context) {
        return CredentialTypeMetadata.builder()
                .type(getType())
                .category(CredentialTypeMetadata.Category.BASIC_AUTHENTICATION)
                .displayName("cloakroom-password-display-name")
                .helpText("cloakroom-password-help-text")
                .iconCssClass("kcAuthenticatorPasswordClass")
                .createAction(SetPasswordAction.ID)
                .removeable(true)
                .build(session);
    }
}
