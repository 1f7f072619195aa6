package org.cloakroom.keycloak.pbc;

import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.pbc.Token;
import org.cloakroom.keycloak.pbc.keys.RealmKeys;
import org.jspecify.annotations.Nullable;
import org.keycloak.authentication.AuthenticationFlowContext;
import org.keycloak.authentication.AuthenticationFlowError;
import org.keycloak.authentication.AuthenticatorUtil;
import org.keycloak.authentication.authenticators.browser.UsernamePasswordForm;
import org.keycloak.credential.CredentialModel;
import org.keycloak.events.Details;
import org.keycloak.events.Errors;
import org.keycloak.events.EventType;
import org.keycloak.models.UserModel;
import org.keycloak.services.messages.Messages;
import org.keycloak.sessions.AuthenticationSessionModel;

/**
 * Keycloak's own form with a token in place of the password, so that names, hints, remember-me and disabled users work as they do
 * there. An instance serves one request.
 */
class PasswordLogin extends UsernamePasswordForm {
    private Optional<Accepted> accepted = Optional.empty();

    private record Accepted(DevicePassword device, Token.Verified token) {}

    @Override
    public void authenticate(AuthenticationFlowContext context) {
        Prompt.noteAsked(context.getAuthenticationSession());
        super.authenticate(context);
    }

    @Override
    public void action(AuthenticationFlowContext context) {
        Posted posted = posted(context);
        switch (posted.step().orElse(Step.ABSENT)) {
            case LOGIN -> {
                if (validateUserAndPassword(context, posted.form())) {
                    logIn(context, accepted.orElseThrow());
                }
            }
            case CHECK, CONFIRM -> {
                if (validateUserAndPassword(context, posted.form())) {
                    answerScript(context);
                }
            }
            default -> {
                if (page(context).hasAlternative()) {
                    context.attempted();
                } else {
                    context.challenge(challenge(context, posted.form()));
                }
            }
        }
    }

    /** Keycloak's version hashes a password here, which would make an unknown name the slower one. */
    @Override
    public void testInvalidUser(AuthenticationFlowContext context, @Nullable UserModel user) {
        if (user == null) {
            verify(context, List.of());
            context.getEvent().error(Errors.USER_NOT_FOUND);
            context.forceChallenge(challenge(context, getDefaultChallengeMessage(context)));
        }
    }

    @Override
    public boolean validatePassword(
            AuthenticationFlowContext context, UserModel user, MultivaluedMap<String, String> form, boolean clearUser) {
        Optional<Offer> confirmed = Optional.empty();
        if (step(context) == Step.CONFIRM) {
            confirmed = Offer.take(context.getAuthenticationSession(), user)
                    .filter(offer -> offer.confirmation(challenges(context), posted(context), subject(context))
                            .isPresent());
        }
        if (confirmed.isEmpty()) {
            accepted = verify(context, step(context) == Step.CONFIRM ? List.of() : DevicePassword.allOf(user));
        }
        // Only now, so that a user who is locked out takes as long as any other.
        if (isDisabledByBruteForce(context, user)) {
            return false;
        }
        if (accepted.isPresent()
                || confirmed.filter(offer -> renew(context, user, offer)).isPresent()) {
            return true;
        }
        context.getEvent().user(user).detail(Details.CREDENTIAL_TYPE, DevicePassword.TYPE);
        context.getEvent().error(Errors.INVALID_USER_CREDENTIALS);
        Lockout.countFailure(context, user);
        context.forceChallenge(challenge(context, getDefaultChallengeMessage(context)));
        return false;
    }

    /** A device that missed an answer sends a token for each credential that may be live. One is checked, so that is one guess. */
    private Optional<Accepted> verify(AuthenticationFlowContext context, List<DevicePassword> live) {
        List<Token> tokens = posted(context).tokens();
        Optional<DevicePassword> device = live.stream()
                .filter(candidate -> tokens.stream().map(Token::uid).anyMatch(candidate.uid()::equals))
                .findFirst();
        Optional<Token> token = tokens.stream()
                .filter(sent -> device.isEmpty() || device.get().uid().equals(sent.uid()))
                .findFirst();
        return challenges(context)
                .verify(token, device.map(DevicePassword::keyId), step(context), subject(context))
                .flatMap(verified -> device.map(found -> new Accepted(found, verified)));
    }

