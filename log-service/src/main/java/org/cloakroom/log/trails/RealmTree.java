package org.cloakroom.log.trails;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.store.Store;

/** All of a realm's records. A record exists once this document is saved with it, and its owner's tree follows from that. */
final class RealmTree extends Tree {
    /** A record with its position in the realm's tree. */
    record Leaf(long position, long time, Bytes content, Optional<Mark> mark) {}

    /** Of the records that are not settled, by position. */
    private final TreeMap<Long, Mark> marks = new TreeMap<>();

    private long settled;

    private RealmTree(Store store, RealmId realm) {
        super(store, Trails.PREFIX + "realm/" + realm.bytes().toBase64Url(), Owner.treeOf(realm));
    }

    static RealmTree load(Store store, RealmId realm) {
        RealmTree tree = new RealmTree(store, realm);
        tree.load();
        return tree;
    }

    /** Every record before this position is in its owner's document. */
    long settled() {
        return settled;
    }

    void setSettled(long position) {
        settled = position;
        marks.headMap(position).clear();
    }

    /** The records that their owners' documents may lack, in order. */
    Map<Owner, List<Leaf>> unsettled() {
        Map<Owner, List<Leaf>> leaves = new HashMap<>();
        long position = settled;
        for (var record : recordsFrom(settled).toList()) {
            // Only in a backup that retention overtook, since it prunes nothing that is not settled.
            if (!record.pruned()) {
                leaves.computeIfAbsent(TrailRecord.decode(record.data()).owner(), owner -> new ArrayList<>())
                        .add(new Leaf(
                                position, record.time(), record.data(), Optional.ofNullable(marks.get(position))));
            }
            position++;
        }
        return leaves;
    }

    Leaf append(TrailRecord record, Optional<Mark> mark, long now) {
        long position = size();
        Bytes content = record.encode();
        history().append(content, now);
        mark.ifPresent(present -> marks.put(position, present));
        return new Leaf(position, history().lastTime(), content, mark);
    }

    @Override
    void readRest(Decoder in) {
        settled = in.u64();
        for (int left = in.count(); left > 0; left--) {
            marks.put(in.u64(), Mark.read(in));
        }
    }

    @Override
    void writeRest(Encoder out) {
        out.u64(settled).u32(marks.size());
        marks.forEach((position, mark) -> mark.writeTo(out.u64(position)));
    }
}
