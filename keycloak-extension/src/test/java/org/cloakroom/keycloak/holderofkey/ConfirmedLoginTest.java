package org.cloakroom.keycloak.holderofkey;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.pbc.Confirmation;
import org.cloakroom.core.pbc.RealmKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.keycloak.component.ComponentModel;
import org.keycloak.models.AuthenticatedClientSessionModel;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;
import org.keycloak.models.UserSessionModel;
import org.keycloak.sessions.AuthenticationSessionModel;

/** The checks that others hide from a browser. {@code HolderOfKeyIT} has the rest. */
class ConfirmedLoginTest {
    private final RealmKey key = RealmKey.generate(Randomness.secure());
    private final Confirmation confirmation =
            Confirmation.of(P256Scalar.random(Randomness.secure()), P256Point.GENERATOR, key.publicKey(), false);
    final Map<Object, Object> notes = new HashMap<>();
    private final ComponentModel provider = new ComponentModel();
    private String user = "ada";

    @BeforeEach
    void verifyAToken() {
        provider.setProviderId("cloakroom-password");
        provider.put("secret", key.encode().toBase64Url());
        ConfirmedLogin.note(model(AuthenticationSessionModel.class), "nonce", confirmation, key.id());
    }

    @Test
    void aTokenConfirmsOneAssertion() {
        assertThat(isConfirmed()).isTrue();
        assertThat(isConfirmed()).isFalse();
    }

    @Test
    void aLoginThatEndsAsAnotherUserIsNotConfirmed() {
        user = "eve";
        assertThat(isConfirmed()).isFalse();
    }

    @Test
    void aKeyThatWasDisabledMeanwhileConfirmsNothing() {
        provider.put("enabled", false);
        assertThat(isConfirmed()).isFalse();
    }

    boolean isConfirmed() {
        return ConfirmedLogin.take(model(AuthenticatedClientSessionModel.class), "nonce", null)
                .isPresent();
    }

    private <T> T model(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> switch (method.getName()) {
                    case "setClientNote" -> notes.put(arguments[0], arguments[1]);
                    case "getClientNote", "getNote" -> notes.get(arguments[0]);
                    case "removeNote" -> notes.remove(arguments[0]);
                    case "getAuthenticatedUser", "getUser" -> model(UserModel.class);
                    case "getUserSession" -> model(UserSessionModel.class);
                    case "getRealm" -> model(RealmModel.class);
                    case "getComponentsStream" -> Stream.of(provider);
                    case "getId" -> user;
                    default -> throw new UnsupportedOperationException(method.getName());
                }));
    }
}
