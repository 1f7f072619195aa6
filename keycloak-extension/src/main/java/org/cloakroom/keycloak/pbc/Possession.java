package org.cloakroom.keycloak.pbc;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.pbc.Token;
import org.cloakroom.keycloak.holderofkey.ConfirmedLogin;
import org.cloakroom.keycloak.holderofkey.MapperSettings;
import org.keycloak.models.KeycloakSession;
import org.keycloak.protocol.oidc.OIDCLoginProtocol;
import org.keycloak.protocol.saml.SamlProtocol;
import org.keycloak.sessions.AuthenticationSessionModel;

/** Where a login meets holder-of-key assertions. */
public final class Possession {
    private Possession() {}

    /**
     * What the client asks of the user. The page gets it as JSON, and hands it to src/pbc/possession.ts.
     *
     * @param destination where the proof goes
     */
    public record Wanted(String audience, String challenge, boolean isPrivate, String destination) {}

    /** Asked each time that the login page is shown, which voids any token that was verified before. */
    static Optional<Wanted> wantedIn(KeycloakSession session, AuthenticationSessionModel login) {
        Optional<Wanted> wanted = wanted(login);
        if (wanted.isPresent()) {
            ConfirmedLogin.forget(login);
        }
        return wanted;
    }

    private static Optional<Wanted> wanted(AuthenticationSessionModel login) {
        String challenge = login.getClientNote(
                SamlProtocol.LOGIN_PROTOCOL.equals(login.getProtocol())
                        ? SamlProtocol.SAML_REQUEST_ID
                        : OIDCLoginProtocol.NONCE_PARAM);
        // Keycloak has checked this against the client's redirect URIs. The page can post only to the web.
        String destination = login.getRedirectUri();
        if (challenge == null || challenge.isEmpty() || destination == null || !destination.matches("https?://.+")) {
            return Optional.empty();
        }
        return MapperSettings.of(login)
                .map(mapper -> new Wanted(login.getClient().getClientId(), challenge, mapper.isPrivate(), destination));
    }

    /**
     * Told once a user has logged in or set up the browser with this token, which the page made together with its proof of possession. The key is
     * enabled, but need not be the active one.
     */
    static void verified(KeycloakSession session, AuthenticationSessionModel login, Token.Verified token, Bytes keyId) {
        wanted(login)
                .ifPresent(wanted ->
                        ConfirmedLogin.note(login, wanted.challenge(), token.confirmation(wanted.isPrivate()), keyId));
    }
}
