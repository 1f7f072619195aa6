package org.cloakroom.log.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/** A file of the page that runs hardware keys' ceremonies. The page gets all its input from its fragment. */
record Page(String mediaType, Bytes content) {
    private static final Map<String, Page> FILES = Map.of(
            "/hardware-key", load("text/html", "hardware-key.html"),
            "/hardware-key.js", load("text/javascript", "hardware-key.js"),
            "/hardware-key.css",
                    load(
                            "text/css",
                            "wallet/palette.css",
                            "wallet/layout.css",
                            "wallet/controls.css",
                            "wallet/content.css"));

    static Optional<Page> at(String path) {
        return Optional.ofNullable(FILES.get(path));
    }

    void send(HttpServerResponse response, List<String> extensionIds) {
        response.putHeader("Content-Type", mediaType + "; charset=utf-8")
                .putHeader(
                        "Content-Security-Policy",
                        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none';"
                                + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
                .putHeader("Referrer-Policy", "no-referrer")
                .end(Buffer.buffer(new String(content.toArray(), UTF_8)
                        .replace("{{extensions}}", String.join(",", extensionIds))));
    }

    private static Page load(String mediaType, String... names) {
        Encoder content = new Encoder();
        for (String name : names) {
            try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("/page/" + name), name)) {
                content.fixed(Bytes.of(in.readAllBytes()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new Page(mediaType, content.finish());
    }
}
