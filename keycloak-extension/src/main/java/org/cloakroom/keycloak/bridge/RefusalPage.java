package org.cloakroom.keycloak.bridge;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.cloakroom.adapter.SignOnRefusedException;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.jspecify.annotations.Nullable;
import org.keycloak.events.Details;
import org.keycloak.events.Errors;
import org.keycloak.events.EventBuilder;
import org.keycloak.events.EventType;
import org.keycloak.forms.login.LoginFormsProvider;
import org.keycloak.models.KeycloakContext;
import org.keycloak.models.KeycloakSession;

/** Explains a refusal in the realm's login theme, because unmodified apps tend to show an OIDC or SAML error raw. */
final class RefusalPage {
    private RefusalPage() {}

    /** With an attempt, the realm records an event and the page offers ways on. */
    static Response show(KeycloakSession session, @Nullable Attempt attempt, SignOnRefusedException refusal) {
        if (attempt != null) {
            record(session, refusal);
        }
        return enterSomeRealm(session)
                ? marked(Response.fromResponse(render(session, attempt, refusal)), refusal)
                : plain(refusal);
    }

    static Response plain(SignOnRefusedException refusal) {
        String text = "You were not signed in: " + refusal.getMessage() + ".\n";
        return marked(Response.ok(text, "text/plain; charset=utf-8"), refusal);
    }

    private static Response marked(Response.ResponseBuilder page, SignOnRefusedException refusal) {
        return page.status(refusal.reason().httpStatus())
                .header("Cloakroom-Refusal", refusal.reason().name())
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }

    private static Response render(KeycloakSession session, @Nullable Attempt attempt, SignOnRefusedException refusal) {
        Reason reason = refusal.reason();
        LoginFormsProvider form = session.getProvider(LoginFormsProvider.class)
                .setAttribute("reason", reason.name())
                .setAttribute("explanation", messageKey(reason));
        if (reason != Reason.DECLINED) {
            form.setAttribute("detail", refusal.getMessage());
        }
        if (attempt != null && reason != Reason.WRONG_BROWSER) {
            form.setAttribute("retryUrl", address(session, LoginResource.RETRY, attempt))
                    .setAttribute("leaveUrl", address(session, LoginResource.LEAVE, attempt));
        }
        return form.createForm("cloakroom-refusal.ftl");
    }

    private static String address(KeycloakSession session, String step, Attempt attempt) {
        return LoginResource.address(session, step, attempt).build().toString();
    }

    private static void record(KeycloakSession session, SignOnRefusedException refusal) {
        KeycloakContext context = session.getContext();
        new EventBuilder(context.getRealm(), session, context.getConnection())
                .event(EventType.IDENTITY_PROVIDER_LOGIN)
                .detail(Details.REASON, refusal.reason() + ": " + refusal.getMessage())
                .error(Errors.IDENTITY_PROVIDER_LOGIN_FAILURE);
    }

    /** A response with an unknown nonce names no realm, so the host that it was sent to has to lend a theme. */
    private static boolean enterSomeRealm(KeycloakSession session) {
        KeycloakContext context = session.getContext();
        if (context.getRealm() == null) {
            String host = context.getHttpRequest().getUri().getRequestUri().getHost();
            BridgeProviderFactory.sites(session).realmIdsOn(String.valueOf(host)).stream()
                    .map(session.realms()::getRealm)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(context::setRealm);
        }
        return context.getRealm() != null;
    }

    private static String messageKey(Reason reason) {
        return switch (reason) {
            case DECLINED -> "cloakroomRefusalDeclined";
            case UNKNOWN_REQUEST -> "cloakroomRefusalUnknownRequest";
            case WRONG_BROWSER -> "cloakroomRefusalWrongBrowser";
            case UNKNOWN_KEY -> "cloakroomRefusalUnknownKey";
            case EXPIRED_CREDENTIAL -> "cloakroomRefusalExpiredCredential";
            case UNRECORDED -> "cloakroomRefusalUnrecorded";
            case SETTLED -> "cloakroomRefusalSettled";
            case SUPERSEDED -> "cloakroomRefusalSuperseded";
            case UNAVAILABLE, OUTDATED -> "cloakroomRefusalUnavailable";
            default -> "cloakroomRefusalNotVerified";
        };
    }
}
