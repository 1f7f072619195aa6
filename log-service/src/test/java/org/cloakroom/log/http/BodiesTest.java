package org.cloakroom.log.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.cloakroom.log.refusal.Refusal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BodiesTest {
    private static final int BUDGET = 100_000;

    private final Vertx vertx = Vertx.vertx();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Promise<String> release = Promise.promise();
    private final Semaphore held = new Semaphore(0);
    private int port;

    @BeforeEach
    void serve() {
        Bodies bodies = new Bodies(vertx, BUDGET);
        port = vertx.createHttpServer()
                .requestHandler(request -> bodies.read(request, "client", 10 * BUDGET, body -> {
                            if (request.path().contains("unfetched")) {
                                bodies.countUntilSent(
                                        request,
                                        "client",
                                        BUDGET,
                                        release.future().mapEmpty());
                                held.release();
                                return release.future();
                            }
                            if (!request.path().contains("hold")) {
                                return Future.succeededFuture("ok");
                            }
                            held.release();
                            return release.future();
                        })
                        .onSuccess(request.response()::end)
                        .onFailure(refusal -> LogHandler.refuse((Refusal) refusal, request)))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    @AfterEach
    void stop() {
        vertx.close();
    }

    @Test
    @Timeout(60)
    void aFullBudgetStopsLargeBodiesAndNeverSmallOnes() throws InterruptedException {
        CompletableFuture<Integer> first = post("/hold", BUDGET);
        held.acquire();
        assertThat(post("/", 9000).join()).isEqualTo(503);
        assertThat(post("/", 8000).join()).isEqualTo(200);

        release.complete("ok");
        assertThat(List.of(first.join(), post("/", BUDGET).join())).containsOnly(200);
    }

    @Test
    @Timeout(60)
    void aStalledBodyGivesWay() throws IOException {
        try (Socket stalled = new Socket(InetAddress.getLoopbackAddress(), port)) {
            String head = "POST / HTTP/1.1\r\nHost: log\r\nContent-Length: " + 2 * BUDGET + "\r\n\r\n";
            stalled.getOutputStream().write((head + "x".repeat(BUDGET)).getBytes(UTF_8));

            while (stalled.getInputStream().available() == 0) {
                assertThat(post("/", 9000).join()).isEqualTo(200);
            }

            assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8))
                    .endsWith("503");
        }
    }

    @Test
    @Timeout(60)
    void anAnswerThatIsNotFetchedGivesWayWithItsConnection() throws InterruptedException {
        CompletableFuture<Integer> unfetched = post("/unfetched", 0);
        held.acquire();

        assertThat(post("/", 9000).join()).isEqualTo(200);
        assertThatThrownBy(unfetched::join).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void anAddressOverItsShareGivesWayBeforeAnOlderBody() {
        BodyBudget budget = new BodyBudget(BUDGET);
        List<String> gaveWay = new ArrayList<>();
        BodyBudget.Claim slow = budget.claim("owner", () -> gaveWay.add("owner"));
        slow.grow(10_000);

        IntStream.range(0, 12)
                .forEach(i ->
                        budget.claim("flood", () -> gaveWay.add("flood " + i)).grow(10_000));

        assertThat(gaveWay).containsExactly("flood 0", "flood 1", "flood 2");
        assertThat(slow.grow(1000)).isTrue();
    }

    private CompletableFuture<Integer> post(String path, int length) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[length]))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.discarding()).thenApply(HttpResponse::statusCode);
    }
}
