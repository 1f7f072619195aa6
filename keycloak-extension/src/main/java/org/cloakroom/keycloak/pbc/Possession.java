package org.cloakroom.keycloak.pbc;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.pbc.Token;
import org.keycloak.models.KeycloakSession;
import org.keycloak.sessions.AuthenticationSessionModel;

/** Where a login meets holder-of-key assertions. */
public final class Possession {
    private Possession() {}

    /**
     * What the client asks of the user. The login page gets it as JSON, and hands it to src/pbc/possession.ts.
     *
     * @param destination where the proof goes
     */
    public record Wanted(String audience, String challenge, boolean isPrivate, String destination) {}

    /** Asked each time that the login page is shown. */
    static Optional<Wanted> wantedIn(KeycloakSession session, AuthenticationSessionModel login) {
        return Optional.empty();
    }

    /**
     * Told once a user has logged in with this token, which the page made together with its proof of possession. The key is
     * enabled, but need not be the active one. Tokens that confirm a new credential never come here.
     */
    static void verified(KeycloakSession session, AuthenticationSessionModel login, Token.Verified token, Bytes keyId) {}
}
