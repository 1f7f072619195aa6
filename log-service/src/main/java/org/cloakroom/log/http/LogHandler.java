package org.cloakroom.log.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Authorization;
import org.cloakroom.log.access.Gate;
import org.cloakroom.log.access.Request;
import org.cloakroom.log.api.Access;
import org.cloakroom.log.api.Api;
import org.cloakroom.log.api.Json;
import org.cloakroom.log.api.Problem;
import org.cloakroom.log.api.Route;
import org.cloakroom.log.codes.Preparing;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.jboss.logging.Logger;

/**
 * Answers every request, with a problem if nothing else. Signatures cover the exact bytes of the target and the body,
 * and each route has its own limit on size, so no framework comes between.
 */
public final class LogHandler implements Handler<HttpServerRequest> {
    private static final Logger LOG = Logger.getLogger(LogHandler.class);
    private static final Set<Route> URGENT = Set.of(Route.LOOKUP, Route.JOIN, Route.REVOKE, Route.OBJECT);
    private static final Set<Route> LARGE_ANSWERS = Set.of(Route.PREPARE, Route.CODE_LOGIN);
    private static final int URGENT_THREADS = 16;

    private final Vertx vertx;
    private final Api api;
    private final ClientAddress addresses;
    private final MeterRegistry metrics;
    private final List<String> extensionIds;
    private final Bodies bodies;
    // So that no flood of other requests takes the memory or the threads that locking a thief out needs.
    private final Bodies urgentBodies;
    private final WorkerExecutor urgentThreads;

    /** @param bodyBudget how many bytes of requests may be in memory at once, and as many again of urgent ones */
    public LogHandler(
            Vertx vertx,
            Api api,
            ClientAddress addresses,
            MeterRegistry metrics,
            long bodyBudget,
            List<String> extensionIds) {
        this.vertx = vertx;
        this.api = api;
        this.addresses = addresses;
        this.metrics = metrics;
        this.extensionIds = extensionIds;
        this.bodies = new Bodies(vertx, bodyBudget);
        this.urgentBodies = new Bodies(vertx, bodyBudget);
        this.urgentThreads = vertx.createSharedWorkerExecutor("log-urgent", URGENT_THREADS);
        Gauge.builder("cloakroom.log.preparations.memory.bytes", api.preparing()::memory)
                .register(metrics);
    }

    @Override
    public void handle(HttpServerRequest request) {
        request.response().putHeader("Cache-Control", "no-store").putHeader("X-Content-Type-Options", "nosniff");
        String path = Objects.requireNonNullElse(request.path(), "");
        String method = request.method().name();
        Optional<Page> page = Page.at(path);
        if (page.isPresent() && method.equals("GET")) {
            page.get().send(request.response(), extensionIds);
            return;
        }
        Timer.Sample start = Timer.start(metrics);
        Optional<Route> route = Route.at(path).stream()
                .filter(candidate -> candidate.method().equals(method))
                .findFirst();
        if (route.filter(found -> found.access() == Access.VISITOR).isPresent()) {
            request.response()
                    .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                    .putHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After");
        }
        route.map(found -> answer(found, request))
                .orElseGet(() -> Future.failedFuture(noRoute(path, request.response())))
                .onComplete(result -> {
                    String outcome = result.succeeded()
                            ? send(route.orElseThrow(), result.result(), request)
                            : refuse(refusalFor(result.cause()), request);
                    // Both labels come from fixed lists, and say nothing of who asked.
                    String name = route.map(found -> found.method() + " " + found.path())
                            .orElse("other");
                    start.stop(metrics.timer("cloakroom.log.requests", "route", name, "outcome", outcome));
                });
    }

    /** Returns the refusal's code. */
    public static String refuse(Refusal refusal, HttpServerRequest request) {
        HttpServerResponse response =
                request.response().setStatusCode(refusal.code().status());
        if (refusal.retryAfterSeconds() > 0) {
            response.putHeader("Retry-After", Long.toString(refusal.retryAfterSeconds()));
        }
        if (response.getStatusCode() == Code.BAD_SIGNATURE.status()) {
            response.putHeader("WWW-Authenticate", refusal.code() == Code.BAD_PASS ? "Bearer" : Authorization.SCHEME);
        }
        Bodies.dropRest(request);
        response.putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .end(Buffer.buffer(Json.write(Problem.of(refusal)).toArray()));
        return refusal.code().id();
    }

    private Future<Bytes> answer(Route route, HttpServerRequest http) {
        String expected = Route.mediaTypeOf(route.body().type());
        String declared = Objects.requireNonNullElse(http.getHeader(HttpHeaders.CONTENT_TYPE), expected);
        if (route.body().type() != Void.class
                && !declared.split(";", -1)[0].strip().equalsIgnoreCase(expected)) {
            return Future.failedFuture(Code.MEDIA_TYPE.because("This route takes " + expected + "."));
        }
        Optional<String> authorization = Optional.ofNullable(http.getHeader(HttpHeaders.AUTHORIZATION));
        String target = http.path() + (http.query() == null ? "" : "?" + http.query());
        String address = addresses.of(http);
        boolean urgent = URGENT.contains(route);
        Function<Bytes, Future<Bytes>> use = body -> {
            Request request = new Request(route.method(), target, authorization, body, address);
            Callable<Bytes> work = () -> api.answer(route, request);
            return urgent ? urgentThreads.executeBlocking(work, false) : vertx.executeBlocking(work, false);
        };
        if (route == Route.PREPARE) {
            return Future.succeededFuture(authorization)
                    .map(header -> api.preparing().maxBytes(Gate.unverified(header)))
                    .compose(maxBytes -> bodies.read(http, address, maxBytes, Preparing::notAwaited, use));
        }
        return (urgent ? urgentBodies : bodies).read(http, address, route.body().maxBytes(), use);
    }

    private String send(Route route, Bytes answer, HttpServerRequest request) {
        HttpServerResponse response = request.response();
        if (route.answer() == Void.class) {
            response.setStatusCode(204).end();
        } else {
            Future<Void> sent = response.putHeader(HttpHeaders.CONTENT_TYPE, Route.mediaTypeOf(route.answer()))
                    .end(Buffer.buffer(answer.toArray()));
            if (LARGE_ANSWERS.contains(route)) {
                bodies.countUntilSent(request, addresses.of(request), answer.length(), sent);
            }
        }
        return "ok";
    }

    private static Refusal noRoute(String path, HttpServerResponse response) {
        String allowed = Page.at(path).isPresent()
                ? "GET"
                : Route.at(path).stream().map(Route::method).collect(Collectors.joining(", "));
        if (allowed.isEmpty()) {
            return Code.NOT_FOUND.because("The log has no such route.");
        }
        response.putHeader(HttpHeaders.ALLOW, allowed);
        return Code.METHOD.because("This route takes " + allowed + ".");
    }

    private static Refusal refusalFor(Throwable failure) {
        return Problem.refusalFor(failure).orElseGet(() -> {
            LOG.error("A request failed", failure);
            return Code.INTERNAL.because("The log has failed. Its operator finds the cause in its output.");
        });
    }
}
