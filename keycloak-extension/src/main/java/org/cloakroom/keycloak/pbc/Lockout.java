package org.cloakroom.keycloak.pbc;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.keycloak.authentication.AuthenticationFlowContext;
import org.keycloak.authentication.AuthenticatorUtil;
import org.keycloak.models.UserModel;
import org.keycloak.models.credential.PasswordCredentialModel;
import org.keycloak.services.managers.BruteForceProtector;
import org.keycloak.sessions.AuthenticationSessionModel;

/**
 * Has Keycloak's brute-force protection treat a device password as a password.
 *
 * <p>Keycloak 26.7 counts only failures of its own three credential categories, or of none. Our authenticators cannot claim
 * one of those, because step-up authentication learns from the category what level it takes to add or remove a credential.
 */
final class Lockout {
    /** After 26.4 it gained a last parameter, the categories. */
    private static final Method FAILED_LOGIN = Stream.of(BruteForceProtector.class.getMethods())
            .filter(method -> method.getName().equals("failedLogin"))
            .findFirst()
            .orElseThrow();

    private Lockout() {}

    /** Follow it with {@code forceChallenge}: {@code failureChallenge} would count again on 26.4. */
    static void countFailure(AuthenticationFlowContext context, UserModel user) {
        if (!context.getRealm().isBruteForceProtected()) {
            return;
        }
        Object[] arguments = {context.getRealm(), user, context.getConnection(), context.getUriInfo()};
        try {
            FAILED_LOGIN.invoke(context.getProtector(), Arrays.copyOf(arguments, FAILED_LOGIN.getParameterCount()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Keycloak did not count a failed login", e);
        }
    }

    /** Keycloak forgets earlier failures only after a login with one of its own categories. */
    static void forgiveOnceLoggedIn(AuthenticationSessionModel login) {
        AuthenticatorUtil.addAuthCredential(login, PasswordCredentialModel.TYPE);
    }
}
