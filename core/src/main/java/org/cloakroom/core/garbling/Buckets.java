package org.cloakroom.core.garbling;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.ot.Aes;

/** Wang, Ranellucci and Katz's bucketing. A gate takes several leaky triples at random, and is safe if one of them has not leaked. */
public final class Buckets {
    public static final int NONCE_LENGTH = 32;

    private final LeakyTriples triples;
    private final Masks masks;
    private final int[] order;
    private final int gates;
    private final int size;

    public Buckets(LeakyTriples triples, Masks masks, Bytes evaluatorNonce, Bytes garblerNonce) {
        this.triples = triples;
        this.masks = masks;
        gates = masks.left().count();
        size = triples.count / gates;
        Bytes seed = Bytes.digest("cloakroom/v1/garbling/buckets", evaluatorNonce, garblerNonce);
        ByteBuffer draws =
                ByteBuffer.wrap(Aes.stream(seed, Integer.BYTES * triples.count)).order(ByteOrder.LITTLE_ENDIAN);
        order = new int[triples.count];
        for (int i = 0; i < order.length; i++) {
            int other = Integer.remainderUnsigned(draws.getInt(), i + 1);
            order[i] = order[other];
            order[other] = i;
        }
    }

    /** Binds the evaluator to its digest of the triples, and to its nonce, before it sees the garbler's. */
    public static Bytes commitmentTo(Bytes session, Bytes triplesDigest, Bytes nonce) {
        return Bytes.digest("cloakroom/v1/garbling/commitment", session, triplesDigest, nonce);
    }

    /** For each gate: each of its y plus the right mask, then the sum of its x plus the left mask. */
    public Shares toOpen() {
        Shares toOpen = new Shares(order.length + gates);
        for (int gate = 0, at = 0; gate < gates; gate++, at++) {
            int last = at + size;
            toOpen.copy(last, masks.left(), gate);
            for (; at < last; at++) {
                toOpen.copy(at, triples.secrets, triples.y + order[at - gate]);
                toOpen.add(at, masks.right(), gate, 1);
                toOpen.add(last, triples.secrets, triples.x + order[at - gate], 1);
            }
        }
        return toOpen;
    }

    /** For each gate, the product of its operands' masks plus its result's mask. */
    public Shares offsets(byte[] opened) {
        Shares offsets = new Shares(gates);
        for (int gate = 0, at = 0; gate < gates; gate++, at++) {
            offsets.copy(gate, masks.result(), gate);
            for (int last = at + size; at < last; at++) {
                offsets.add(gate, triples.secrets, triples.z + order[at - gate], 1);
                offsets.add(gate, triples.secrets, triples.x + order[at - gate], opened[at]);
            }
            offsets.add(gate, masks.right(), gate, opened[at]);
        }
        return offsets;
    }
}
