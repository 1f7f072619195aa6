package org.cloakroom.log.http;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** Reads requests' bodies, within limits on the size of each, the time it takes, and the memory of all together. */
final class Bodies {
    private static final long PATIENCE_MILLIS = Duration.ofMinutes(2).toMillis();
    /** Hanging up on a client that is still sending may lose it the refusal, so this much is read and dropped. */
    private static final long MAX_DROPPED = 32L * 1024 * 1024;

    private final Vertx vertx;
    private final BodyBudget budget;

    Bodies(Vertx vertx, long budget) {
        this.vertx = vertx;
        this.budget = new BodyBudget(budget);
    }

    /** The body counts against the budget until {@code use} is done with it. */
    <T> Future<T> read(HttpServerRequest request, String address, int maxBytes, Function<Bytes, Future<T>> use) {
        return read(request, address, maxBytes, () -> tooLarge(maxBytes), use);
    }

    <T> Future<T> read(
            HttpServerRequest request,
            String address,
            int maxBytes,
            Supplier<Refusal> beyond,
            Function<Bytes, Future<T>> use) {
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > maxBytes) {
            return Future.failedFuture(beyond.get());
        }
        Promise<Bytes> whole = Promise.promise();
        Context context = vertx.getOrCreateContext();
        BodyBudget.Claim claim = budget.claim(address, () -> context.runOnContext(now -> whole.tryFail(busy())));
        AtomicReference<Buffer> body = new AtomicReference<>(Buffer.buffer());
        long timer =
                vertx.setTimer(PATIENCE_MILLIS, fired -> request.connection().close());
        request.exceptionHandler(broken -> whole.tryFail(Code.MALFORMED.because("The body is cut short.")));
        request.handler(chunk -> {
            if (whole.future().isComplete()) {
                return;
            }
            Buffer soFar = Objects.requireNonNull(body.get());
            if (soFar.length() + chunk.length() > maxBytes) {
                whole.fail(beyond.get());
            } else if (claim.grow(chunk.length())) {
                soFar.appendBuffer(chunk);
            } else {
                whole.fail(busy());
            }
        });
        request.endHandler(end -> {
            claim.arrived();
            whole.tryComplete(Bytes.of(Objects.requireNonNull(body.get()).getBytes()));
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.response().writeContinue();
        }
        request.resume();
        return whole.future()
                .andThen(done -> {
                    vertx.cancelTimer(timer);
                    // A refused request keeps its handlers for as long as its client stays.
                    body.set(Buffer.buffer());
                })
                .compose(use)
                .andThen(done -> claim.release());
    }

    /** An answer of megabytes that its client does not fetch gives way as a stalled body does. */
    void countUntilSent(HttpServerRequest request, String address, int length, Future<Void> sent) {
        BodyBudget.Claim claim =
                budget.claim(address, () -> request.connection().close());
        claim.grow(length);
        sent.onComplete(done -> claim.release());
    }

    static void dropRest(HttpServerRequest request) {
        if (!request.isEnded()) {
            request.handler(chunk -> {
                if (request.bytesRead() > MAX_DROPPED) {
                    request.connection().close();
                }
            });
            request.resume();
        }
    }

    private static Refusal busy() {
        return Code.UNAVAILABLE.forSeconds(1, "The log is busy. Try again.");
    }

    private static Refusal tooLarge(int maxBytes) {
        return Code.TOO_LARGE.because("This route takes at most " + maxBytes + " bytes.");
    }
}
