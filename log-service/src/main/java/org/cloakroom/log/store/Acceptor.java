package org.cloakroom.log.store;

import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** This node's votes. */
final class Acceptor implements Peer {
    private static final String PREFIX = "key/";
    private static final int STRIPES = 4096;

    /** Keys share these, which bounds memory. Keeping a promise that was made for another key only costs a retry. */
    private static final class Stripe {
        Ballot promised = Ballot.NONE;
    }

    private final Disk disk;
    private final Standing standing;
    private final List<Stripe> stripes =
            Stream.generate(Stripe::new).limit(STRIPES).toList();
    private final AtomicLong clock = new AtomicLong();
    // Stands in for the promises of earlier runs.
    private volatile long floor;

    Acceptor(Disk disk, Seat seat) {
        this.disk = disk;
        this.standing = new Standing(disk, seat);
        this.floor = standing.ceiling();
        observe(floor);
    }

    Standing standing() {
        return standing;
    }

    /** Above every counter that this node has seen. */
    long nextCounter() {
        return clock.incrementAndGet();
    }

    void observe(long counter) {
        clock.accumulateAndGet(counter, Math::max);
    }

    void refuseBelow(long counter) {
        standing.raiseCeilingAbove(counter);
        floor = Math.max(floor, counter);
        observe(counter);
    }

    @Override
    public Status status() {
        return standing.statusFor(standing.seat().node());
    }

    Register read(String key) {
        requireVoting();
        return stored(key);
    }

    @Override
    public Ballot peek(String key) {
        return read(key).ballot();
    }

    @Override
    public Vote<Register> prepare(String key, Ballot ballot) {
        Stripe stripe = stripeOf(key);
        synchronized (stripe) {
            Register held = read(key);
            return vote(promise(stripe, held, ballot) ? Optional.of(held) : Optional.empty());
        }
    }

    @Override
    public Vote<Ballot> accept(String key, Register register) {
        Stripe stripe = stripeOf(key);
        synchronized (stripe) {
            if (!promise(stripe, read(key), register.ballot())) {
                return vote(Optional.empty());
            }
            store(key, register);
            standing.voted();
            return vote(Optional.of(register.ballot()));
        }
    }

    /** Only for what a majority has accepted, which no promise can be against. */
    void learn(String key, Register settled) {
        observe(settled.ballot().counter());
        synchronized (stripeOf(key)) {
            if (isBehind(key, settled.ballot())) {
                store(key, settled);
            }
        }
    }

    boolean isBehind(String key, Ballot ballot) {
        return stored(key).ballot().isBefore(ballot);
    }

    @Override
    public List<Summary> list(Range range) {
        requireVoting();
        String prefix = PREFIX + range.prefix();
        String from = PREFIX + range.from();
        TreeSet<String> first = new TreeSet<>();
        try (Stream<String> keys = disk.keys(range.segment())) {
            keys.filter(key -> key.startsWith(prefix) && key.compareTo(from) >= 0)
                    .forEach(key -> {
                        first.add(key.substring(PREFIX.length()));
                        if (first.size() > range.limit()) {
                            first.pollLast();
                        }
                    });
        } catch (RuntimeException failure) {
            throw new StoreUnavailableException("the keys on disk cannot be listed", failure);
        }
        return first.stream().map(this::summary).toList();
    }

    private Summary summary(String key) {
        Register register = stored(key);
        return new Summary(key, register.ballot(), register.value().isPresent());
    }

    private boolean promise(Stripe stripe, Register held, Ballot ballot) {
        observe(Math.max(ballot.counter(), held.ballot().counter()));
        if (ballot.counter() < floor || ballot.isBefore(stripe.promised) || ballot.isBefore(held.ballot())) {
            return false;
        }
        standing.raiseCeilingAbove(ballot.counter());
        stripe.promised = ballot;
        return true;
    }

    private <T> Vote<T> vote(Optional<T> granted) {
        return new Vote<>(granted, clock.get());
    }

    private Register stored(String key) {
        // Under the lock, so that nobody sees a write before it is synced.
        synchronized (stripeOf(key)) {
            return disk.get(PREFIX + key)
                    .map(bytes -> Decoder.whole(bytes, Register::read))
                    .orElse(Register.EMPTY);
        }
    }

    private void store(String key, Register register) {
        disk.put(PREFIX + key, register.writeTo(Encoder.versioned()).finish());
    }

    private Stripe stripeOf(String key) {
        return stripes.get(Math.floorMod(key.hashCode(), STRIPES));
    }

    private void requireVoting() {
        if (!standing.isVoting()) {
            throw new StoreUnavailableException("this node does not vote");
        }
    }
}
