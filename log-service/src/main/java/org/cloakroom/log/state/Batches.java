package org.cloakroom.log.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** An account's batches that have a presignature left. */
public final class Batches {
    private static final int RETIRED_KEPT = 128;

    private final List<Batch> live = new ArrayList<>();
    // So that a client which repeats an upload does not bring back what it has spent since.
    private final Deque<Bytes> retired = new ArrayDeque<>();

    static Batches read(Decoder in) {
        Batches batches = new Batches();
        batches.live.addAll(in.repeat(in.count(), Batch::read));
        batches.retired.addAll(in.repeat(in.count(), next -> next.fixed(Batch.ID_LENGTH)));
        return batches;
    }

    void writeTo(Encoder out) {
        out.u32(live.size());
        live.forEach(batch -> batch.writeTo(out));
        out.u32(retired.size());
        retired.forEach(out::fixed);
    }

    public List<Batch> all() {
        return List.copyOf(live);
    }

    public long countOf(Bytes device) {
        return live.stream().filter(batch -> batch.belongsTo(device)).count();
    }

    public boolean refersTo(String name) {
        return live.stream().anyMatch(batch -> batch.name().equals(name));
    }

    public void add(Batch batch) {
        Code.EXISTS.unless(
                find(batch.id()).isEmpty() && !retired.contains(batch.id()), "The log has seen this batch before.");
        live.add(batch);
    }

    public void giveSparesTo(Bytes device) {
        List<Batch> spares =
                live.stream().filter(batch -> batch.device().isEmpty()).toList();
        spares.stream()
                .filter(spare -> spare.group().equals(spares.get(0).group()))
                .forEach(spare -> spare.giveTo(device));
    }

    public Batch get(Bytes device, Bytes id) {
        return find(id).filter(batch -> batch.belongsTo(device)).orElseThrow(Batches::unknown);
    }

    public void spend(Bytes device, Bytes id, int index, long now) {
        get(device, id).spend(index, now);
        drop(batch -> batch.remaining() == 0);
    }

    /** A device spends in order, and never goes back to a presignature whose login did not arrive. */
    public void dropFinished(Bytes device) {
        drop(batch -> batch.belongsTo(device) && batch.isLastSpent());
    }

    public static Refusal unknown() {
        return Code.PRESIGNATURE.because("This device has no such batch.");
    }

    /** Returns whether there was any to drop. */
    public boolean drop(Predicate<Batch> unwanted) {
        live.stream().filter(unwanted).map(Batch::id).forEach(retired::add);
        while (retired.size() > RETIRED_KEPT) {
            retired.removeFirst();
        }
        return live.removeIf(unwanted);
    }

    private Optional<Batch> find(Bytes id) {
        return live.stream().filter(batch -> batch.id().equals(id)).findFirst();
    }
}
