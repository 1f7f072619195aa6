package org.cloakroom.log.store;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.cloakroom.core.encoding.Bytes;
import org.infinispan.commons.util.Util;

/** Messages between two members, over TLS in which both prove their key. */
final class Connection implements AutoCloseable {
    static final String PROTOCOL = "TLSv1.3";
    static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

    private static final int MAX_MESSAGE = InfinispanStore.MAX_VALUE_LENGTH + 4096;
    private static final int BUFFER = 16 * 1024;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private volatile long lastUsed = System.nanoTime();

    private Connection(Socket socket, SSLContext context, boolean client) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        SSLSocket tls = (SSLSocket) context.getSocketFactory()
                .createSocket(socket, socket.getInetAddress().getHostAddress(), socket.getPort(), true);
        tls.setUseClientMode(client);
        tls.setNeedClientAuth(true);
        tls.setEnabledProtocols(new String[] {PROTOCOL});
        tls.startHandshake();
        this.in = new DataInputStream(tls.getInputStream());
        this.out = new DataOutputStream(new BufferedOutputStream(tls.getOutputStream(), BUFFER));
    }

    static Connection asClient(Socket socket, SSLContext context) throws IOException {
        return new Connection(socket, context, true);
    }

    static Connection asServer(Socket socket, SSLContext context) throws IOException {
        return new Connection(socket, context, false);
    }

    void send(Bytes message) throws IOException {
        out.writeInt(message.length());
        out.write(message.toArray());
        out.flush();
    }

    Bytes receive() throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_MESSAGE) {
            throw new IOException("a message is too long");
        }
        byte[] message = new byte[length];
        in.readFully(message);
        lastUsed = System.nanoTime();
        return Bytes.of(message);
    }

    /** Whether the other end may hang up before an answer. */
    boolean isStale() {
        return System.nanoTime() - lastUsed > IDLE_LIMIT.toNanos() / 2;
    }

    boolean isClosed() {
        return socket.isClosed();
    }

    /** Closes below TLS, whose goodbye would wait behind a write that hangs. */
    @Override
    public void close() {
        Util.close(socket);
    }
}
