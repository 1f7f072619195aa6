package org.cloakroom.log.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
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
                .requestHandler(request -> bodies.read(
                                request, 10 * BUDGET, request.path().contains("urgent"), body -> {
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
    void aFullBudgetStopsLargeBodiesBeforeUrgentOnesAndNeverSmallOnes() throws InterruptedException {
        CompletableFuture<Integer> first = post("/hold", BUDGET + 1);
        held.acquire();
        assertThat(post("/", 9000).join()).isEqualTo(503);
        assertThat(post("/urgent", 9000).join()).isEqualTo(200);

        CompletableFuture<Integer> second = post("/hold-urgent", BUDGET);
        held.acquire();
        assertThat(post("/urgent", 9000).join()).isEqualTo(503);
        assertThat(post("/", 8000).join()).isEqualTo(200);

        release.complete("ok");
        assertThat(List.of(first.join(), second.join(), post("/", BUDGET).join()))
                .containsOnly(200);
    }

    private CompletableFuture<Integer> post(String path, int length) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[length]))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.discarding()).thenApply(HttpResponse::statusCode);
    }
}
