package org.cloakroom.log.store;

import java.io.IOException;
import java.net.Socket;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.infinispan.commons.util.Util;

/** Calls another member. */
final class RemotePeer implements Voter, AutoCloseable {
    private static final int CALLS_AT_ONCE = 8;
    private static final int CALLS_WAITING = 512;

    private final Network network;
    private final int node;
    private final LongSupplier ownCluster;
    private final ExecutorService calls;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean voting;

    RemotePeer(Network network, int node, LongSupplier ownCluster) {
        this.ownCluster = ownCluster;
        this.network = network;
        this.node = node;
        this.calls = new ThreadPoolExecutor(
                CALLS_AT_ONCE,
                CALLS_AT_ONCE,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(CALLS_WAITING),
                Threads.named("to-node-" + node));
    }

    int node() {
        return node;
    }

    @Override
    public boolean isVoting() {
        return voting;
    }

    void setVoting(boolean voting) {
        this.voting = voting;
    }

    @Override
    public void execute(Runnable call) {
        calls.execute(call);
    }

    @Override
    public Status status() {
        return call(request(Wire.STATUS), Wire::status);
    }

    @Override
    public Ballot peek(String key) {
        return call(request(Wire.PEEK).text(key), Ballot::read);
    }

    @Override
    public Vote<Register> prepare(String key, Ballot ballot) {
        return call(ballot.writeTo(request(Wire.PREPARE).text(key)), in -> Wire.vote(in, Register::read));
    }

    @Override
    public Vote<Ballot> accept(String key, Register register) {
        return call(register.writeTo(request(Wire.ACCEPT).text(key)), in -> Wire.vote(in, Ballot::read));
    }

    @Override
    public List<Summary> list(Range range) {
        return call(Wire.write(range, request(Wire.LIST)), Wire::summaries);
    }

    /** Also ends the calls that hang. */
    void disconnect() {
        voting = false;
        idle.clear();
        sockets.forEach(Util::close);
    }

    @Override
    public void close() {
        calls.shutdownNow();
        disconnect();
    }

    private Encoder request(int call) {
        Seat seat = network.seat();
        return Encoder.versioned()
                .u8(seat.node())
                .u8(node)
                .u8(seat.members())
                .u64(ownCluster.getAsLong())
                .u8(call);
    }

    private <T> T call(Encoder request, Function<Decoder, T> result) {
        try {
            return Decoder.whole(exchange(request.finish()), in -> {
                if (!in.flag()) {
                    throw new StoreUnavailableException(in.text());
                }
                return result.apply(in);
            });
        } catch (IOException | MalformedException failure) {
            throw new StoreUnavailableException(failure.toString(), failure);
        }
    }

    private Bytes exchange(Bytes request) throws IOException {
        Connection connection = connection();
        try {
            connection.send(request);
            Bytes answer = connection.receive();
            idle.push(connection);
            return answer;
        } catch (IOException failure) {
            // Or a late answer would be taken for that of the next request.
            connection.close();
            throw failure;
        }
    }

    private Connection connection() throws IOException {
        for (Connection pooled = idle.poll(); pooled != null; pooled = idle.poll()) {
            if (!pooled.isStale() && !pooled.isClosed()) {
                return pooled;
            }
            pooled.close();
        }
        sockets.removeIf(Socket::isClosed);
        Socket socket = new Socket();
        sockets.add(socket);
        try {
            if (calls.isShutdown()) {
                throw new IOException("the store is closed");
            }
            socket.setSoTimeout(network.timing().patienceMillis());
            socket.connect(network.addressOf(node), network.timing().patienceMillis());
            return Connection.asClient(socket, network.tls());
        } catch (IOException failure) {
            socket.close();
            throw failure;
        }
    }
}
