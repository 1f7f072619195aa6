package org.cloakroom.log.store;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.RejectedExecutionException;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.infinispan.commons.util.Util;
import org.jboss.logging.Logger;

/** Answers the other members. */
final class PeerServer implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(PeerServer.class);
    private static final int MAX_HANDSHAKES = 128;

    private final Network network;
    private final Acceptor local;
    private final ServerSocket listener;
    private final Threads threads = new Threads("server");
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Deque<Socket> handshakes = new ConcurrentLinkedDeque<>();

    PeerServer(Network network, Acceptor local) {
        this.network = network;
        this.local = local;
        try {
            listener = new ServerSocket();
            listener.setReuseAddress(true);
            listener.bind(network.listenAddress(), MAX_HANDSHAKES);
        } catch (IOException failure) {
            throw new IllegalStateException(
                    "The store cannot listen on " + network.listenAddress() + ": " + failure.getMessage(), failure);
        }
        threads.repeat(this::admit);
    }

    @Override
    public void close() {
        Util.close(listener);
        sockets.forEach(Util::close);
        threads.close();
    }

    private void admit() throws InterruptedException {
        try {
            Socket socket = listener.accept();
            sockets.add(socket);
            handshakes.add(socket);
            // The oldest gives way, so that strangers who connect and say nothing do not lock members out.
            if (handshakes.size() > MAX_HANDSHAKES) {
                Util.close(handshakes.poll());
            }
            if (listener.isClosed()) {
                socket.close();
            }
            threads.run(() -> serve(socket));
        } catch (IOException | RejectedExecutionException failure) {
            LOG.debug("No connection was accepted", failure);
            Thread.sleep(network.timing().beat().toMillis());
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setSoTimeout(network.timing().patienceMillis());
            Connection connection = Connection.asServer(socket, network.tls());
            handshakes.remove(socket);
            socket.setSoTimeout(Math.toIntExact(Connection.IDLE_LIMIT.toMillis()));
            while (!socket.isClosed()) {
                connection.send(answer(connection.receive()));
            }
        } catch (IOException ended) {
            LOG.debug("A connection ended", ended);
        } finally {
            handshakes.remove(socket);
            sockets.remove(socket);
        }
    }

    private Bytes answer(Bytes request) {
        try {
            return Decoder.whole(request, this::result).finish();
        } catch (StoreUnavailableException | MalformedException refusal) {
            return Encoder.versioned()
                    .flag(false)
                    .text(String.valueOf(refusal.getMessage()))
                    .finish();
        }
    }

    private Encoder result(Decoder in) {
        int asker = in.u8();
        Seat addressee = new Seat(in.u8(), in.u8());
        Seat seat = network.seat();
        // Or a node that is listed under two names would vote twice.
        if (!addressee.equals(seat) || asker == seat.node() || asker < 1 || asker > seat.members()) {
            throw new StoreUnavailableException(
                    "the members' settings differ: " + seat.describe() + " was taken for " + addressee.describe());
        }
        long cluster = in.u64();
        int call = in.u8();
        // A new folder learns from statuses which cluster to join.
        boolean isIntroduction = call == Wire.STATUS
                && (cluster == Standing.NO_CLUSTER || local.standing().cluster() == Standing.NO_CLUSTER);
        if (!isIntroduction && !local.standing().belongsTo(cluster)) {
            throw new StoreUnavailableException(
                    "the two folders are of different clusters. Empty the one from before the restore");
        }
        Encoder out = Encoder.versioned().flag(true);
        return switch (call) {
            case Wire.STATUS -> Wire.write(local.standing().statusFor(asker), out);
            case Wire.PEEK -> local.peek(in.text()).writeTo(out);
            case Wire.PREPARE -> Wire.write(local.prepare(in.text(), Ballot.read(in)), Register::writeTo, out);
            case Wire.ACCEPT -> Wire.write(local.accept(in.text(), Register.read(in)), Ballot::writeTo, out);
            case Wire.LIST -> Wire.write(local.list(Wire.range(in)), out);
            default -> throw new MalformedException("the call is unknown");
        };
    }
}
