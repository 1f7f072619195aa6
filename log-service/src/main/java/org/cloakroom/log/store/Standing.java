package org.cloakroom.log.store;

import java.util.Arrays;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.jboss.logging.Logger;

/** Whether this node may vote, and what it keeps on disk about itself. It votes only with a disk that forgot no vote. */
final class Standing {
    /** The cluster of a new folder, and of a node alone. */
    static final long NO_CLUSTER = 0;

    private static final Logger LOG = Logger.getLogger(Standing.class);
    private static final String KEY = "node";
    private static final long CEILING_STEP = 1 << 20;

    private final Disk disk;
    private final Seat seat;
    // For each member, how far its disk is known to have come. A folder from the past is behind what the others know.
    private final long[] marks;
    // Ballots and marks mean nothing in another cluster, such as the one from before a restore.
    private volatile long cluster = NO_CLUSTER;
    // Above every promise made, so that promises themselves need no write.
    private volatile long ceiling;
    private volatile boolean complete;
    private volatile boolean vouchedFor;
    private volatile boolean votedSinceMark;

    Standing(Disk disk, Seat seat) {
        this.disk = disk;
        this.seat = seat;
        this.marks = new long[seat.members()];
        this.complete = seat.equals(Seat.ALONE);
        this.vouchedFor = complete;
        disk.get(KEY).ifPresentOrElse(stored -> load(Decoder.versioned(stored)), () -> save(ceiling, complete));
    }

    Seat seat() {
        return seat;
    }

    long cluster() {
        return cluster;
    }

    boolean belongsTo(long other) {
        return cluster != NO_CLUSTER && cluster == other;
    }

    /** For good. */
    synchronized void join(long chosen) {
        cluster = chosen;
        save(ceiling, complete);
    }

    long ceiling() {
        return ceiling;
    }

    /** False with a new or rolled-back folder, until it is filled from the others. */
    boolean isComplete() {
        return complete;
    }

    boolean isVoting() {
        return complete && vouchedFor && disk.isSound();
    }

    synchronized Peer.Status statusFor(int asker) {
        if (!disk.isSound()) {
            throw new StoreUnavailableException("this node's disk has failed");
        }
        if (votedSinceMark) {
            votedSinceMark = false;
            marks[seat.node() - 1]++;
            save(ceiling, complete);
        }
        return new Peer.Status(cluster, complete, isVoting(), ceiling, marks[seat.node() - 1], marks[asker - 1]);
    }

    synchronized void heard(int member, Peer.Status status) {
        if (status.askersMark() > marks[seat.node() - 1]) {
            LOG.warnf("Node %d has seen newer data on this node than its folder holds.", member);
            complete = false;
            marks[seat.node() - 1] = status.askersMark();
            save(ceiling, false);
        }
        if (status.mark() > marks[member - 1]) {
            marks[member - 1] = status.mark();
            save(ceiling, complete);
        }
    }

    void vouchFor() {
        vouchedFor = true;
    }

    void voted() {
        votedSinceMark = true;
    }

    synchronized void markComplete() {
        save(ceiling, true);
    }

    void raiseCeilingAbove(long counter) {
        if (counter >= ceiling) {
            synchronized (this) {
                save(Math.max(ceiling, counter + CEILING_STEP), complete);
            }
        }
    }

    private void load(Decoder in) {
        Seat stored = new Seat(in.u8(), in.u8());
        if (!stored.equals(seat)) {
            throw new IllegalStateException("The data folder belongs to " + stored.describe()
                    + ", but the settings are those of " + seat.describe() + ".");
        }
        cluster = in.u64();
        ceiling = in.u64();
        complete = in.flag();
        Arrays.setAll(marks, member -> in.u64());
        in.end();
    }

    private void save(long newCeiling, boolean nowComplete) {
        Encoder out = Encoder.versioned().u8(seat.node()).u8(seat.members());
        out.u64(cluster).u64(newCeiling).flag(nowComplete);
        Arrays.stream(marks).forEach(out::u64);
        disk.put(KEY, out.finish());
        ceiling = newCeiling;
        complete = nowComplete;
    }
}
