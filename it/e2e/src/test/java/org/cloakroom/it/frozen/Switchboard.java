package org.cloakroom.it.frozen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.cli.process.Loopback;

/**
 * Samples hold addresses for good, and their ports may be taken on this machine. So nothing listens there: every client calls
 * this relay instead, which passes each request on to the free port at which that server runs today. It refuses all others.
 * While it is open it is also this JVM's HTTP proxy, except for {@code localhost} itself.
 */
final class Switchboard implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("(?im)^Host: [^:]+:(\\d+)$");

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> callers = ConcurrentHashMap.newKeySet();
    /** By port alone, because the command line puts 127.0.0.1 in place of a name under localhost. */
    private final Map<Integer, Integer> routes = new ConcurrentHashMap<>();

    private final Properties usualProperties =
            (Properties) System.getProperties().clone();

    Switchboard() throws IOException {
        System.setProperty("http.proxyHost", Loopback.ADDRESS);
        System.setProperty("http.proxyPort", String.valueOf(port()));
        threads.execute(this::acceptAll);
    }

    int port() {
        return listener.getLocalPort();
    }

    void connect(String address, int port) {
        routes.put(URI.create(address).getPort(), port);
    }

    void disconnect(String address) {
        routes.remove(URI.create(address).getPort());
    }

    List<String> jvmOptions() {
        return List.of("-Dhttp.proxyHost=" + Loopback.ADDRESS, "-Dhttp.proxyPort=" + port(), "-Dhttp.nonProxyHosts=");
    }

    /** Node's {@code fetch} knows no proxy, so it is told the routes as they are now. */
    Map<String, String> nodeEnvironment() {
        return Map.of(
                "NODE_OPTIONS",
                "--import=" + Switchboard.class.getResource("/frozen/rerouted-fetch.mjs"),
                "FROZEN_ROUTES",
                Sample.JSON.valueToTree(routes).toString());
    }

    @Override
    public void close() throws IOException {
        System.setProperties(usualProperties);
        listener.close();
        for (Socket caller : callers) {
            caller.close();
        }
        threads.shutdownNow();
    }

    private void acceptAll() {
        try {
            while (true) {
                Socket caller = listener.accept();
                callers.add(caller);
                threads.execute(() -> serve(caller));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket caller) {
        try (caller) {
            InputStream request = new BufferedInputStream(caller.getInputStream());
            String head = headOf(request);
            Matcher called = PORT.matcher(head);
            Integer port = called.find() ? routes.get(Integer.valueOf(called.group(1))) : null;
            if (port == null) {
                caller.getOutputStream()
                        .write(lastOnItsConnection("HTTP/1.1 502 No route\r\nContent-Length: 0\r\n\r\n"));
                return;
            }
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
                server.getOutputStream().write(lastOnItsConnection(head.replaceFirst("^(\\w+) http://[^/]+", "$1 ")));
                threads.execute(() -> forward(request, server));
                InputStream answer = new BufferedInputStream(server.getInputStream());
                caller.getOutputStream().write(lastOnItsConnection(headOf(answer)));
                answer.transferTo(caller.getOutputStream());
            }
        } catch (IOException hungUp) {
            // The other end sees its connection close.
        } finally {
            callers.remove(caller);
        }
    }

    private static void forward(InputStream request, Socket server) {
        try (server) {
            request.transferTo(server.getOutputStream());
        } catch (IOException answered) {
            // Nothing is left to send.
        }
    }

    private static String headOf(InputStream message) throws IOException {
        DataInputStream bytes = new DataInputStream(message);
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            head.append((char) bytes.readUnsignedByte());
        }
        return head.toString();
    }

    /** A client would use one connection to its proxy for several servers. */
    private static byte[] lastOnItsConnection(String head) {
        return head.replaceAll("(?im)^(Connection|Proxy-Connection|Keep-Alive):.*\r\n", "")
                .replaceFirst("\r\n", "\r\nConnection: close\r\n")
                .getBytes(ISO_8859_1);
    }
}
