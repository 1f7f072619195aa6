package org.cloakroom.log.state;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.log.store.Store;

/** The records of an account or an audit trail, and their tree. */
public final class History {
    private static final int PAGE_SIZE = 32;

    private final Sequence records = new Sequence("records", PAGE_SIZE);
    private Frontier tree = Frontier.EMPTY;
    private long lastTime;
    private long prunedPages;

    public static History read(Decoder in) {
        History history = new History();
        history.tree = Frontier.read(in);
        history.lastTime = in.u64();
        history.prunedPages = in.u64();
        history.records.readFrom(in);
        return history;
    }

    public void writeTo(Encoder out) {
        tree.writeTo(out);
        records.writeTo(out.u64(lastTime).u64(prunedPages));
    }

    public Sequence records() {
        return records;
    }

    Frontier tree() {
        return tree;
    }

    public long lastTime() {
        return lastTime;
    }

    /** No record before this position has its content. */
    public long prunedUpTo() {
        return prunedPages * PAGE_SIZE;
    }

    public void append(Content content, long now) {
        append(content.encode(), now);
    }

    public void append(Bytes encoded, long now) {
        lastTime = Math.max(lastTime, now);
        tree = tree.plus(lastTime, encoded.sha256());
        records.add(new StoredRecord(lastTime, false, encoded).encode());
    }

    /** Removes the content of records from before the cutoff: from pages at once, and here. Returns whether this changed. */
    public boolean prune(long cutoff, Place place, Store store) {
        long before = prunedPages;
        while (prunedPages < records.pages() && prunePage(records.pageKey(place, prunedPages), cutoff, store)) {
            prunedPages++;
        }
        List<Bytes> newest = List.copyOf(records.newest());
        records.newest().replaceAll(item -> pruned(item, cutoff));
        return prunedPages != before || !records.newest().equals(newest);
    }

    /** Returns whether the page is known to have no content left. */
    private static boolean prunePage(String key, long cutoff, Store store) {
        Store.Entry page = store.get(key).orElseThrow();
        List<Bytes> items = Sequence.decodePage(page.value());
        List<Bytes> kept = items.stream().map(item -> pruned(item, cutoff)).toList();
        return (kept.equals(items) || store.compareAndSet(key, page.version(), Sequence.encodePage(kept)))
                && StoredRecord.decode(kept.get(PAGE_SIZE - 1)).pruned();
    }

    private static Bytes pruned(Bytes item, long cutoff) {
        return StoredRecord.decode(item).prunedIfBefore(cutoff).encode();
    }
}
