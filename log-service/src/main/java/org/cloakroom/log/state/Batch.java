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

    private final Bytes id;
    private final String name;
    private final int size;
    private final boolean spare;
    private final long createdAt;
    private final long usableAt;
    private Optional<Bytes> device;
    private BitSet spent = new BitSet();

    /** A batch without a device is a spare. {@code name} is that of its shares: see {@link Folder#batch}. */
    public Batch(Bytes id, String name, int size, Optional<Bytes> device, long createdAt, long usableAt) {
        this(id, name, size, device.isEmpty(), device, createdAt, usableAt);
    }

    private Batch(
            Bytes id, String name, int size, boolean spare, Optional<Bytes> device, long createdAt, long usableAt) {
        this.id = id;
        this.name = name;
        this.size = size;
        this.spare = spare;
        this.device = device;
        this.createdAt = createdAt;
        this.usableAt = usableAt;
    }

    static Batch read(Decoder in) {
        Batch batch = new Batch(
                in.fixed(ID_LENGTH),
                in.text(),
                in.count(),
                in.flag(),
                in.optional(next -> next.fixed(Ids.LENGTH)),
                in.u64(),
                in.u64());
        batch.spent = BitSet.valueOf(in.blob().toArray());
        return batch;
    }

    void writeTo(Encoder out) {
        out.fixed(id).text(name).u32(size).flag(spare).optional(device, (owner, next) -> next.fixed(owner));
        out.u64(createdAt).u64(usableAt).blob(Bytes.of(spent.toByteArray()));
    }

    public Bytes id() {
        return id;
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    public int remaining() {
        return size - spent.cardinality();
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

    void giveTo(Bytes owner) {
        device = Optional.of(owner);
    }

    void spend(int index, long now) {
        if (now < usableAt) {
            throw Code.PRESIGNATURE.forSeconds(usableAt - now, "The batch is waiting out its objection period.");
        }
        Code.PRESIGNATURE.unless(index < size, "The batch has no such presignature.");
        Code.PRESIGNATURE.unless(!spent.get(index), "The presignature is spent.");
        spent.set(index);
    }
}
