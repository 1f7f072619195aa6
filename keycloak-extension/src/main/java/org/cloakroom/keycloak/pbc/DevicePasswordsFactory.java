package org.cloakroom.keycloak.pbc;

import org.keycloak.credential.CredentialModel;
import org.keycloak.credential.CredentialProvider;
import org.keycloak.credential.CredentialProviderFactory;
import org.keycloak.models.KeycloakSession;

public final class DevicePasswordsFactory implements CredentialProviderFactory<DevicePasswords> {
    @Override
    public String getId() {
        return DevicePassword.TYPE;
    }

    @Override
    public CredentialProvider<CredentialModel> create(KeycloakSession session) {
        return new DevicePasswords(session);
    }
}
