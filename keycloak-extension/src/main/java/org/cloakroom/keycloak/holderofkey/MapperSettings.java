package org.cloakroom.keycloak.holderofkey;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.keycloak.OAuth2Constants;
import org.keycloak.models.ClientModel;
import org.keycloak.models.ProtocolMapperContainerModel;
import org.keycloak.provider.ProviderConfigProperty;
import org.keycloak.sessions.AuthenticationSessionModel;

/** What an admin has set in a client's holder-of-key mapper. */
public record MapperSettings(boolean isPrivate) {
    static final String NAME = "Cloakroom holder of key";
    static final String HELP = "After a login with a device password, binds the assertion to a key that only the user's"
            + " browser can answer for. The site must check that with Cloakroom's adapter.";

    /** After every other mapper, since the realm's proof covers what they write. */
    static final int PRIORITY = Integer.MAX_VALUE;

    private static final String PRIVATE = "private";

    static List<ProviderConfigProperty> properties() {
        return List.of(new ProviderConfigProperty(
                PRIVATE,
                "Private",
                "Hides from the site which of the user's devices logged in. It does not hide who the user is.",
                ProviderConfigProperty.BOOLEAN_TYPE,
                "false"));
    }

    /** Empty unless the mapper is on the client, or on one of the scopes in this login. Of several, a private one wins. */
    public static Optional<MapperSettings> of(AuthenticationSessionModel login) {
        ClientModel client = login.getClient();
        List<String> requested = List.of(Objects.requireNonNullElse(login.getClientNote(OAuth2Constants.SCOPE), "")
                .split(" ", -1));
        return Stream.<Stream<? extends ProtocolMapperContainerModel>>of(
                        Stream.of(client),
                        client.getClientScopes(true).values().stream(),
                        client.getClientScopes(false).values().stream()
                                .filter(scope -> requested.contains(scope.getName())))
                .flatMap(containers -> containers.flatMap(ProtocolMapperContainerModel::getProtocolMappersStream))
                .filter(mapper -> List.of(OidcMapper.ID, SamlMapper.ID).contains(mapper.getProtocolMapper()))
                .map(mapper -> Boolean.parseBoolean(mapper.getConfig().get(PRIVATE)))
                .reduce(Boolean::logicalOr)
                .map(MapperSettings::new);
    }
}
