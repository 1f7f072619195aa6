package org.cloakroom.core.log;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/**
 * As much of an RFC 6962 Merkle tree as appending needs: the roots of its full subtrees, largest first, one for each
 * set bit of its size.
 */
public final class Frontier {
    public static final Frontier EMPTY = new Frontier(0, List.of());

    static final int HASH_LENGTH = 32;

    private final long size;
    private final List<Bytes> subtrees;

    private Frontier(long size, List<Bytes> subtrees) {
        this.size = size;
        this.subtrees = subtrees;
    }

    public static Frontier read(Decoder in) {
        long size = in.u64();
        return new Frontier(size, in.repeat(Long.bitCount(size), next -> next.fixed(HASH_LENGTH)));
    }

    public void writeTo(Encoder out) {
        out.u64(size);
        subtrees.forEach(out::fixed);
    }

    public long size() {
        return size;
    }

    /** With one more record, whose content has this SHA-256 digest. */
    public Frontier plus(long time, Bytes contentDigest) {
        List<Bytes> merged = new ArrayList<>(subtrees);
        Bytes carry =
                new Encoder().u8(0).u64(time).fixed(contentDigest).finish().sha256();
        for (long bits = size; (bits & 1) == 1; bits >>= 1) {
            carry = node(merged.remove(merged.size() - 1), carry);
        }
        merged.add(carry);
        return new Frontier(size + 1, List.copyOf(merged));
    }

    public Bytes root() {
        if (subtrees.isEmpty()) {
            return Bytes.EMPTY.sha256();
        }
        Bytes root = subtrees.get(subtrees.size() - 1);
        for (int i = subtrees.size() - 2; i >= 0; i--) {
            root = node(subtrees.get(i), root);
        }
        return root;
    }

    private static Bytes node(Bytes left, Bytes right) {
        return new Encoder().u8(1).fixed(left).fixed(right).finish().sha256();
    }
}
