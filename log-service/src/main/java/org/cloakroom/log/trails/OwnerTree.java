package org.cloakroom.log.trails;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.store.Store;

/** The records of one owner, in the realm's order and with its times. So every node that extends it writes the same. */
final class OwnerTree extends Tree {
    /** All of an owner's sources together get this many times the limit of one. */
    private static final int FULL_SHARES = 4;

    /** Past that, each still gets this fraction of its limit, so that a thief with many credentials shuts nobody out. */
    private static final int RESERVE = 30;

    private final List<Mark> marks = new ArrayList<>();

    /** The position in the realm's tree after the last record here. */
    private long next;

    private OwnerTree(Store store, RealmId realm, Owner owner) {
        super(store, prefixOf(realm) + owner.bytes().toBase64Url(), owner.trailIn(realm));
    }

    static String prefixOf(RealmId realm) {
        return Trails.PREFIX + "owner/" + realm.bytes().toBase64Url() + "/";
    }

    static OwnerTree load(Store store, RealmId realm, Owner owner) {
        OwnerTree tree = new OwnerTree(store, realm, owner);
        tree.load();
        return tree;
    }

    /** Adds those that it lacks, and returns whether there were any. None of the owner's may lie unadded before them. */
    boolean follow(List<RealmTree.Leaf> leaves) {
        long before = next;
        for (RealmTree.Leaf leaf : leaves) {
            if (leaf.position() >= next) {
                history().append(leaf.content(), leaf.time());
                leaf.mark().ifPresent(marks::add);
                next = leaf.position() + 1;
            }
        }
        return next != before;
    }

    void forget(long now) {
        marks.removeIf(mark -> mark.until() <= now);
    }

    Optional<Mark> earlier(Mark mark) {
        return marks.stream().filter(held -> held.id().equals(mark.id())).findFirst();
    }

    void requireRoomFor(Mark mark, int limit) {
        List<Mark> own = marks.stream()
                .filter(held -> held.source().equals(mark.source()))
                .toList();
        int allowed = marks.size() < (long) FULL_SHARES * limit ? limit : Math.max(1, limit / RESERVE);
        if (own.size() >= allowed) {
            long wait = Math.max(1, own.get(own.size() - allowed).until() - mark.time());
            throw Code.RATE.forSeconds(wait, "Too many records were added lately. Try again in " + wait + " seconds.");
        }
    }

    @Override
    void readRest(Decoder in) {
        next = in.u64();
        marks.addAll(in.repeat(in.count(), Mark::read));
    }

    @Override
    void writeRest(Encoder out) {
        out.u64(next).u32(marks.size());
        marks.forEach(mark -> mark.writeTo(out));
    }
}
