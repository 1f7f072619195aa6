package org.cloakroom.log.store;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;

/** The real voting code over disks in memory, and a network that the test plays. */
final class SimulatedCluster {
    /** May deliver the call, lose it or its answer, or let anything happen in between. */
    interface Weather {
        Object carry(int from, int to, String call, Supplier<?> delivery);
    }

    static final Weather FAIR = (from, to, call, delivery) -> delivery.get();

    volatile Weather weather = FAIR;
    /** Counts from a node's next restart. */
    Duration patience = Duration.ofSeconds(20);

    private final int size;
    private final Executor executor;
    private final Map<Integer, MemoryDisk> disks = new ConcurrentHashMap<>();
    private final Map<Integer, Acceptor> acceptors = new ConcurrentHashMap<>();
    private final Map<Integer, Quorum> quorums = new ConcurrentHashMap<>();
    private final Map<Integer, Proposer> proposers = new ConcurrentHashMap<>();

    SimulatedCluster(int size, Executor executor) {
        this.size = size;
        this.executor = executor;
        for (int node = 1; node <= size; node++) {
            restart(node);
            acceptor(node).standing().markComplete();
        }
    }

    static StoreUnavailableException lost() {
        return new StoreUnavailableException("lost");
    }

    Acceptor acceptor(int node) {
        return acceptors.get(node);
    }

    Quorum quorum(int node) {
        return quorums.get(node);
    }

    Proposer proposer(int node) {
        return proposers.get(node);
    }

    void replaceDisk(int node) {
        disks.remove(node).close();
        restart(node);
    }

    /** The node forgets all that is not on its disk. */
    void restart(int node) {
        MemoryDisk disk = disks.compute(node, (same, old) -> old == null ? new MemoryDisk() : old.handOver());
        Acceptor acceptor = new Acceptor(disk, new Seat(node, size));
        acceptor.standing().vouchFor();
        List<Route> others = IntStream.rangeClosed(1, size)
                .filter(to -> to != node)
                .mapToObj(to -> new Route(node, to))
                .toList();
        Quorum quorum = new Quorum(acceptor, others, patience);
        acceptors.put(node, acceptor);
        quorums.put(node, quorum);
        proposers.put(node, new Proposer(acceptor, quorum));
    }

    private final class Route implements Voter {
        private final int from;
        private final int to;

        Route(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public boolean isVoting() {
            return true;
        }

        @Override
        public void execute(Runnable call) {
            executor.execute(call);
        }

        @Override
        public Status status() {
            return carry("status", Acceptor::status);
        }

        @Override
        public Ballot peek(String key) {
            return carry("peek", peer -> peer.peek(key));
        }

        @Override
        public Vote<Register> prepare(String key, Ballot ballot) {
            return carry("prepare", peer -> peer.prepare(key, ballot));
        }

        @Override
        public Vote<Ballot> accept(String key, Register register) {
            return carry("accept", peer -> peer.accept(key, register));
        }

        @Override
        public List<Summary> list(Range range) {
            return carry("list", peer -> peer.list(range));
        }

        @SuppressWarnings("unchecked")
        private <T> T carry(String call, Function<Acceptor, T> delivery) {
            return (T) weather.carry(from, to, call, () -> delivery.apply(acceptor(to)));
        }
    }

    private static final class MemoryDisk implements Disk {
        private final Map<String, Bytes> values = new ConcurrentHashMap<>();
        private volatile boolean sound = true;

        synchronized MemoryDisk handOver() {
            close();
            MemoryDisk next = new MemoryDisk();
            next.values.putAll(values);
            return next;
        }

        @Override
        public Optional<Bytes> get(String key) {
            return Optional.ofNullable(values.get(key));
        }

        @Override
        public synchronized void put(String key, Bytes value) {
            if (!sound) {
                throw lost();
            }
            values.put(key, value);
        }

        @Override
        public Stream<String> keys(int segment) {
            return values.keySet().stream().filter(key -> Math.floorMod(key.hashCode(), SEGMENTS) == segment);
        }

        @Override
        public boolean isSound() {
            return sound;
        }

        @Override
        public void close() {
            sound = false;
        }
    }
}
