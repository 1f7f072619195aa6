package org.cloakroom.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;

/** An OIDC login with PKCE through Keycloak's form, without a browser. An instance keeps its cookies. */
public final class CodeFlow {
    private static final Pattern FORM_ACTION = Pattern.compile("<form[^>]* action=\"([^\"]+)\"");
    private static final Pattern CODE = Pattern.compile("[?&]code=([^&]+)");

    private final String issuer;
    // Keycloak marks its cookies Secure on localhost, which Java's own cookie store would then not send.
    private final Map<String, String> cookies = new LinkedHashMap<>();

    public CodeFlow(String issuer) {
        this.issuer = issuer;
    }

    public CodeFlow keepCookies(HttpResponse<?> response) {
        for (String header : response.headers().allValues("Set-Cookie")) {
            String[] cookie = header.split(";", 2)[0].split("=", 2);
            cookies.put(cookie[0], cookie[1]);
        }
        return this;
    }

    public Map<String, String> cookies() {
        return Map.copyOf(cookies);
    }

    /** Fills in the form only if the cookies do not hold a session already. */
    public String accessToken(String clientId, String redirectUri, Account account) {
        return authorize(clientId, redirectUri, account, "").get();
    }

    /** Goes as far as the code, and returns the step that redeems it for an access token. */
    public Supplier<String> authorize(String clientId, String redirectUri, Account account, String moreParameters) {
        Supplier<JsonNode> tokens = tokens(clientId, redirectUri, account, moreParameters);
        return () -> tokens.get().required("access_token").asText();
    }

    /** The same, for the token endpoint's whole answer. */
    public Supplier<JsonNode> tokens(String clientId, String redirectUri, Account account, String moreParameters) {
        String verifier = Randomness.secure().bytes(32).toBase64Url();
        String client = "client_id=" + clientId + "&redirect_uri=" + URLEncoder.encode(redirectUri, UTF_8);
        HttpResponse<String> answer = send(
                HttpRequest.newBuilder(URI.create(issuer + "/protocol/openid-connect/auth?" + client + moreParameters
                        + "&response_type=code&scope=openid&code_challenge_method=S256&code_challenge="
                        + Bytes.utf8(verifier).sha256().toBase64Url())));
        if (answer.statusCode() == 200) {
            String form = "username=" + URLEncoder.encode(account.username(), UTF_8) + "&password=";
            answer = send(HttpRequest.newBuilder(
                            URI.create(find(FORM_ACTION, answer.body()).replace("&amp;", "&")))
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(form + URLEncoder.encode(account.password(), UTF_8))));
        }
        String code = find(CODE, Http.location(answer));
        return () -> redeem(client, verifier, code);
    }

    private JsonNode redeem(String client, String verifier, String code) {
        String tokens = Http.postForm(
                        issuer + "/protocol/openid-connect/token",
                        client + "&grant_type=authorization_code&code_verifier=" + verifier + "&code=" + code)
                .body();
        return Unchecked.get(() -> new ObjectMapper().readTree(tokens));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        String header = cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
        HttpResponse<String> response = Http.send(request.header("Cookie", header));
        keepCookies(response);
        return response;
    }

    private static String find(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        assertThat(matcher.find()).as("%s in %s", pattern, text).isTrue();
        return matcher.group(1);
    }
}
