package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.security.Principal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;

/** Calls the routes directly, and keeps the cookie and the session as a browser and a binding would. */
final class FakeBrowser {
    final Map<String, String> headers = new HashMap<>(Map.of("Sec-Fetch-Site", "same-origin"));
    String cookie;
    Principal user;
    private final Routes routes;

    private interface Routes {
        Optional<Reply> handle(WebRequest request) throws IOException;
    }

    FakeBrowser(SignOnRoutes routes) {
        this.routes = routes::handle;
    }

    FakeBrowser(HolderOfKey login) {
        this.routes = request -> login.handle(request, holder -> user = holder);
    }

    static Map<String, String> query(String url) {
        return Stream.ofNullable(URI.create(url).getRawQuery())
                .flatMap(query -> Stream.of(query.split("&")))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    static String location(Reply reply) {
        assertThat(reply.refusal()).isEmpty();
        return reply.headers().get("Location");
    }

    static String text(Reply reply) {
        return new String(reply.body(), UTF_8);
    }

    Reply get(String url) throws IOException {
        return send("GET", url, "");
    }

    Reply answer(Bytes response) throws IOException {
        return send("POST", RelyingParty.RESPONSE_PATH, "response=" + response.toBase64Url());
    }

    /** Answers the request in a redirect to the wallet, and returns the address of the last step. */
    String prove(Reply toWallet) throws IOException {
        return location(
                answer(StubIssuer.CREDENTIAL.respond(StubIssuer.requestIn(location(toWallet)), Randomness.secure())));
    }

    Reply send(String method, String url, String body) throws IOException {
        Reply reply = routes.handle(new Request(method, url, body, this)).orElseThrow();
        if (reply.headers().containsKey("Set-Cookie")) {
            cookie = reply.headers().get("Set-Cookie").split("[=;]", -1)[1];
        }
        reply.signedIn().ifPresent(principal -> user = principal);
        return reply;
    }

    private record Request(String method, String url, String form, FakeBrowser browser) implements WebRequest {
        @Override
        public String path() {
            return URI.create(url).getPath();
        }

        @Override
        public String basePath() {
            return "";
        }

        @Override
        public Optional<String> parameter(String name) {
            return Optional.ofNullable(query(url).get(name));
        }

        @Override
        public Optional<String> header(String name) {
            return Optional.ofNullable(browser.headers.get(name));
        }

        @Override
        public Optional<String> cookie(String name) {
            return Optional.ofNullable(browser.cookie);
        }

        @Override
        public InputStream body() {
            return new ByteArrayInputStream(form.getBytes(UTF_8));
        }

        @Override
        public Optional<Principal> user() {
            return Optional.ofNullable(browser.user);
        }

        @Override
        public Locale locale() {
            return Locale.ENGLISH;
        }
    }
}
