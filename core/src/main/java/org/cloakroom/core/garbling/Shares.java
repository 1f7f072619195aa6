package org.cloakroom.core.garbling;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.ot.Blocks;

/**
 * One party's side of secret bits. Each is the sum of both parties' bits. This party has a MAC on its own bit, and the
 * key of the other's MAC, which is that key plus the other's bit times this party's Δ.
 */
public final class Shares {
    public static final int DIGEST_LENGTH = 32;

    public final byte[] bits;
    public final long[] macs;
    public final long[] keys;

    Shares(byte[] bits, long[] macs, long[] keys) {
        this.bits = bits;
        this.macs = macs;
        this.keys = keys;
    }

    Shares(int count) {
        this(new byte[count], new long[2 * count], new long[2 * count]);
    }

    public static int openingLength(int count) {
        return Blocks.packedLength(count) + DIGEST_LENGTH;
    }

    public int count() {
        return bits.length;
    }

    void copy(int to, Shares source, int from) {
        bits[to] = source.bits[from];
        Blocks.copy(macs, to, source.macs, from);
        Blocks.copy(keys, to, source.keys, from);
    }

    /** Adds {@code bit} times a secret of {@code source}. */
    void add(int to, Shares source, int from, int bit) {
        bits[to] ^= (byte) (source.bits[from] & bit);
        Blocks.add(macs, to, source.macs, from, bit);
        Blocks.add(keys, to, source.keys, from, bit);
    }

    /** Adds this party's share of a secret times its own Δ. The other party's share of that is its MAC. */
    public void addTimesDelta(long[] target, int to, int from, long[] delta) {
        Blocks.add(target, to, keys, from);
        Blocks.add(target, to, delta, 0, bits[from]);
    }

    public Bytes opening() {
        return opening(bits, macs);
    }

    /** The secrets, one a byte. Throws {@link MalformedException} unless the other party's opening is of the bits that it holds. */
    public byte[] open(Bytes opening, long[] delta) {
        byte[] theirs = Blocks.unpack(opening, count());
        long[] theirMacs = keys.clone();
        for (int i = 0; i < theirs.length; i++) {
            Blocks.add(theirMacs, i, delta, 0, theirs[i]);
        }
        MalformedException.unless(opening.equals(opening(theirs, theirMacs)), "an opened bit does not fit its MAC");
        return Blocks.xor(Bytes.of(bits), Bytes.of(theirs)).toArray();
    }

    private static Bytes opening(byte[] bits, long[] macs) {
        return new Encoder()
                .fixed(Blocks.pack(bits))
                .fixed(Blocks.bytesOf(macs).sha256())
                .finish();
    }
}
