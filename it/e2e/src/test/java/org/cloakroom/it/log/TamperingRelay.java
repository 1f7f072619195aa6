package org.cloakroom.it.log;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;

/** Turns a test's own log into one that cheats: it stands in front of it on loopback, and changes its answers. */
public final class TamperingRelay implements AutoCloseable {
    private final HttpServer server = Unchecked.get(
            () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), FreePort.next()), 0));
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Function<Call, Reply> log;
    private volatile BiConsumer<Call, byte[]> change = (call, answer) -> {};

    public TamperingRelay(LogProcess process) {
        log = TestDevice.wireTo(process.url());
        server.createContext("/v1/", this::relay);
        server.start();
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** From now on, {@code tampering} gets each request with the body of its answer, which it may change in place. */
    public void tamper(BiConsumer<Call, byte[]> tampering) {
        change = tampering;
    }

    /** The method, route and length of each request that the log gets meanwhile. */
    public List<String> requestsDuring(Runnable action) {
        calls.clear();
        action.run();
        return calls.stream()
                .map(call -> "%s %s %d"
                        .formatted(
                                call.method(),
                                call.path().replaceAll("=\\d+", ""),
                                call.body().length()))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void relay(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Type"), Call.JSON),
                    Bytes.of(exchange.getRequestBody().readAllBytes()));
            calls.add(call);
            Reply reply = log.apply(call);
            byte[] answer = reply.body().toArray();
            change.accept(call, answer);
            exchange.sendResponseHeaders(reply.status(), answer.length == 0 ? -1 : answer.length);
            exchange.getResponseBody().write(answer);
        }
    }
}
