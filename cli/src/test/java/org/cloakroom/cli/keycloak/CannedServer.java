package org.cloakroom.cli.keycloak;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.fuzz.Target;

/** Answers each path with set bytes, and any other with an empty object, on loopback. */
public final class CannedServer implements AutoCloseable {
    private final Map<String, Bytes> answers = new ConcurrentHashMap<>();
    private final HttpServer server;

    public CannedServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void put(String path, String answer) {
        answers.put(path, Bytes.utf8(answer));
    }

    public Bytes answerAt(String path) {
        return answers.get(path);
    }

    /** Runs the client while the input is the answer at that path. */
    public Target.Reader<Bytes> answering(String path, Client client) {
        return input -> {
            Bytes honest = answers.put(path, input);
            try {
                client.run();
            } finally {
                answers.put(path, honest);
            }
        };
    }

    public interface Client {
        void run() throws Exception;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            byte[] answer = answers.getOrDefault(exchange.getRequestURI().getPath(), Bytes.utf8("{}"))
                    .toArray();
            // A connection that stays open would wait for a delayed acknowledgement with every answer.
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
        }
    }
}
