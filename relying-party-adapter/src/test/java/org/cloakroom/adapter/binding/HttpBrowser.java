package org.cloakroom.adapter.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.StubIssuer;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestLog;

/** A browser and its wallet, over plain HTTP. It keeps cookies and follows no redirect. */
public final class HttpBrowser {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    // Its lists stay fresh for hours, which outlasts any run.
    @SuppressWarnings("TimeInStaticInitializer")
    private static TestLog log;

    public final Map<String, String> cookies = new HashMap<>();
    public final Map<String, String> headers =
            new HashMap<>(Map.of("Accept", "text/html,*/*", "Sec-Fetch-Site", "same-origin"));
    private final URI app;

    /** @param app the app's address, with a slash at the end */
    public HttpBrowser(URI app) {
        this.app = app;
    }

    public static String location(HttpResponse<String> redirect) {
        return redirect.headers()
                .firstValue("Location")
                .orElseThrow(() -> new AssertionError("Expected a redirect: " + redirect + " " + redirect.body()));
    }

    public static String refusal(HttpResponse<String> response) {
        return response.headers().firstValue("Cloakroom-Refusal").orElse("none, but " + response.statusCode());
    }

    public HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(app.resolve(path)));
    }

    public HttpResponse<String> post(String path, String form) {
        return send(HttpRequest.newBuilder(app.resolve(path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    /** Cross-site, without cookies. */
    public HttpResponse<String> postAsWallet(String form) {
        HttpBrowser wallet = new HttpBrowser(app);
        wallet.headers.putAll(Map.of("Origin", "null", "Sec-Fetch-Site", "cross-site"));
        HttpResponse<String> response = wallet.post(RelyingParty.RESPONSE_PATH.substring(1), form);
        assertThat(wallet.cookies).as("cookies that would replace the user's").isEmpty();
        return response;
    }

    public static String answer(HttpResponse<String> toWallet, TestCredential user, String... optional) {
        SignOnRequest request = StubIssuer.requestIn(location(toWallet));
        Bytes response = request.audit().isPresent()
                ? log().respond(user, request, Instant.now(), optional)
                : user.respond(request, Randomness.secure(), optional);
        return "response=" + response.toBase64Url();
    }

    /** Goes from a redirect to the wallet to the site's last answer. */
    public HttpResponse<String> prove(HttpResponse<String> toWallet, TestCredential user, String... optional) {
        return get(location(postAsWallet(answer(toWallet, user, optional))));
    }

    public HttpResponse<String> signIn(String query, TestCredential user, String... optional) {
        return prove(get("cloakroom/sign-in" + query), user, optional);
    }

    static synchronized TestLog log() {
        if (log == null) {
            log = StubIssuer.newLog(Instant.now());
        }
        return log;
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        headers.forEach(request::header);
        if (!cookies.isEmpty()) {
            request.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        try {
            HttpResponse<String> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
            response.headers().allValues("Set-Cookie").forEach(this::keep);
            return response;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void keep(String header) {
        String[] cookie = header.split(";", 2)[0].split("=", 2);
        if (header.contains("Max-Age=0")) {
            cookies.remove(cookie[0]);
        } else {
            cookies.put(cookie[0], cookie[1]);
        }
    }
}
