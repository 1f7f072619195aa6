package org.cloakroom.keycloak.pbc;

import org.keycloak.authentication.AuthenticationFlowContext;
import org.keycloak.authentication.AuthenticatorUtil;
import org.keycloak.authentication.CredentialValidator;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;
import org.keycloak.models.credential.PasswordCredentialModel;
import org.keycloak.services.messages.Messages;
import org.keycloak.sessions.AuthenticationSessionModel;

/** The same for a user whom an earlier step has named, and only if they have a device password. */
final class KnownUserLogin extends PasswordLogin implements CredentialValidator<DevicePasswords> {
    @Override
    public boolean requiresUser() {
        return true;
    }

    /** Also under a disabled key, or disabling one would switch a second factor off. */
    @Override
    public boolean configuredFor(KeycloakSession session, RealmModel realm, UserModel user) {
        return !DevicePassword.allOf(user).isEmpty();
    }

    /** After a form that asks only for a name, anyone could set up the first device of anyone else. */
    @Override
    public boolean areRequiredActionsEnabled(KeycloakSession session, RealmModel realm) {
        AuthenticationSessionModel login = session.getContext().getAuthenticationSession();
        // That form too reports the type "password".
        boolean hasOtherProof = AuthenticatorUtil.getAuthnCredentials(login).stream()
                .anyMatch(type -> !type.equals(PasswordCredentialModel.TYPE));
        return SetPasswordAction.isEnabledIn(realm) && (AuthenticatorUtil.isPasswordValidated(login) || hasOtherProof);
    }

    @Override
    public void setRequiredActions(KeycloakSession session, RealmModel realm, UserModel user) {
        session.getContext().getAuthenticationSession().addRequiredAction(SetPasswordAction.ID);
    }

    @Override
    public DevicePasswords getCredentialProvider(KeycloakSession session) {
        return new DevicePasswords(session);
    }

    @Override
    protected boolean isUserAlreadySetBeforeUsernamePasswordAuth(AuthenticationFlowContext context) {
        return true;
    }

    @Override
    protected String getDefaultChallengeMessage(AuthenticationFlowContext context) {
        return Messages.INVALID_PASSWORD;
    }

    @Override
    protected String disabledByBruteForceError(String error) {
        return Messages.INVALID_PASSWORD;
    }
}
