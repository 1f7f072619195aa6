package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.pbc.RealmKey;
import org.cloakroom.core.pbc.Token;
import org.cloakroom.keycloak.devices.DeviceNames;
import org.cloakroom.keycloak.pbc.keys.RealmKeys;
import org.jspecify.annotations.Nullable;
import org.keycloak.authentication.AuthenticatorUtil;
import org.keycloak.authentication.RequiredActionContext;
import org.keycloak.common.util.Time;
import org.keycloak.credential.CredentialModel;
import org.keycloak.events.Details;
import org.keycloak.events.Errors;
import org.keycloak.events.EventType;
import org.keycloak.forms.login.LoginFormsProvider;
import org.keycloak.models.UserModel;
import org.keycloak.models.credential.PasswordCredentialModel;
import org.keycloak.sessions.AuthenticationSessionModel;

/** One request of the page on which a user who has logged in sets this browser's password. */
record Enrolment(RequiredActionContext context) {
    private static final String CONFIRMED = "cloakroom.pbc.confirmed";

    /** For src/pbc/enrolment-page.ts. */
    private record Settings(
            Challenges.Next next,
            Owner owner,
            List<Device> devices,
            List<PolicyRule> policy,
            Possession.@Nullable Wanted wanted) {}

    private record Device(String uid, String label) {}

    void draw() {
        LoginFormsProvider form = context.form();
        List<Device> devices = DevicePassword.allOf(context.getUser()).stream()
                .map(device -> new Device(device.uid().toBase64Url(), device.label()))
                .toList();
        List<PolicyRule> policy = PolicyRule.allOf(context.getRealm().getPasswordPolicy(), context.getUser(), form);
        Possession.Wanted wanted = provesPossession()
                ? Possession.wantedIn(context.getSession(), login()).orElse(null)
                : null;
        context.challenge(
                form.setAttribute("settings", Json.write(new Settings(next(), owner(), devices, policy, wanted)))
                        .setAttribute("username", context.getUser().getUsername())
                        .setAttribute("label", DeviceNames.ofRequest(context.getSession()))
                        .setAttribute("canBeDeclined", Prompt.canBeDeclined(login()))
                        .setAttribute(
                                "deletesHash",
                                ActionSettings.of(context.getRealm()).deletesHash()
                                        && context.getUser()
                                                .credentialManager()
                                                .getStoredCredentialsByTypeStream(PasswordCredentialModel.TYPE)
                                                .findAny()
                                                .isPresent())
                        .createForm("cloakroom-password-set.ftl"));
    }

    void process() {
        Posted posted = new Posted(context.getHttpRequest().getDecodedFormParameters());
        switch (posted.step().orElse(Step.FINISH)) {
            case ISSUE -> {
                RealmKey key = new RealmKeys(context.getRealm()).activeOrNew();
                answer("issued", Offer.make(login(), context.getUser(), key, posted.text("replaces")));
            }
            case CONFIRM -> confirm(posted);
            default -> {
                if (login().getAuthNote(CONFIRMED) != null || Prompt.canBeDeclined(login())) {
                    login().removeAuthNote(CONFIRMED);
                    context.success();
                } else {
                    draw();
                }
            }
        }
    }

    private void confirm(Posted posted) {
        Optional<Offer> offer = Offer.take(login(), context.getUser());
        Optional<Token.Verified> token =
                offer.flatMap(made -> made.confirmation(challenges(), posted, owner().account()));
        if (token.isEmpty()) {
            refuse(Errors.INVALID_USER_CREDENTIALS, "cloakroomPasswordFailed");
            return;
        }
        String label;
        try {
            label = DeviceNames.typed(posted.text("label"));
        } catch (MalformedException e) {
            refuse(Errors.INVALID_INPUT, "cloakroomPasswordBadLabel");
            return;
        }
        store(offer.orElseThrow(), token.get(), label, posted);
    }

    private void store(Offer offer, Token.Verified token, String label, Posted posted) {
        UserModel user = context.getUser();
        ActionSettings settings = ActionSettings.of(context.getRealm());
        Optional<DevicePassword> old = DevicePassword.find(user, offer.replaces());
        // Whatever has taken its place would stay live, with the password that the user means to change.
        if (old.isEmpty() && !offer.replaces().isEmpty()) {
            refuse(Errors.INVALID_REQUEST, "cloakroomPasswordStale");
            return;
        }
        List<DevicePassword> others = DevicePassword.allOf(user).stream()
                .filter(device -> !device.uid().toBase64Url().equals(offer.replaces()))
                .toList();
        boolean removesOthers = posted.isTicked("remove-others");
        if (old.isEmpty() && !removesOthers && others.size() >= settings.maxDevices()) {
            refuse(Errors.NOT_ALLOWED, "cloakroomPasswordTooMany");
            return;
        }
        // A new row comes after the removals, and may take a label that they have freed.
        List<DevicePassword> namesakes = removesOthers && old.isEmpty() ? List.of() : others;
        CredentialModel model = DevicePassword.modelOf(offer, unique(label, namesakes), Time.currentTimeMillis());
        if (old.isPresent() && !old.get().replaceWith(model, context.getSession(), user)) {
            refuse(Errors.INVALID_REQUEST, "cloakroomPasswordFailed");
            return;
        }
        if (removesOthers) {
            others.forEach(other -> CredentialChanges.remove(other.model(), user, context.getEvent()));
        }
        CredentialModel stored =
                old.isPresent() ? model : user.credentialManager().createStoredCredential(model);
        CredentialChanges.report(EventType.UPDATE_CREDENTIAL, stored, user, context.getEvent());
        if (settings.deletesHash()) {
            CredentialChanges.removeHashes(user, context.getEvent());
        }
        if (posted.isTicked("logout-sessions")) {
            AuthenticatorUtil.logoutOtherSessions(context);
        }
        if (provesPossession()) {
            Possession.verified(context.getSession(), login(), token, Bytes.fromBase64Url(offer.keyId()));
        }
        login().setAuthNote(CONFIRMED, "true");
        answer("live", offer.uid());
    }

    /**
     * Such a user could log in again at once with the new password, so a second login would prove nothing more. One who came by a
     * link, another provider or an earlier session may not have passed the flow's other factors.
     */
    private boolean provesPossession() {
        return Prompt.followsLoginFlow(login());
    }

    /** Keycloak refuses a label that another of the user's devices has. */
    private static String unique(String label, List<DevicePassword> others) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? label : label + " (" + number + ")")
                .filter(candidate -> others.stream().map(DevicePassword::label).noneMatch(candidate::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    private void refuse(String eventError, String message) {
        context.getEvent()
                .clone()
                .event(EventType.UPDATE_CREDENTIAL)
                .detail(Details.CREDENTIAL_TYPE, DevicePassword.TYPE)
                .error(eventError);
        answer("error", context.form().getMessage(message));
    }

    private void answer(String field, String value) {
        context.challenge(Json.answer(Map.of(field, value, "next", next())));
    }

    private Challenges.Next next() {
        return challenges().next(context.getActionUrl(context.generateCode()));
    }

    private Challenges challenges() {
        return new Challenges(context.getSession(), login());
    }

    private Owner owner() {
        return Owner.of(context.getRealm(), context.getUser());
    }

    private AuthenticationSessionModel login() {
        return context.getAuthenticationSession();
    }
}
