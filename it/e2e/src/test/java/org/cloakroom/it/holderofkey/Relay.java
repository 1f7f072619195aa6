package org.cloakroom.it.holderofkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Unchecked;

/** Stands in front of the tests' Keycloak on loopback. It sees all that Keycloak does, and can change token responses. */
public final class Relay implements AutoCloseable {
    private static final Set<String> PER_HOP =
            Set.of("connection", "content-length", "host", "transfer-encoding", "upgrade", "http2-settings");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = Unchecked.get(
            () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), FreePort.next()), 0));
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final String keycloak;
    private volatile UnaryOperator<String> change;
    private volatile String tokenResponse;

    public Relay(String keycloak) {
        this.keycloak = keycloak;
        server.setExecutor(threads);
        server.createContext("/", this::relay);
        server.start();
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** Each request's address, headers and body. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** The last one, as Keycloak sent it. */
    String tokenResponse() {
        return tokenResponse;
    }

    void changeNextTokenResponse(UnaryOperator<String> next) {
        change = next;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void relay(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] sent = exchange.getRequestBody().readAllBytes();
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().entrySet() + " " + new String(sent, UTF_8));
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(keycloak + exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(sent));
            exchange.getRequestHeaders().forEach((name, values) -> {
                if (passes(name)) {
                    values.forEach(value -> request.header(name, value));
                }
            });
            HttpResponse<byte[]> response =
                    Unchecked.get(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
            response.headers().map().forEach((name, values) -> {
                if (passes(name)) {
                    exchange.getResponseHeaders().put(name, values);
                }
            });
            byte[] body = response.body();
            int status = response.statusCode();
            if (exchange.getRequestURI().getPath().endsWith("/token")) {
                tokenResponse = new String(body, UTF_8);
                if (change != null) {
                    body = change.apply(tokenResponse).getBytes(UTF_8);
                    status = 200;
                    change = null;
                }
            }
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static boolean passes(String header) {
        return !PER_HOP.contains(header.toLowerCase(Locale.ROOT));
    }
}
