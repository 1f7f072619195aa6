package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.http.AddressRanges;
import org.cloakroom.log.http.ClientAddress;
import org.cloakroom.log.http.LogHandler;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The log behind its handler, with one ordinary thread. */
@Timeout(60)
class HttpTest {
    private static final int BUDGET = 100_000;
    private static final String EXTENSION = "a".repeat(32);

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setWorkerPoolSize(1));
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final TestLog log = new TestLog();
    private final int port = vertx.createHttpServer()
            .requestHandler(new LogHandler(
                    vertx,
                    log.api,
                    new ClientAddress(AddressRanges.of(List.of())),
                    new SimpleMeterRegistry(),
                    BUDGET,
                    List.of(EXTENSION)))
            .listen(0, "127.0.0.1")
            .toCompletionStage()
            .toCompletableFuture()
            .join()
            .actualPort();

    @AfterEach
    void stop() {
        vertx.close();
    }

    @Test
    void lockingAThiefOutWaitsForNeitherThreadsNorMemory() {
        CompletableFuture<Void> free = new CompletableFuture<>();
        vertx.executeBlocking(free::join, false);
        List<CompletableFuture<HttpResponse<String>>> large =
                List.of(post("/v1/batches", BUDGET), post("/v1/batches", BUDGET));
        try {
            assertThat(large.get(0)
                            .applyToEither(large.get(1), HttpResponse::statusCode)
                            .join())
                    .isEqualTo(503);

            assertThat(List.of("/v1/lookup", "/v1/devices", "/v1/epochs", "/v1/objections"))
                    .allSatisfy(path ->
                            assertThat(post(path, 9000).join().statusCode()).isIn(400, 401));
        } finally {
            free.complete(null);
        }
    }

    @Test
    void onlyADeviceWhosePreparationWaitsCanMakeTheLogReadMegabytes() {
        SimulatedDevice device = log.enrolled(1);
        Call step = new SimulatedCodes(device).stepCall(SimulatedDevice.RANDOM.bytes(16), 1, Bytes.EMPTY);
        HttpRequest.BodyPublisher large = HttpRequest.BodyPublishers.ofByteArray(new byte[20_000]);

        assertThat(send(request(step.path()).POST(large)).join().body()).contains("log:bad-signature");
        for (HttpRequest.BodyPublisher body : List.of(large, HttpRequest.BodyPublishers.fromPublisher(large))) {
            assertThat(send(request(step.path())
                                    .header("Authorization", step.authorization())
                                    .POST(body))
                            .join()
                            .body())
                    .as("refused before its signature, which does not fit, is checked")
                    .contains("log:preparation");
        }
    }

    @Test
    void theHardwareKeysPageCannotBeFramedAndKnowsItsExtensions() {
        assertThat(send(request("/hardware-key"))
                        .join()
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'");
        assertThat(send(request("/hardware-key.js")).join().body()).contains(EXTENSION);
    }

    private CompletableFuture<HttpResponse<String>> post(String path, int length) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofString("x".repeat(length))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(30));
    }

    private CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
