package org.cloakroom.log.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** Reads requests' bodies, within limits on the size of each, the time it takes, and the memory of all together. */
final class Bodies {
    private static final long PATIENCE_MILLIS = Duration.ofMinutes(2).toMillis();
    /** Hanging up on a client that is still sending may lose it the refusal, so this much is read and dropped. */
    private static final long MAX_DROPPED = 32L * 1024 * 1024;

    /** Enough for a password login, so that a flood of large bodies does not stop those. */
    private static final int ALWAYS_TAKEN = 8 * 1024;

    private final Vertx vertx;
    private final long budget;
    private final AtomicLong held = new AtomicLong();

    Bodies(Vertx vertx, long budget) {
        this.vertx = vertx;
        this.budget = budget;
    }

    /** The body counts against the budget until {@code use} is done with it. An urgent one finds a reserve as large again. */
    <T> Future<T> read(HttpServerRequest request, int maxBytes, boolean urgent, Function<Bytes, Future<T>> use) {
        Promise<Bytes> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > maxBytes) {
            return Future.failedFuture(tooLarge(maxBytes));
        }
        long timer =
                vertx.setTimer(PATIENCE_MILLIS, fired -> request.connection().close());
        request.exceptionHandler(broken -> whole.tryFail(Code.MALFORMED.because("The body is cut short.")));
        request.handler(chunk -> {
            if (whole.future().isComplete()) {
                return;
            }
            if (body.length() + chunk.length() > maxBytes) {
                whole.fail(tooLarge(maxBytes));
            } else if (body.length() + chunk.length() > ALWAYS_TAKEN && held.get() > (urgent ? 2 * budget : budget)) {
                whole.fail(Code.UNAVAILABLE.forSeconds(1, "The log is busy. Try again."));
            } else {
                held.addAndGet(chunk.length());
                body.appendBuffer(chunk);
            }
        });
        request.endHandler(end -> whole.tryComplete(Bytes.of(body.getBytes())));
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.response().writeContinue();
        }
        request.resume();
        return whole.future()
                .andThen(done -> vertx.cancelTimer(timer))
                .compose(use)
                .andThen(done -> held.addAndGet(-body.length()));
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

    private static Refusal tooLarge(int maxBytes) {
        return Code.TOO_LARGE.because("This route takes at most " + maxBytes + " bytes.");
    }
}
