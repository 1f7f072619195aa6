package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.refusal.Code;

/** The vault's sealed changes, which the log keeps in order and cannot read. */
public final class Journal {
    public static final int MAX_CHANGE = 256 * 1024;

    public record Change(int epoch, Bytes sealed) {
        public Change {
            MalformedException.unless(sealed.length() > 0, "a change is empty");
            Code.TOO_LARGE.unless(sealed.length() <= MAX_CHANGE, "A change takes at most " + MAX_CHANGE + " bytes.");
        }

        public static Change decode(Bytes item) {
            return Decoder.whole(item, in -> new Change(in.count(), in.rest()));
        }
    }

    private final Sequence changes = new Sequence("journal", 1);
    private long bytes;

    static Journal read(Decoder in) {
        Journal journal = new Journal();
        journal.bytes = in.u64();
        journal.changes.readFrom(in);
        return journal;
    }

    void writeTo(Encoder out) {
        changes.writeTo(out.u64(bytes));
    }

    public Sequence changes() {
        return changes;
    }

    public long bytes() {
        return bytes;
    }

    public void append(long position, Change change) {
        Code.STALE.unless(position == changes.length(), "The journal has another length. Read it again.");
        changes.add(Encoder.versioned().u32(change.epoch).fixed(change.sealed).finish());
        bytes += change.sealed.length();
    }
}
