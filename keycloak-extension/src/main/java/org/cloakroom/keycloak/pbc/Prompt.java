package org.cloakroom.keycloak.pbc;

import org.keycloak.authentication.AuthenticatorUtil;
import org.keycloak.events.Details;
import org.keycloak.models.Constants;
import org.keycloak.models.DefaultActionTokenKey;
import org.keycloak.models.KeycloakSession;
import org.keycloak.sessions.AuthenticationSessionModel;

/** Asks a user who was shown the login page, and came in by another way, to set up this browser. */
final class Prompt {
    private static final String UNANSWERED = "cloakroom.pbc.unanswered";
    private static final String OPTIONAL = "cloakroom.pbc.optional";
    private static final String AFTER_LOGIN_FLOW = "cloakroom.pbc.after-login-flow";

    private Prompt() {}

    static void noteAsked(AuthenticationSessionModel login) {
        login.setAuthNote(UNANSWERED, "true");
    }

    static void noteAnswered(AuthenticationSessionModel login) {
        login.removeAuthNote(UNANSWERED);
    }

    static void addIfDue(KeycloakSession session, AuthenticationSessionModel login) {
        boolean cameAnotherWay = login.getAuthNote(UNANSWERED) != null;
        login.removeAuthNote(UNANSWERED);
        ActionSettings settings = ActionSettings.of(login.getRealm());
        boolean isAskedAnyway = login.getRequiredActions().contains(SetPasswordAction.ID)
                || SetPasswordAction.ID.equals(login.getClientNote(Constants.KC_ACTION));
        // A password here would outlast the user's account at the other provider.
        boolean isBrokered = login.getUserSessionNotes().containsKey(Details.IDENTITY_PROVIDER);
        if (cameAnotherWay
                && settings.prompts()
                && !isAskedAnyway
                && !isBrokered
                && !AuthenticatorUtil.isSSOAuthentication(login)
                && new Levels(session, login).hasReachedHighest()) {
            login.addRequiredAction(SetPasswordAction.ID);
            login.setAuthNote(OPTIONAL, String.valueOf(!settings.insists()));
            login.setAuthNote(
                    AFTER_LOGIN_FLOW, String.valueOf(isInLoginFlow(session, login) && !hasFollowedLink(login)));
        }
    }

    /** Whether the user has passed the login flow at its highest level just now, and is here only because of that. */
    static boolean followsLoginFlow(AuthenticationSessionModel login) {
        return Boolean.parseBoolean(login.getAuthNote(AFTER_LOGIN_FLOW));
    }

    static boolean canBeDeclined(AuthenticationSessionModel login) {
        return Boolean.parseBoolean(login.getAuthNote(OPTIONAL))
                && login.getAuthenticatedUser().getRequiredActionsStream().noneMatch(SetPasswordAction.ID::equals);
    }

    /** A link from an e-mail swaps the user in mid-flow, and the steps that somebody else passed stay passed. */
    private static boolean hasFollowedLink(AuthenticationSessionModel login) {
        return login.getAuthNote(DefaultActionTokenKey.ACTION_TOKEN_USER_ID) != null;
    }

    /**
     * The flows for a reset and for registering also begin on the login page, and skip its factors. This goes by the request that
     * ends the flow, because Keycloak's note of the flow changes with any page that the user opens in between.
     */
    private static boolean isInLoginFlow(KeycloakSession session, AuthenticationSessionModel login) {
        return session.getContext()
                .getUri()
                .getPath()
                .equals("/realms/" + login.getRealm().getName() + "/login-actions/authenticate");
    }
}
