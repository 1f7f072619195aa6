package org.cloakroom.log.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks all members at once, and waits for a majority of the configured number. */
final class Quorum {
    private record Reply<T>(Optional<T> answer, @Nullable RuntimeException failure) {}

    private final Acceptor local;
    private final List<? extends Voter> others;
    private final Duration patience;
    private final int majority;

    Quorum(Acceptor local, List<? extends Voter> others, Duration patience) {
        this.local = local;
        this.others = others;
        this.patience = patience;
        this.majority = local.standing().seat().majority();
    }

    boolean includesThisNode() {
        return local.standing().isVoting() && voters().size() + 1 >= majority;
    }

    boolean existsWithoutThisNode() {
        return voters().size() >= majority;
    }

    /** For an operation that begins now, on the scale of {@link System#nanoTime}. */
    long deadline() {
        return System.nanoTime() + patience.toNanos();
    }

    <T> List<T> ask(Function<Peer, T> question) {
        return poll(peer -> Optional.of(question.apply(peer)), deadline()).orElseThrow();
    }

    /** A majority's answers, or nothing as soon as one member says no. */
    <T> Optional<List<T>> poll(Function<Peer, Optional<T>> question, long deadline) {
        BlockingQueue<Reply<T>> replies = new LinkedBlockingQueue<>();
        List<? extends Voter> voters = voters();
        for (Voter voter : voters) {
            try {
                voter.execute(() -> replies.add(reply(voter, question, deadline)));
            } catch (RejectedExecutionException overloaded) {
                replies.add(new Reply<>(Optional.empty(), overloaded));
            }
        }
        replies.add(reply(local, question, deadline));

        List<T> answers = new ArrayList<>();
        int spare = voters.size() + 1 - majority;
        while (answers.size() < majority) {
            if (spare < 0) {
                throw new StoreUnavailableException("no majority of the members is in reach");
            }
            Reply<T> reply = next(replies, deadline);
            if (reply.failure() != null) {
                if (--spare < 0) {
                    throw new StoreUnavailableException("no majority of the members answered", reply.failure());
                }
            } else if (reply.answer().isEmpty()) {
                return Optional.empty();
            }
            reply.answer().ifPresent(answers::add);
        }
        return Optional.of(answers);
    }

    private List<? extends Voter> voters() {
        return others.stream().filter(Voter::isVoting).toList();
    }

    private static <T> Reply<T> reply(Peer peer, Function<Peer, Optional<T>> question, long deadline) {
        try {
            requireInTime(deadline);
            return new Reply<>(question.apply(peer), null);
        } catch (RuntimeException failure) {
            return new Reply<>(Optional.empty(), failure);
        }
    }

    private static <T> Reply<T> next(BlockingQueue<Reply<T>> replies, long deadline) {
        try {
            Reply<T> reply = replies.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            // Not even one that is at hand counts late: see CatchUp.rebuild.
            requireInTime(deadline);
            if (reply == null) {
                throw tooSlow();
            }
            return reply;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException("the thread was interrupted", stopping);
        }
    }

    private static void requireInTime(long deadline) {
        if (deadline - System.nanoTime() <= 0) {
            throw tooSlow();
        }
    }

    private static StoreUnavailableException tooSlow() {
        return new StoreUnavailableException("no majority of the members agreed in time");
    }
}
