package org.cloakroom.adapter;

import java.util.Map;
import java.util.ResourceBundle;
import org.cloakroom.adapter.page.PageShell;

/** The adapter's built-in pages. */
final class Pages {
    /** Reloads only when there is news, so that a screen reader or a camera is not interrupted. */
    private static final String WAITING_SCRIPT = """
            const { poll, missing } = document.querySelector("main").dataset;
            async function check() {
              const answer = await fetch(poll).then((response) => response.text(), () => missing);
              if (answer === missing) setTimeout(check, 1000);
              else location.reload();
            }
            check();
            """;

    static final Map<String, String> HEADERS = Map.of(
            "Content-Type",
            "text/html;charset=utf-8",
            "Cache-Control",
            "no-store",
            "Referrer-Policy",
            "same-origin",
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; connect-src 'self'; script-src "
                    + PageShell.sourceOf(WAITING_SCRIPT));

    private static final String STYLE = """
            details,small{color:var(--muted)}
            details{margin:1rem 0;font-size:.875rem}
            #link{user-select:all}
            svg{display:block;max-width:15rem}
            #code{display:block;font-size:2rem;letter-spacing:.1em}
            """;

    private static final String BODY = """
            <main %s>
            <h1>%s</h1>
            %s
            <p><a href="%s/">%s</a></p>
            %s
            </main>
            """;

    private final ResourceBundle messages;
    private final String basePath;

    Pages(WebRequest request) {
        messages = ResourceBundle.getBundle("org.cloakroom.adapter.messages", request.locale());
        basePath = request.basePath();
    }

    String refusal(SignOnRefusedException refusal) {
        String reason = refusal.reason().name();
        return page(
                "title",
                "data-reason=\"" + reason + "\"",
                "<p>" + text(reason) + "</p>",
                "<details><summary>%s</summary><p>%s: %s</p></details>"
                        .formatted(text("details"), reason, escape(String.valueOf(refusal.getMessage()))));
    }

    /** Falling back tells the issuer the site, so it takes a click on a page that says so. */
    String oidcOffer(String titleKey, String link) {
        return page(
                titleKey,
                "data-offer=\"oidc\"",
                "<p>%s</p>\n<p><strong><a href=\"%s\">%s</a></strong></p>"
                        .formatted(text("offer.text"), escape(link), text("offer.accept")),
                "");
    }

    String waiting(String link, String pollPath, String code, TwoDeviceSignOn.Progress progress) {
        Attempts.Waiting waiting = progress.waiting();
        String newDevice = progress.approvers().isEmpty() ? "wait.new" : "wait.oneMore";
        String note = waiting.firstIsRegistered()
                ? ""
                : "<p>" + text(waiting.registered().isEmpty() ? "wait.first" : newDevice) + "</p>";
        String content = """
                %s<p>%s</p>
                %s
                <p><small id="link">%s</small></p>
                <p>%s <strong id="code">%s</strong></p>
                <noscript><p><a href="">%s</a></p></noscript>""".formatted(
                        note,
                        text("wait.text"),
                        QrPicture.of(link, text("wait.qr")),
                        escape(link),
                        text("wait.code"),
                        code,
                        text("wait.continue"));
        return page(
                "wait.title",
                "data-poll=\"%s\" data-missing=\"%s\"".formatted(escape(pollPath), progress.missing()),
                content,
                "<script>" + WAITING_SCRIPT + "</script>");
    }

    String seatStartsSoon() {
        return page("seat.title", "data-seat-soon", "<p>" + text("seat.text") + "</p>", "");
    }

    String approved() {
        return page("approved.title", "data-approved", "<p>" + text("approved.text") + "</p>", "");
    }

    private String page(String titleKey, String attribute, String content, String footer) {
        String title = text(titleKey);
        return PageShell.around(
                text("language"),
                title,
                STYLE,
                BODY.formatted(attribute, title, content, escape(basePath), text("back"), footer));
    }

    private String text(String key) {
        return escape(messages.getString(key));
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
