package org.cloakroom.log.trails;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.state.History;
import org.cloakroom.log.state.Place;
import org.cloakroom.log.state.StoredRecord;
import org.cloakroom.log.store.Store;

/** One thread's copy of a realm's or an owner's document: the tree, and the records that have no page yet. */
public abstract sealed class Tree implements Place permits RealmTree, OwnerTree {
    private record Span(long from, List<Bytes> items) {}

    private final Store store;
    private final String key;
    private final Bytes name;
    private long version = Store.ABSENT;
    private History history = new History();

    Tree(Store store, String key, Bytes name) {
        this.store = store;
        this.key = key;
        this.name = name;
    }

    abstract void readRest(Decoder in);

    abstract void writeRest(Encoder out);

    /** What its heads are signed for. */
    public Bytes name() {
        return name;
    }

    public History history() {
        return history;
    }

    public long size() {
        return history.records().length();
    }

    /** The position of the first record at or after the time, or the size if there is none. */
    public long positionOf(long time) {
        long low = 0;
        long high = size();
        while (low < high) {
            long middle = (low + high) / 2;
            if (StoredRecord.decode(span(middle).items.get(0)).time() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public String key(String kind, String item) {
        return Trails.PREFIX + "page/" + name.toBase64Url() + "/" + item;
    }

    String key() {
        return key;
    }

    /** Holds one page at a time. */
    Stream<StoredRecord> recordsFrom(long position) {
        return Stream.iterate(
                        span(position), span -> !span.items.isEmpty(), span -> span(span.from + span.items.size()))
                .flatMap(span -> span.items.stream())
                .map(StoredRecord::decode);
    }

    /** Those that still have their content, oldest first. */
    Stream<StoredRecord> wholeRecords() {
        return recordsFrom(history.prunedUpTo()).filter(record -> !record.pruned());
    }

    boolean hasContentBefore(long cutoff) {
        return wholeRecords()
                .findFirst()
                .filter(oldest -> oldest.time() < cutoff)
                .isPresent();
    }

    /** Only while the realm has committed every record here. */
    void flush() {
        history.records().flush(this, store);
    }

    /** Flushes first, since an attempt that was cut short may have left a page that this document does not count yet. */
    void prune(long cutoff) {
        flush();
        history.prune(cutoff, this, store);
    }

    void load() {
        Optional<Store.Entry> stored = store.get(key);
        stored.ifPresent(entry -> {
            version = entry.version();
            history = decoded(entry.value(), in -> {
                History read = History.read(in);
                readRest(in);
                return read;
            });
        });
    }

    /** False if another has changed the document since it was loaded. */
    boolean save() {
        return store.compareAndSet(key, version, encode());
    }

    Bytes encode() {
        Encoder out = Encoder.versioned();
        history.writeTo(out);
        writeRest(out);
        return out.finish();
    }

    static <T> T decoded(Bytes stored, Function<Decoder, T> content) {
        try {
            return Objects.requireNonNull(Decoder.whole(stored, content));
        } catch (MalformedException damaged) {
            // No fault of the request that happens to find it.
            throw new IllegalStateException("a document of an audit trail cannot be read", damaged);
        }
    }

    private Span span(long position) {
        return new Span(position, history.records().itemsFrom(position, this, store));
    }
}
