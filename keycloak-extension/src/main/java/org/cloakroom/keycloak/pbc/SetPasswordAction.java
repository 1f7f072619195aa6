package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.keycloak.provider.PlainFactory;
import org.keycloak.authentication.CredentialRegistrator;
import org.keycloak.authentication.InitiatedActionSupport;
import org.keycloak.authentication.RequiredActionContext;
import org.keycloak.authentication.RequiredActionFactory;
import org.keycloak.authentication.RequiredActionProvider;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.RequiredActionConfigModel;
import org.keycloak.models.RequiredActionProviderModel;
import org.keycloak.provider.ProviderConfigProperty;
import org.keycloak.sessions.AuthenticationSessionModel;
import org.keycloak.userprofile.ValidationException;
import org.keycloak.validate.ValidationError;

/** Sets up a browser, or changes its password. An application or the account console may ask for it, as for a password. */
public final class SetPasswordAction extends PlainFactory<RequiredActionProvider>
        implements RequiredActionFactory, RequiredActionProvider, CredentialRegistrator {
    static final String ID = "cloakroom-set-password";

    public SetPasswordAction() {
        super(ID);
    }

    static boolean isEnabledIn(RealmModel realm) {
        RequiredActionProviderModel model = realm.getRequiredActionProviderByAlias(ID);
        return model != null && model.isEnabled();
    }

    @Override
    public String getDisplayText() {
        return "Set device password";
    }

    @Override
    public RequiredActionProvider create(KeycloakSession session) {
        return this;
    }

    @Override
    public List<ProviderConfigProperty> getConfigMetadata() {
        return Stream.concat(
                        RequiredActionFactory.super.getConfigMetadata().stream(), ActionSettings.PROPERTIES.stream())
                .toList();
    }

    @Override
    public void validateConfig(KeycloakSession session, RealmModel realm, RequiredActionConfigModel model) {
        RequiredActionFactory.super.validateConfig(session, realm, model);
        new ActionSettings(model.getConfig()).firstInvalid().ifPresent(setting -> {
            throw new ValidationException(new ValidationError(ID, setting, "error-invalid-value"));
        });
    }

    @Override
    public InitiatedActionSupport initiatedActionSupport() {
        return InitiatedActionSupport.SUPPORTED;
    }

    @Override
    public int getMaxAuthAge(KeycloakSession session) {
        int byPolicy = session.getContext().getRealm().getPasswordPolicy().getMaxAuthAge();
        return byPolicy >= 0 ? byPolicy : RequiredActionProvider.super.getMaxAuthAge(session);
    }

    @Override
    public String getCredentialType(KeycloakSession session, AuthenticationSessionModel login) {
        return DevicePassword.TYPE;
    }

    @Override
    public void evaluateTriggers(RequiredActionContext context) {
        SameUser.require(context);
        Prompt.addIfDue(context.getSession(), context.getAuthenticationSession());
    }

    @Override
    public void requiredActionChallenge(RequiredActionContext context) {
        new Enrolment(context).draw();
    }

    @Override
    public void processAction(RequiredActionContext context) {
        SameUser.require(context);
        new Enrolment(context).process();
    }
}
