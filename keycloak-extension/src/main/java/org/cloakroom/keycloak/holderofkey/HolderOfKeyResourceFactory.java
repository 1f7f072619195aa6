package org.cloakroom.keycloak.holderofkey;

import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.keycloak.provider.PlainFactory;
import org.keycloak.models.KeycloakSession;
import org.keycloak.services.resource.RealmResourceProvider;
import org.keycloak.services.resource.RealmResourceProviderFactory;

/** Mounts {@link HolderOfKeyResource} at {@code /realms/REALM/cloakroom-holder-of-key}. */
public final class HolderOfKeyResourceFactory extends PlainFactory<RealmResourceProvider>
        implements RealmResourceProviderFactory {
    public HolderOfKeyResourceFactory() {
        super(Names.RESOURCE);
    }

    @Override
    public RealmResourceProvider create(KeycloakSession session) {
        return new HolderOfKeyResource(session);
    }
}
