package org.cloakroom.log.store;

import java.util.Comparator;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** Names one attempt to settle a key. {@code proposer} is drawn at each start, so no ballot ever serves twice. */
record Ballot(long counter, long proposer) implements Comparable<Ballot> {
    static final Ballot NONE = new Ballot(0, 0);

    private static final Comparator<Ballot> ORDER =
            Comparator.comparingLong(Ballot::counter).thenComparingLong(Ballot::proposer);

    static Ballot read(Decoder in) {
        return new Ballot(in.u64(), in.u64());
    }

    Encoder writeTo(Encoder out) {
        return out.u64(counter).u64(proposer);
    }

    boolean isBefore(Ballot other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Ballot other) {
        return ORDER.compare(this, other);
    }
}
