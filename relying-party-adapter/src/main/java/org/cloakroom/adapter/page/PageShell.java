package org.cloakroom.adapter.page;

import java.util.Base64;
import org.cloakroom.core.encoding.Bytes;

/** A page that loads nothing, so that it works under any theme and a strict policy. */
public final class PageShell {
    private static final String TEMPLATE = """
            <!doctype html>
            <html lang="%s">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <link rel="icon" href="data:,">
            <title>%s</title>
            <style>
            html{background:#f2f4f3;color:#17211e;--card:#fff;--line:#dde3e0;--muted:#53615c;--accent:#0f6b5c}
            @media(prefers-color-scheme:dark){html{background:#0e1412;color:#e8eeeb;--card:#18201d;--line:#2e3a35;--muted:#a4b2ac;--accent:#6fd6bd}}
            main{font:1rem/1.5 system-ui,sans-serif;max-width:30rem;margin:8vh auto;padding:1rem clamp(1rem,5vw,2rem);overflow-wrap:anywhere;background:var(--card);border:1px solid var(--line);border-radius:1rem}
            h1{font-size:1.5rem;line-height:1.25}
            a{color:var(--accent);font-weight:600}
            %s</style>
            %s</html>
            """;

    private PageShell() {}

    /** Shows the body's {@code main} as a card. Every argument is markup: the caller escapes it. */
    public static String around(String language, String title, String style, String body) {
        return TEMPLATE.formatted(language, title, style, body);
    }

    /** The source for a Content-Security-Policy that allows this inline script alone. */
    public static String sourceOf(String script) {
        return "'sha256-"
                + Base64.getEncoder().encodeToString(Bytes.utf8(script).sha256().toArray()) + "'";
    }
}
