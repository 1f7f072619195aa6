package org.cloakroom.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Verdict;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestTerms;
import org.cloakroom.core.testing.TestWallet;

/** Calls Keycloak's issuance routes as a wallet does, and lets a test deviate. */
public final class HttpWallet {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Randomness RANDOMNESS = Randomness.secure();

    private final LiveRealm realm;
    private final String accessToken;

    public record Answer(int status, Bytes body, HttpHeaders headers) {
        public JsonNode json() {
            return Unchecked.get(() -> JSON.readTree(body.toArray()));
        }

        /** The status, with its error code if it has one. */
        public String outcome() {
            return status < 300
                    ? String.valueOf(status)
                    : status + " " + json().path("error").asText();
        }
    }

    public HttpWallet(LiveRealm realm, String accessToken) {
        this.realm = realm;
        this.accessToken = accessToken;
    }

    public static HttpWallet logIn(LiveRealm realm, Account account) {
        return logIn(realm, account, new CodeFlow(realm.issuer()));
    }

    public static HttpWallet logIn(LiveRealm realm, Account account, CodeFlow flow) {
        return new HttpWallet(realm, flow.accessToken("cloakroom-wallet", realm.walletUrl(), account));
    }

    /** The adapter and the browser wallet check the signature; this only reads. */
    public static Metadata metadata(LiveRealm realm) {
        String jwt = Http.get(realm.issuer() + "/.well-known/cloakroom").body();
        byte[] claims = Bytes.fromBase64Url(jwt.split("\\.", -1)[1]).toArray();
        return Metadata.fromClaims(Unchecked.get(() -> JSON.readValue(claims, new TypeReference<Map<String, ?>>() {})));
    }

    /** Leaves a record at the log, and returns the receipt. A log takes a moment to learn of new terms. */
    public static TestDeposit.Kept deposit(AuditTerms terms, TestDeposit deposit) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(terms.log() + "/v1/audit/deposits"))
                .POST(HttpRequest.BodyPublishers.ofByteArray(deposit.message().toArray()))
                .build();
        Answer answer = await().pollDelay(Duration.ZERO).until(() -> exchange(request), last -> last.status() == 200);
        return deposit.keep(answer.body());
    }

    public Answer holder() {
        return post("holder", Bytes.EMPTY);
    }

    public TestWallet newSecrets() {
        return TestWallet.random(
                Scalar.decode(
                        Bytes.fromBase64Url(holder().json().required("holder").asText())),
                RANDOMNESS);
    }

    public TestWallet.Pending prepare(TestWallet secrets) {
        return secrets.request(metadata(realm).currentKey(), TestWallet.BACKUP, RANDOMNESS);
    }

    public Answer send(TestWallet.Pending pending) {
        return post("credentials", pending.request().encode());
    }

    public TestCredential issue(TestWallet secrets) {
        TestWallet.Pending pending = prepare(secrets);
        Answer answer = send(pending);
        assertThat(answer.outcome()).isEqualTo("200");
        return pending.finish(answer.body());
    }

    /** Gets a credential, and returns the subject that a site verifying against today's metadata finds in it. */
    public String subject(TestWallet secrets) {
        SignOnVerifier site = new SignOnVerifier(
                new Origin("https://shop.example"), metadata(realm).keys(), RANDOMNESS);
        SignOnRequest request = site.newRequest(TestTerms.proving());
        Verdict verdict = site.verify(request, issue(secrets).respond(request, RANDOMNESS), Instant.now());
        return ((Verdict.Accepted) verdict).pseudonym().orElseThrow().subject();
    }

    /** Adds the version. */
    public Answer postJson(String route, Map<String, ?> members) {
        return post(
                route,
                Bytes.utf8(
                        JSON.<ObjectNode>valueToTree(members).put("version", 1).toString()));
    }

    public Answer post(String route, Bytes body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(realm.issuer() + "/cloakroom/" + route))
                .header("Authorization", "Bearer " + accessToken)
                .header("Content-Type", "application/octet-stream")
                .header("User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toArray()))
                .build();
        return exchange(request);
    }

    private static Answer exchange(HttpRequest request) {
        HttpResponse<byte[]> response =
                Unchecked.get(() -> Http.CLIENT.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        return new Answer(response.statusCode(), Bytes.of(response.body()), response.headers());
    }
}
