package org.cloakroom.keycloak.devices;

import java.util.List;
import org.cloakroom.keycloak.provider.PlainCredentials;
import org.keycloak.credential.CredentialMetadata;
import org.keycloak.credential.CredentialModel;
import org.keycloak.credential.CredentialTypeMetadata;
import org.keycloak.credential.CredentialTypeMetadataContext;
import org.keycloak.models.KeycloakSession;

/** Describes the {@link DeviceMirrors} to the consoles. It validates no input, so they log nobody in. */
final class DeviceCredentials implements PlainCredentials {
    private final KeycloakSession session;

    DeviceCredentials(KeycloakSession session) {
        this.session = session;
    }

    @Override
    public String getType() {
        return DeviceMirrors.TYPE;
    }

    @Override
    public CredentialTypeMetadata getCredentialTypeMetadata(CredentialTypeMetadataContext context) {
        return CredentialTypeMetadata.builder()
                .type(getType())
                .category(CredentialTypeMetadata.Category.PASSWORDLESS)
                .displayName("cloakroomDevicesTitle")
                .helpText("cloakroomDevicesHelp")
                .removeable(true)
                .build(session);
    }

    @Override
    public CredentialMetadata getCredentialMetadata(CredentialModel credential, CredentialTypeMetadata type) {
        CredentialMetadata metadata = new CredentialMetadata();
        metadata.setCredentialModel(credential);
        metadata.setInfoProperties(List.of(new CredentialMetadata.LocalizedMessage(
                "cloakroomDeviceRenewed", new Object[] {DeviceMirrors.dayOfRenewal(credential)})));
        return metadata;
    }
}