    /** A disabled user is refused after this, and a device that is refused keeps its old credential. */
    private static boolean renew(AuthenticationFlowContext context, UserModel user, Offer offer) {
        DevicePassword old = DevicePassword.find(user, offer.replaces()).orElse(null);
        if (old == null || !user.isEnabled()) {
            return false;
        }
        CredentialModel renewed = DevicePassword.modelOf(offer, old.label(), old.passwordChosenAt());
        if (!old.replaceWith(renewed, context.getSession(), user)) {
            return false;
        }
        CredentialChanges.report(EventType.UPDATE_CREDENTIAL, renewed, user, context.getEvent());
        return true;
    }

    private void answerScript(AuthenticationFlowContext context) {
        UserModel user = context.getUser();
        Map<String, Object> fields = new HashMap<>(Map.of("owner", Owner.of(context.getRealm(), user)));
        accepted.map(Accepted::device).ifPresent(device -> {
            String uid = device.uid().toBase64Url();
            fields.put("live", uid);
            new RealmKeys(context.getRealm())
                    .active()
                    .filter(key -> !key.id().equals(device.keyId()))
                    .ifPresent(key ->
                            fields.put("issued", Offer.make(context.getAuthenticationSession(), user, key, uid)));
        });
        if (!isUserAlreadySetBeforeUsernamePasswordAuth(context)) {
            context.clearUser();
        }
        context.challenge(page(context).answer(fields));
    }

    private static void logIn(AuthenticationFlowContext context, Accepted accepted) {
        AuthenticationSessionModel login = context.getAuthenticationSession();
        DevicePassword device = accepted.device();
        context.getEvent()
                .detail(Details.CREDENTIAL_TYPE, DevicePassword.TYPE)
                .detail(Details.CREDENTIAL_ID, device.model().getId());
        Prompt.noteAnswered(login);
        if (device.hasExpired(context.getRealm())) {
            login.addRequiredAction(SetPasswordAction.ID);
        }
        if (ActionSettings.of(context.getRealm()).deletesHash() && !AuthenticatorUtil.isPasswordValidated(login)) {
            CredentialChanges.removeHashes(context.getUser(), context.getEvent());
        }
        Possession.verified(context.getSession(), login, accepted.token(), device.keyId());
        Lockout.forgiveOnceLoggedIn(login);
        context.success(DevicePassword.TYPE);
    }

    @Override
    protected Response challenge(AuthenticationFlowContext context, MultivaluedMap<String, String> prefilled) {
        return page(context).draw(new Posted(prefilled), null);
    }

    /** Every error is shown in one place, whichever field Keycloak would blame. */
    @Override
    protected Response challenge(AuthenticationFlowContext context, String error, @Nullable String field) {
        return step(context) == Step.LOGIN
                ? page(context).draw(posted(context), error)
                : page(context).refuse(error);
    }

    /** Keycloak's version draws the form that sends the password. */
    @Override
    protected Response setDuplicateUserChallenge(
            AuthenticationFlowContext context, String eventError, String error, AuthenticationFlowError flowError) {
        context.getEvent().error(eventError);
        Response response = challenge(context, error);
        context.forceChallenge(response);
        return response;
    }

    @Override
    protected String getDefaultChallengeMessage(AuthenticationFlowContext context) {
        return Messages.INVALID_USER;
    }

    private String subject(AuthenticationFlowContext context) {
        return page(context).subject().orElseGet(() -> posted(context).text("username"));
    }

    private LoginPage page(AuthenticationFlowContext context) {
        return new LoginPage(context, isUserAlreadySetBeforeUsernamePasswordAuth(context));
    }

    private static Step step(AuthenticationFlowContext context) {
        return posted(context).step().orElseThrow();
    }

    private static Posted posted(AuthenticationFlowContext context) {
        return new Posted(context.getHttpRequest().getDecodedFormParameters());
    }

    private static Challenges challenges(AuthenticationFlowContext context) {
        return new Challenges(context.getSession(), context.getAuthenticationSession());
    }
}
