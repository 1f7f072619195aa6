package org.cloakroom.log.store;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;

/**
 * Reads and changes a key by CASPaxos: gather a majority's promises, change the newest register among them, and have a
 * majority accept the result. There is no leader, and safety rests on no view of who is alive.
 */
final class Proposer {
    private record Outcome(Register register, boolean written) {}

    private static final long NOT_PROPOSED = Long.MAX_VALUE;
    private static final int LONGEST_PAUSE_DOUBLINGS = 7;
    private static final int TURNS = 4096;

    private final Acceptor local;
    private final Quorum quorum;
    // Only spares this node from outbidding itself.
    private final List<Lock> turns =
            Stream.<Lock>generate(() -> new ReentrantLock(true)).limit(TURNS).toList();
    private final long name = new SecureRandom().nextLong(1L << 53);

    Proposer(Acceptor local, Quorum quorum) {
        this.local = local;
        this.quorum = quorum;
    }

    Register read(String key) {
        Register held = local.read(key);
        List<Ballot> ballots = quorum.ask(peer -> peer.equals(local) ? held.ballot() : peer.peek(key));
        return ballots.stream().allMatch(held.ballot()::equals) ? held : settle(key);
    }

    /** Finishes or buries a write that reached only some members, so that no later read can go back. */
    Register settle(String key) {
        return propose(key, current -> false, Optional.empty()).register();
    }

    /** False only if the write has not happened and never will. */
    boolean write(String key, Predicate<Register> condition, Optional<Bytes> value) {
        return propose(key, condition, value).written();
    }

    private Outcome propose(String key, Predicate<Register> condition, Optional<Bytes> value) {
        long deadline = quorum.deadline();
        Lock turn = turns.get(Math.floorMod(key.hashCode(), TURNS));
        try {
            if (!turn.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                throw new StoreUnavailableException("too many calls wait for the same key");
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException("the thread was interrupted", stopping);
        }
        try {
            return race(key, condition, value, deadline);
        } finally {
            turn.unlock();
        }
    }

    private Outcome race(String key, Predicate<Register> condition, Optional<Bytes> value, long deadline) {
        Ballot write = nextBallot();
        long lowestProposed = NOT_PROPOSED;
        for (int attempt = 0; ; attempt++) {
            pause(attempt);
            Ballot ballot = nextBallot();
            Optional<List<Register>> promises = poll(peer -> peer.prepare(key, ballot), deadline);
            if (promises.isEmpty()) {
                continue;
            }
            Register current = Collections.max(promises.get(), Comparator.comparing(Register::ballot));
            // A rival may have found an earlier attempt on one member, and finished it.
            boolean written = current.writes().contains(write);
            if (!written && current.hasForgottenWriterOf(lowestProposed)) {
                throw new StoreUnavailableException("too many writes overtook this one to tell whether it happened");
            }
            if (!written && condition.test(current)) {
                current = current.after(write, value);
                lowestProposed = Math.min(lowestProposed, current.version());
                written = true;
            } else if (lowestProposed == NOT_PROPOSED && agree(promises.get())) {
                return new Outcome(current, false);
            }
            Register proposal = current.at(ballot);
            if (poll(peer -> peer.accept(key, proposal), deadline).isPresent()) {
                return new Outcome(proposal, written);
            }
        }
    }

    private <T> Optional<List<T>> poll(Function<Peer, Peer.Vote<T>> question, long deadline) {
        return quorum.poll(
                question.andThen(vote -> {
                    local.observe(vote.counter());
                    return vote.granted();
                }),
                deadline);
    }

    private Ballot nextBallot() {
        return new Ballot(local.nextCounter(), name);
    }

    private static boolean agree(List<Register> registers) {
        return registers.stream().map(Register::ballot).distinct().count() == 1;
    }

    /** The first refusal usually means only that this node's counter was behind. */
    private static void pause(int attempt) {
        if (attempt > 1) {
            long longest = TimeUnit.MILLISECONDS.toNanos(1L << Math.min(attempt, LONGEST_PAUSE_DOUBLINGS));
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longest));
        }
    }
}
