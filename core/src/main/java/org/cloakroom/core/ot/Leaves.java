package org.cloakroom.core.ot;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/** Turns four base transfers into 16 seeds, of which the receiver gets all but the one that its choices spell. */
final class Leaves {
    static final int GROUP_BITS = 4;
    static final int GROUPS = Blocks.BITS / GROUP_BITS;
    static final int COUNT = 1 << GROUP_BITS;

    private static final int COMMITMENT_LENGTH = 32;

    static final int LENGTH = GROUPS * COUNT * (COMMITMENT_LENGTH + GROUP_BITS * Blocks.BYTES);

    private Leaves() {}

    /** The keys of one group's streams. Each seed goes under every base key whose side differs from its number's bit. */
    static Bytes[] send(Bytes context, int group, Bytes[][] keys, Encoder out, Randomness randomness) {
        Bytes[] streams = new Bytes[COUNT];
        for (int leaf = 0; leaf < COUNT; leaf++) {
            Bytes seed = randomness.bytes(Blocks.BYTES);
            out.fixed(fromSeed("commitment", context, group, leaf, seed));
            for (int bit = 0; bit < GROUP_BITS; bit++) {
                out.fixed(Blocks.xor(seed, pad(keys[GROUP_BITS * group + bit][1 - ((leaf >> bit) & 1)], leaf)));
            }
            streams[leaf] = fromSeed("stream", context, group, leaf, seed);
        }
        return streams;
    }

    /** The missing leaf's key is of no use, and costs the same work, so that the time does not tell which it is. */
    static Bytes[] receive(Bytes context, int group, Bytes[] keys, byte[] choices, Decoder in) {
        Bytes[] streams = new Bytes[COUNT];
        long wrong = 0;
        for (int leaf = 0; leaf < COUNT; leaf++) {
            Bytes commitment = in.fixed(COMMITMENT_LENGTH);
            long[] seed = new long[2];
            for (int bit = 0; bit < GROUP_BITS; bit++) {
                long held = -(long) (choices[GROUP_BITS * group + bit] ^ ((leaf >> bit) & 1));
                Bytes candidate = Blocks.xor(in.fixed(Blocks.BYTES), pad(keys[GROUP_BITS * group + bit], leaf));
                for (long difference : Blocks.wordsOf(
                        Blocks.xor(commitment, fromSeed("commitment", context, group, leaf, candidate)))) {
                    wrong |= difference & held;
                }
                long[] words = Blocks.wordsOf(candidate);
                seed[0] |= words[0] & held;
                seed[1] |= words[1] & held;
            }
            streams[leaf] = fromSeed("stream", context, group, leaf, Blocks.bytesOf(seed));
        }
        MalformedException.unless(wrong == 0, "a transfer's seed does not fit its commitment");
        return streams;
    }

    private static Bytes pad(Bytes key, int leaf) {
        return Bytes.digest("cloakroom/v1/ot/pad", key, new Encoder().u8(leaf).finish());
    }

    private static Bytes fromSeed(String purpose, Bytes context, int group, int leaf, Bytes seed) {
        return Bytes.digest(
                "cloakroom/v1/ot/" + purpose,
                context,
                new Encoder().u8(group).u8(leaf).finish(),
                seed);
    }
}
