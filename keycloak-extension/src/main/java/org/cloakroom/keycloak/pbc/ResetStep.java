package org.cloakroom.keycloak.pbc;

import org.keycloak.authentication.AuthenticationFlowContext;
import org.keycloak.authentication.authenticators.resetcred.AbstractSetRequiredActionAuthenticator;

/** For the flow behind "Forgot password?", after its e-mail. */
public final class ResetStep extends AbstractSetRequiredActionAuthenticator {
    @Override
    public String getId() {
        return "cloakroom-reset-password";
    }

    @Override
    public String getDisplayType() {
        return "Reset device password";
    }

    @Override
    public String getHelpText() {
        return "Has the user set a device password in this browser. Put it after the step that sends the e-mail.";
    }

    @Override
    public void authenticate(AuthenticationFlowContext context) {
        context.getAuthenticationSession().addRequiredAction(SetPasswordAction.ID);
        Lockout.forgiveOnceLoggedIn(context.getAuthenticationSession());
        context.success();
    }
}
