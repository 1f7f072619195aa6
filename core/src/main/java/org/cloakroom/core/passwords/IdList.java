package org.cloakroom.core.passwords;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.jspecify.annotations.Nullable;

/** The ids of a user's passwords, in the order that the client chose. A login proves that it is for one of them. */
public final class IdList {
    public static final int MAX = 8192;
    public static final int ID_LENGTH = 16;
    public static final int DIGEST_LENGTH = 32;

    private final List<Bytes> ids;
    private final Bytes digest;
    // Hashed on first use, so that a service can refuse a list before it pays for that. The race is benign.
    private @Nullable List<G1> points;

    private IdList(List<Bytes> ids, @Nullable List<G1> points) {
        this.ids = ids;
        this.points = points;
        digest = Bytes.digest("cloakroom/v1/password-list", encode());
    }

    /** Cheap: it does no group operation. */
    public static IdList read(Decoder in) {
        List<Bytes> ids = readIds(in);
        // As strings, because a hash table stays fast under chosen collisions only if it can order its keys.
        long distinct = ids.stream().map(Bytes::toBase64Url).distinct().count();
        MalformedException.unless(distinct == ids.size(), "a list holds an id twice");
        return new IdList(ids, null);
    }

    /** Only for bytes that {@link #toStored} wrote: it trusts that each point belongs to its id. */
    public static IdList fromStored(Bytes stored) {
        return Decoder.whole(stored, in -> {
            List<Bytes> ids = readIds(in);
            return new IdList(ids, in.repeat(ids.size(), next -> G1.fromStored(next.fixed(G1.STORED_LENGTH))));
        });
    }

    /** Holds the points too, which would cost more to hash than the rest of a login does. 112 bytes for each id. */
    public Bytes toStored() {
        Encoder out = Encoder.versioned().fixed(encode());
        points().forEach(point -> out.fixed(point.toStored()));
        return out.finish();
    }

    public Bytes encode() {
        Encoder out = new Encoder().u32(ids.size());
        ids.forEach(out::fixed);
        return out.finish();
    }

    public Bytes digest() {
        return digest;
    }

    public List<Bytes> ids() {
        return List.copyOf(ids);
    }

    public int size() {
        return ids.size();
    }

    static G1 pointOf(Bytes id) {
        return G1.hash("PASSWORD-ID", List.of(id));
    }

    /** How many bits name a slot of a list of that size, once it is padded. */
    static int indexBits(int size) {
        return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(size - 1));
    }

    public List<G1> points() {
        List<G1> known = points;
        if (known == null) {
            known = ids.stream().map(IdList::pointOf).toList();
            points = known;
        }
        return known;
    }

    private static List<Bytes> readIds(Decoder in) {
        long size = in.u32();
        MalformedException.unless(size >= 1 && size <= MAX, "a list must hold 1 to " + MAX + " ids");
        return in.repeat((int) size, next -> next.fixed(ID_LENGTH));
    }
}
