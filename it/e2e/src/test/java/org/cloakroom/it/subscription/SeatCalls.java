package org.cloakroom.it.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import org.cloakroom.adapter.SeatGateway;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestCertificate;
import org.cloakroom.it.harness.Unchecked;

/** A wallet's calls to one of a service's addresses, and a browser's way in there. */
public record SeatCalls(String base) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(TestCertificate.trust())
            .build();

    public record Answer(int status, Bytes body) {
        /** "pass", or the error. */
        public String outcome() {
            return status == 200
                    ? "pass"
                    : new String(body.toArray(), UTF_8).replaceFirst("(?s).*\"error\":\"(\\w+)\".*", "$1");
        }
    }

    /** @param cookie what the browser got with it */
    public record Invitation(Nonce nonce, String cookie) {}

    public static SeatCalls atRealm(String issuer, String service) {
        return new SeatCalls(issuer + "/cloakroom/seats/" + service + "/");
    }

    public static SeatCalls atGateway(int port) {
        return new SeatCalls("http://" + Loopback.ADDRESS + ":" + port + SeatGateway.PATH);
    }

    /** Waits until half an epoch is left, but from 8 to 60 seconds, and returns that epoch. */
    public static long roomyEpoch(Service service) {
        long room = Math.max(8, Math.min(service.epoch() / 2, 60));
        await().atMost(Duration.ofSeconds(room + 30))
                .until(() -> service.epochAt(Instant.now())
                        == service.epochAt(Instant.now().plusSeconds(room)));
        return service.epochAt(Instant.now());
    }

    public static Service service(LiveRealm realm, String name) {
        return HttpWallet.metadata(realm).services().stream()
                .filter(service -> service.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Answer post(String route, Bytes body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + route))
                .timeout(Duration.ofSeconds(30))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toArray()))
                .build();
        HttpResponse<byte[]> response =
                Unchecked.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        return new Answer(response.statusCode(), Bytes.of(response.body()));
    }

    public Invitation visit(String path) {
        HttpResponse<String> toWallet = get(path, "");
        return new Invitation(TestSubscriber.nonceIn(Http.location(toWallet)), cookieIn(toWallet));
    }

    /** Returns the last answer, which sets the seat's cookie. */
    public HttpResponse<String> enter(Invitation invitation, Answer pass) {
        assertThat(pass.outcome()).isEqualTo("pass");
        return get(
                Http.location(
                        Http.postForm(base + "enter", "pass=" + pass.body().toBase64Url())),
                invitation.cookie());
    }

    public HttpResponse<String> get(String path, String cookie) {
        return Http.send(HttpRequest.newBuilder(URI.create(base).resolve(path)).header("Cookie", cookie));
    }

    public static String cookieIn(HttpResponse<?> response) {
        return response.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
    }
}
