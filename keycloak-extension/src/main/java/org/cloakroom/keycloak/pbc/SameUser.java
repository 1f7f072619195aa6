package org.cloakroom.keycloak.pbc;

import jakarta.ws.rs.core.Response;
import org.keycloak.authentication.AuthenticationProcessor;
import org.keycloak.authentication.RequiredActionContext;
import org.keycloak.services.ErrorPageException;
import org.keycloak.services.resources.LoginActionsService;
import org.keycloak.sessions.AuthenticationSessionModel;

/**
 * Ties the required actions to the user with whom the flow ended. A link from an e-mail makes Keycloak swap a waiting login's
 * user and keep its notes, so whoever reads a victim's mail could pass the factors as themselves and set up a device as the victim.
 */
final class SameUser {
    private static final String NOTE = "cloakroom.pbc.user";

    private SameUser() {}

    /** Restarting the flow clears the note. */
    static void require(RequiredActionContext context) {
        AuthenticationSessionModel login = context.getAuthenticationSession();
        String user = context.getUser().getId();
        String first = login.getAuthNote(NOTE);
        if (first == null) {
            login.setAuthNote(NOTE, user);
        } else if (!first.equals(user)) {
            // Otherwise Keycloak's route for consent would still finish the login, as the victim.
            AuthenticationProcessor.resetFlow(login, LoginActionsService.AUTHENTICATE_PATH);
            throw new ErrorPageException(
                    context.getSession(), login, Response.Status.BAD_REQUEST, "cloakroomPasswordOtherUser");
        }
    }
}
