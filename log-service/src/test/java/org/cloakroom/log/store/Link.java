package org.cloakroom.log.store;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.infinispan.commons.util.Util;

/** Carries one node's calls to another. Once cut, it swallows them silently, as a network does. */
final class Link implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Threads threads = new Threads("link");
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final int target;
    private volatile ByteArrayOutputStream tap;
    private volatile boolean cut;

    Link(int target) throws IOException {
        this.target = target;
        threads.repeat(this::admit);
    }

    int port() {
        return listener.getLocalPort();
    }

    void cut() {
        cut = true;
    }

    void mend() {
        if (cut) {
            cut = false;
            sockets.forEach(Util::close);
        }
    }

    ByteArrayOutputStream tap() {
        tap = new ByteArrayOutputStream();
        return tap;
    }

    @Override
    public void close() {
        Util.close(listener);
        sockets.forEach(Util::close);
        threads.close();
    }

    private void admit() throws InterruptedException {
        Socket from = null;
        try {
            from = listener.accept();
            Socket to = new Socket(InetAddress.getLoopbackAddress(), target);
            carry(from, to);
            carry(to, from);
        } catch (IOException nobodyThere) {
            Util.close(from);
            if (listener.isClosed()) {
                throw new InterruptedException();
            }
        }
    }

    private void carry(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        threads.run(() -> {
            byte[] buffer = new byte[65_536];
            try {
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    if (tap != null) {
                        tap.write(buffer, 0, length);
                    }
                    if (!cut) {
                        to.getOutputStream().write(buffer, 0, length);
                    }
                }
            } catch (IOException ended) {
                // Closed below, like any other end.
            }
            Util.close(from, to);
            sockets.remove(from);
        });
    }
}
