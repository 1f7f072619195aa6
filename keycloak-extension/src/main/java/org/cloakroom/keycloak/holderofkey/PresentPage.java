package org.cloakroom.keycloak.holderofkey;

import static org.keycloak.common.util.HtmlUtils.escapeAttribute;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.cloakroom.adapter.page.PageShell;
import org.jspecify.annotations.Nullable;
import org.keycloak.forms.login.LoginFormsProvider;
import org.keycloak.headers.SecurityHeadersProvider;
import org.keycloak.models.ClientModel;
import org.keycloak.models.KeycloakSession;
import org.keycloak.services.util.ResolveRelative;

/**
 * Hands the proof of possession that src/pbc/possession.ts has kept in this tab to the site, once. The server never sees
 * it, and nothing in the page's address can change where it goes.
 */
final class PresentPage {
    private static final String SCRIPT = """
            const kept = JSON.parse(sessionStorage.getItem("cloakroom.possession"));
            if (kept && `#${encodeURIComponent(kept.challenge)}` === location.hash) {
              sessionStorage.removeItem("cloakroom.possession");
              const form = document.querySelector("form");
              form.action = kept.destination;
              form.elements.challenge.value = kept.challenge;
              form.elements.possession.value = kept.possession;
              form.submit();
            } else {
              document.querySelector("main").hidden = false;
            }
            """;

    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none';"
                    + " frame-ancestors 'none'; script-src " + PageShell.sourceOf(SCRIPT);

    private static final String BODY = """
            <form method="post" hidden><input type="hidden" name="challenge"><input type="hidden" name="possession"></form>
            <main hidden data-missing-proof>
            <h1>%s</h1>
            <p>%s</p>
            %s
            </main>
            <script>%s</script>
            """;

    private PresentPage() {}

    /** @param client only for a link to its home page */
    static Response render(KeycloakSession session, @Nullable ClientModel client) {
        LoginFormsProvider messages = session.getProvider(LoginFormsProvider.class);
        String link = client == null
                        || client.getBaseUrl() == null
                        || client.getBaseUrl().isBlank()
                ? ""
                : "<p><a href=\"%s\">%s</a></p>"
                        .formatted(
                                escapeAttribute(ResolveRelative.resolveRelativeUri(
                                        session, client.getRootUrl(), client.getBaseUrl())),
                                escapeAttribute(messages.getMessage("cloakroomRefusalLeave")));
        String page = PageShell.around(
                escapeAttribute(session.getContext().resolveLocale(null).toLanguageTag()),
                escapeAttribute(messages.getMessage("cloakroomPresentTitle")),
                "",
                BODY.formatted(
                        escapeAttribute(messages.getMessage("cloakroomRefusalTitle")),
                        escapeAttribute(messages.getMessage("cloakroomPresentMissing")),
                        link,
                        SCRIPT));
        // The realm's own policy is made for its theme, and may forbid the script or the form's destination.
        session.getProvider(SecurityHeadersProvider.class).options().skipHeaders();
        return Response.ok(page, "text/html;charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .header("Referrer-Policy", "no-referrer")
                .header("X-Content-Type-Options", "nosniff")
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }
}
