package org.cloakroom.keycloak.pbc;

import org.keycloak.credential.CredentialModel;
import org.keycloak.credential.CredentialProvider;
import org.keycloak.credential.CredentialTypeMetadata;
import org.keycloak.credential.CredentialTypeMetadataContext;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;

/** Describes each {@link DevicePassword} to the consoles. Deleting its row is all that it takes to revoke one. */
final class DevicePasswords implements CredentialProvider<CredentialModel> {
    private final KeycloakSession session;

    DevicePasswords(KeycloakSession session) {
        this.session = session;
    }

    @Override
    public String getType() {
        return DevicePassword.TYPE;
    }

    @Override
    public CredentialModel createCredential(RealmModel realm, UserModel user, CredentialModel credential) {
        return user.credentialManager().createStoredCredential(credential);
    }

    @Override
    public boolean deleteCredential(RealmModel realm, UserModel user, String credentialId) {
        return user.credentialManager().removeStoredCredentialById(credentialId);
    }

    @Override
    public CredentialModel getCredentialFromModel(CredentialModel model) {
        return model;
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
