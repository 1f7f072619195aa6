package org.cloakroom.it.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Unchecked;

/** A relay on loopback in front of a test's own log, which keeps every byte that passes. */
public final class Wiretap implements AutoCloseable {
    private static final Pattern REQUEST_HEAD = Pattern.compile("(?s)[A-Z]+ /v1/\\S* HTTP/1\\.1\r\n.*?\r\n\r\n");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
    private final ByteArrayOutputStream answered = new ByteArrayOutputStream();
    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(FreePort.next(), 0, InetAddress.getLoopbackAddress()));

    public Wiretap(int logPort) {
        threads.execute(() -> acceptAll(logPort));
    }

    public String url() {
        return "http://localhost:" + listener.getLocalPort();
    }

    /** Both directions, with a character for each byte. */
    public String traffic() {
        return sent.toString(ISO_8859_1) + answered.toString(ISO_8859_1);
    }

    /** The request line and headers of each request that reaches the log meanwhile. */
    public List<String> requestsDuring(Runnable action) {
        int start = sent.size();
        action.run();
        return REQUEST_HEAD
                .matcher(sent.toString(ISO_8859_1).substring(start))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private void acceptAll(int logPort) {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept(), logPort);
            } catch (IOException closedOrDown) {
                // Either the test is over, or the log is down and its client has been hung up on.
            }
        }
    }

    private void connect(Socket client, int logPort) throws IOException {
        sockets.add(client);
        try {
            Socket log = new Socket(InetAddress.getLoopbackAddress(), logPort);
            sockets.add(log);
            threads.execute(() -> relay(client, log, sent));
            threads.execute(() -> relay(log, client, answered));
        } catch (IOException down) {
            client.close();
            throw down;
        }
    }

    private static void relay(Socket from, Socket to, ByteArrayOutputStream kept) {
        byte[] buffer = new byte[64 * 1024];
        try (to) {
            for (int length = from.getInputStream().read(buffer);
                    length >= 0;
                    length = from.getInputStream().read(buffer)) {
                kept.write(buffer, 0, length);
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException reset) {
            // Ends the connection like any other close.
        }
    }
}
