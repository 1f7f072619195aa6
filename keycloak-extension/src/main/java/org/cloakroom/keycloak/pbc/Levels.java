package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Objects;
import org.keycloak.authentication.Authenticator;
import org.keycloak.authentication.authenticators.conditional.ConditionalLoaAuthenticatorFactory;
import org.keycloak.authentication.authenticators.util.AcrStore;
import org.keycloak.authentication.authenticators.util.LoAUtil;
import org.keycloak.models.AuthenticationExecutionModel;
import org.keycloak.models.Constants;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.utils.AuthenticationFlowResolver;
import org.keycloak.sessions.AuthenticationSessionModel;

/** The step-up levels at which a login's flow takes a device password. Keycloak's own map has the last, not the highest. */
record Levels(KeycloakSession session, AuthenticationSessionModel login) {
    /** Also true in a flow without levels. */
    boolean hasReachedHighest() {
        String flowId = AuthenticationFlowResolver.resolveBrowserFlow(login).getId();
        return new AcrStore(session, login).getLevelOfAuthenticationFromCurrentAuthentication()
                >= highestIn(flowId, Constants.NO_LOA);
    }

    private int highestIn(String flowId, int outerLevel) {
        RealmModel realm = login.getRealm();
        List<AuthenticationExecutionModel> steps = realm.getAuthenticationExecutionsStream(flowId)
                .filter(step -> !step.isDisabled())
                .toList();
        int level = steps.stream()
                .filter(step -> ConditionalLoaAuthenticatorFactory.PROVIDER_ID.equals(step.getAuthenticator()))
                .map(AuthenticationExecutionModel::getAuthenticatorConfig)
                .filter(Objects::nonNull)
                .map(realm::getAuthenticatorConfigById)
                .filter(Objects::nonNull)
                .map(LoAUtil::getLevelFromLoaConditionConfiguration)
                .filter(Objects::nonNull)
                .reduce(outerLevel, Math::max);
        return steps.stream()
                .filter(step -> step.isAuthenticatorFlow() || takesDevicePassword(step))
                .map(step -> step.isAuthenticatorFlow() ? highestIn(step.getFlowId(), level) : level)
                .reduce(Constants.NO_LOA, Math::max);
    }

    private boolean takesDevicePassword(AuthenticationExecutionModel step) {
        return session.getKeycloakSessionFactory().getProviderFactory(Authenticator.class, step.getAuthenticator())
                instanceof LoginFactory;
    }
}
