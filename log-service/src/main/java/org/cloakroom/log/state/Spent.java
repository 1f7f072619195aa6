package org.cloakroom.log.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** Requests or ID tokens that have served, for as long as their time alone would not get them refused. */
public final class Spent {
    /** How far a request's time may be from the log's, and how old a login may be. */
    public static final long FRESH_SECONDS = 300;

    /** Longer than they are fresh, since nodes' clocks differ and a request takes a while. */
    private static final long KEPT_SECONDS = 2 * FRESH_SECONDS;

    private static final int MAX = 512;
    private static final int NAME_LENGTH = 16;

    private record Use(long time, Bytes name) {}

    private final List<Use> uses = new ArrayList<>();
    private long forgottenBefore;

    static Spent read(Decoder in) {
        Spent spent = new Spent();
        spent.forgottenBefore = in.u64();
        spent.uses.addAll(in.repeat(in.count(), next -> new Use(next.u64(), next.fixed(NAME_LENGTH))));
        return spent;
    }

    void writeTo(Encoder out) {
        out.u64(forgottenBefore).u32(uses.size());
        uses.forEach(use -> out.u64(use.time).fixed(use.name));
    }

    public boolean holds(Bytes digest) {
        Bytes name = digest.slice(0, NAME_LENGTH);
        return uses.stream().anyMatch(use -> use.name.equals(name));
    }

    /** Whether something of this time may have served without being held here. */
    public boolean mayHaveForgotten(long time) {
        return time < forgottenBefore;
    }

    /** When full, it forgets the oldest, and from then on distrusts all that is as old. */
    public void add(Bytes digest, long time, long now) {
        uses.removeIf(use -> use.time + KEPT_SECONDS < now);
        uses.add(new Use(time, digest.slice(0, NAME_LENGTH)));
        if (uses.size() > MAX) {
            Use oldest = Collections.min(uses, Comparator.comparingLong(Use::time));
            uses.remove(oldest);
            distrustBefore(oldest.time + 1);
        }
    }

    public void distrustBefore(long time) {
        forgottenBefore = Math.max(forgottenBefore, time);
    }
}
