package org.cloakroom.core.ot;

import java.util.Arrays;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** 128 random oblivious transfers: Masny and Rindal's endemic transfer, on G1. */
public final class BaseTransfers {
    public static final int PAIRS_LENGTH = Blocks.BITS * 2 * G1.LENGTH;

    private BaseTransfers() {}

    /** Gets two keys for each transfer, and does not learn which the receiver has. */
    public static final class Sender {
        private final Bytes context;
        private final Scalar secret;
        private final Bytes publicKey;

        public Sender(Bytes context, Randomness randomness) {
            this.context = context;
            secret = Scalar.random(randomness);
            publicKey = G1.GENERATOR.times(secret).encode();
        }

        public Bytes publicKey() {
            return publicKey;
        }

        public Bytes[][] keys(Bytes pairs) {
            Decoder in = new Decoder(pairs);
            Bytes[][] keys = new Bytes[Blocks.BITS][2];
            for (int index = 0; index < Blocks.BITS; index++) {
                Bytes[] pair = {in.fixed(G1.LENGTH), in.fixed(G1.LENGTH)};
                for (int side = 0; side < 2; side++) {
                    G1 key = G1.decode(pair[side]).plus(offset(context, index, side, pair[1 - side]));
                    keys[index][side] = keyOf(context, index, side, publicKey, pair, key.times(secret));
                }
            }
            in.end();
            return keys;
        }
    }

    /** Gets the key of each transfer that a bit of {@code choices} names. */
    public static final class Receiver {
        private final Bytes context;
        private final byte[] sides;
        private final Scalar[] secrets = new Scalar[Blocks.BITS];
        private final Bytes[][] pairs = new Bytes[Blocks.BITS][2];

        public Receiver(Bytes context, Bytes choices, Randomness randomness) {
            this.context = context;
            sides = Blocks.unpack(choices, Blocks.BITS);
            for (int index = 0; index < Blocks.BITS; index++) {
                int side = sides[index];
                secrets[index] = Scalar.random(randomness);
                Bytes other =
                        G1.hash("OT-FILLER", List.of(randomness.bytes(32))).encode();
                Bytes own = G1.GENERATOR
                        .times(secrets[index])
                        .minus(offset(context, index, side, other))
                        .encode();
                // Not by array index, because the side is a bit of Δ.
                long[] swap = new long[G1.LENGTH / Long.BYTES];
                Blocks.addAll(swap, Blocks.wordsOf(Blocks.xor(own, other)), side);
                pairs[index][0] = Blocks.xor(own, Blocks.bytesOf(swap));
                pairs[index][1] = Blocks.xor(other, Blocks.bytesOf(swap));
            }
        }

        public Bytes pairs() {
            Encoder out = new Encoder();
            Arrays.stream(pairs).flatMap(Arrays::stream).forEach(out::fixed);
            return out.finish();
        }

        public Bytes[] keys(Bytes publicKey) {
            G1 point = G1.decode(publicKey);
            Bytes[] keys = new Bytes[Blocks.BITS];
            Arrays.setAll(
                    keys,
                    index -> keyOf(context, index, sides[index], publicKey, pairs[index], point.times(secrets[index])));
            return keys;
        }
    }

    private static G1 offset(Bytes context, int index, int side, Bytes other) {
        return G1.hash("OT-OFFSET", List.of(context, place(index, side), other));
    }

    private static Bytes keyOf(Bytes context, int index, int side, Bytes publicKey, Bytes[] pair, G1 shared) {
        return Bytes.digest(
                "cloakroom/v1/ot/key", context, place(index, side), publicKey, pair[0], pair[1], shared.encode());
    }

    private static Bytes place(int index, int side) {
        return new Encoder().u8(index).u8(side).finish();
    }
}
