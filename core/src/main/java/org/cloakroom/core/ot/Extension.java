package org.cloakroom.core.ot;

import static org.cloakroom.core.ot.Leaves.GROUPS;
import static org.cloakroom.core.ot.Leaves.GROUP_BITS;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/**
 * Any number of correlated transfers from 128 base ones: Roy's SoftSpokenOT, with groups of four. For each transfer the
 * holder gets a random bit and a MAC, and the keeper a key, with MAC = key ⊕ bit·Δ. The keeper's base choices are Δ.
 */
public final class Extension {
    private static final int CHECK_LENGTH = (Blocks.BITS + 1) * Blocks.BYTES;

    private Extension() {}

    public static int offerLength(int count) {
        return Leaves.LENGTH + (GROUPS - 1) * Long.BYTES * columnWords(count) + CHECK_LENGTH;
    }

    /** The keeper gets {@link #body}, followed by {@link #check} of it. */
    public static final class Holder {
        private final Bytes context;
        private final int count;
        private final long[][] columns;
        private final long[] choices;
        private final Bytes body;

        public Holder(Bytes context, Bytes[][] baseKeys, int count, Randomness randomness) {
            this.context = context;
            this.count = count;
            columns = new long[Blocks.BITS][columnWords(count)];
            choices = new long[columnWords(count)];
            Encoder out = new Encoder();
            for (int group = 0; group < GROUPS; group++) {
                Bytes[] leaves = Leaves.send(context, group, baseKeys, out, randomness);
                long[] sum = group == 0 ? choices : choices.clone();
                for (int leaf = 0; leaf < Leaves.COUNT; leaf++) {
                    long[] stream = expand(leaves[leaf], count);
                    Blocks.addAll(sum, stream, 1);
                    for (int bit = 0; bit < GROUP_BITS; bit++) {
                        Blocks.addAll(columns[GROUP_BITS * group + bit], stream, (leaf >> bit) & 1);
                    }
                }
                if (group > 0) {
                    out.fixed(Blocks.bytesOf(sum));
                }
            }
            body = out.finish();
        }

        public Bytes body() {
            return body;
        }

        public Bytes check(Bytes sentBody) {
            Bytes key = checkKey(context, sentBody);
            Encoder out = new Encoder();
            for (int index = 0; index < Blocks.BITS; index++) {
                out.fixed(Aes.linearHash(key, index, columns[index]));
            }
            return out.fixed(Aes.linearHash(key, Blocks.BITS, choices)).finish();
        }

        /** One a byte. */
        public byte[] bits() {
            return Blocks.unpack(Blocks.bytesOf(choices), count);
        }

        public long[] macs() {
            return Blocks.transpose(columns, count);
        }
    }

    /** The keys. Throws {@link MalformedException} unless the holder has made the same choices in every group. */
    public static long[] keep(Bytes context, Bytes[] baseKeys, Bytes delta, int count, Bytes offer) {
        byte[] chosen = Blocks.unpack(delta, Blocks.BITS);
        int words = columnWords(count);
        long[][] columns = new long[Blocks.BITS][words];
        Decoder in = new Decoder(offer);
        for (int group = 0; group < GROUPS; group++) {
            Bytes[] leaves = Leaves.receive(context, group, baseKeys, chosen, in);
            long[] correction = group == 0 ? new long[words] : Blocks.wordsOf(in.fixed(Long.BYTES * words));
            for (int leaf = 0; leaf < Leaves.COUNT; leaf++) {
                long[] stream = expand(leaves[leaf], count);
                for (int bit = 0, index = GROUP_BITS * group; bit < GROUP_BITS; bit++, index++) {
                    Blocks.addAll(columns[index], stream, chosen[index] ^ ((leaf >> bit) & 1));
                }
            }
            for (int index = GROUP_BITS * group; index < GROUP_BITS * (group + 1); index++) {
                Blocks.addAll(columns[index], correction, chosen[index]);
            }
        }
        Bytes hashes = in.fixed(CHECK_LENGTH - Blocks.BYTES);
        Bytes key = checkKey(context, offer.slice(0, offer.length() - CHECK_LENGTH));
        long[] ofChoices =
                Blocks.wordsOf(Blocks.xor(in.fixed(Blocks.BYTES), Aes.linearHash(key, Blocks.BITS, new long[words])));
        in.end();
        long[] expected = new long[2 * Blocks.BITS];
        for (int index = 0; index < Blocks.BITS; index++) {
            Blocks.copy(expected, index, Blocks.wordsOf(Aes.linearHash(key, index, columns[index])), 0);
            Blocks.add(expected, index, ofChoices, 0, chosen[index]);
        }
        MalformedException.unless(Blocks.bytesOf(expected).equals(hashes), "the transfers' choices are inconsistent");
        return Blocks.transpose(columns, count);
    }

    /** With a last block that is never used, and hides the choices in their hash. */
    private static int columnWords(int count) {
        return 2 * ((count + Blocks.BITS - 1) / Blocks.BITS + 1);
    }

    private static long[] expand(Bytes key, int count) {
        return Blocks.wordsOf(Aes.stream(key, Long.BYTES * columnWords(count)));
    }

    private static Bytes checkKey(Bytes context, Bytes body) {
        return Bytes.digest("cloakroom/v1/ot/check", context, body.sha256());
    }
}
