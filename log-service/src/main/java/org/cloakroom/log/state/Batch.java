package org.cloakroom.log.state;

import java.util.BitSet;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Ids;
import org.cloakroom.log.refusal.Code;

/** Which of a batch's presignatures are spent. Its shares are under a key of their own. */
public final class Batch {
    public static final int ID_LENGTH = 16;

    private static final int GROUP_LENGTH = 8;

    /** What a device has dealt. {@code name} is that of the shares: see {@link Folder#batch}. */
    public record Dealt(Bytes id, String name, int size, boolean joint) {}

    private final Dealt dealt;
    private final boolean spare;
    private final long createdAt;
    private final long usableAt;
    private Optional<Bytes> device;
    private BitSet spent = new BitSet();

    /** A batch without a device is a spare. */
    public Batch(Dealt dealt, Optional<Bytes> device, long createdAt, long usableAt) {
        this(dealt, device.isEmpty(), device, createdAt, usableAt);
    }

    private Batch(Dealt dealt, boolean spare, Optional<Bytes> device, long createdAt, long usableAt) {
        this.dealt = dealt;
        this.spare = spare;
        this.device = device;
        this.createdAt = createdAt;
        this.usableAt = usableAt;
    }

    static Batch read(Decoder in) {
        Batch batch = new Batch(
                new Dealt(in.fixed(ID_LENGTH), in.text(), in.count(), in.flag()),
                in.flag(),
                in.optional(next -> next.fixed(Ids.LENGTH)),
                in.u64(),
                in.u64());
        batch.spent = BitSet.valueOf(in.blob().toArray());
        return batch;
    }

    void writeTo(Encoder out) {
        out.fixed(id()).text(name()).u32(size()).flag(isJoint());
        out.flag(spare).optional(device, (owner, next) -> next.fixed(owner));
        out.u64(createdAt).u64(usableAt).blob(Bytes.of(spent.toByteArray()));
    }

    public Bytes id() {
        return dealt.id;
    }

    public String name() {
        return dealt.name;
    }

    public int size() {
        return dealt.size;
    }

    public boolean isJoint() {
        return dealt.joint;
    }

    public int remaining() {
        return size() - spent.cardinality();
    }

    boolean isLastSpent() {
        return spent.get(size() - 1);
    }

    public boolean isSpare() {
        return spare;
    }

    public Optional<Bytes> device() {
        return device;
    }

    public long createdAt() {
        return createdAt;
    }

    public long usableAt() {
        return usableAt;
    }

    boolean belongsTo(Bytes owner) {
        return device.equals(Optional.of(owner));
    }

    /** Spares of one group go to one device. */
    Bytes group() {
        return id().slice(0, GROUP_LENGTH);
    }

    void giveTo(Bytes owner) {
        device = Optional.of(owner);
    }

    public void requireUsable(int index, long now) {
        if (now < usableAt) {
            throw Code.PRESIGNATURE.forSeconds(usableAt - now, "The batch is waiting out its objection period.");
        }
        Code.PRESIGNATURE.unless(index >= 0 && index < size(), "The batch has no such presignature.");
        Code.PRESIGNATURE.unless(!spent.get(index), "The presignature is spent.");
    }

    void spend(int index, long now) {
        requireUsable(index, now);
        spent.set(index);
    }
}
