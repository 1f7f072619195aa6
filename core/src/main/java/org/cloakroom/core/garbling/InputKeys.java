package org.cloakroom.core.garbling;

import java.util.Arrays;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.ot.Aes;
import org.cloakroom.core.ot.Blocks;

/**
 * All that the garbler keeps of a garbled circuit. The evaluator may learn one {@link #input} and one {@link #release}:
 * two labels of one wire give away Δ, and with it every secret.
 */
public final class InputKeys {
    static final int SEED_LENGTH = 32;

    private final Plan plan;
    private final long[] delta;
    private final Bytes labelSeed;
    private final long[] labels;
    private final Bytes inputMask;
    private final Bytes outputTags;

    InputKeys(Plan plan, long[] delta, Bytes labelSeed, Bytes inputMask, Bytes outputTags) {
        this.plan = plan;
        this.delta = delta;
        this.labelSeed = labelSeed;
        this.inputMask = inputMask;
        this.outputTags = outputTags;
        labels = Blocks.wordsOf(
                Aes.stream(labelSeed, Blocks.BYTES * plan.circuit().inputCount()));
    }

    public static InputKeys decode(Plan plan, Bytes encoded) {
        Decoder in = new Decoder(encoded);
        InputKeys keys = new InputKeys(
                plan,
                Blocks.wordsOf(in.fixed(Blocks.BYTES)),
                in.fixed(SEED_LENGTH),
                in.fixed(Blocks.packedLength(plan.sharedInputs())),
                in.fixed(Long.BYTES * plan.circuit().outputCount()));
        in.end();
        return keys;
    }

    public Bytes encode() {
        return new Encoder()
                .fixed(Blocks.bytesOf(delta))
                .fixed(labelSeed)
                .fixed(inputMask)
                .fixed(outputTags)
                .finish();
    }

    /** The shared inputs' masked bits and their labels. {@code masked} is the evaluator's share plus its part of the masks. */
    public Bytes input(Bytes masked, Bytes share) {
        Bytes bits = Blocks.xor(Blocks.xor(inputMask, masked), share);
        return new Encoder()
                .fixed(bits)
                .fixed(labelsOf(0, plan.sharedInputs(), bits))
                .finish();
    }

    /** The public inputs' labels, and the tags that take the masks off the outputs. */
    public Bytes release(Bytes publicInput) {
        return new Encoder()
                .fixed(labelsOf(plan.sharedInputs(), plan.publicInputs(), publicInput))
                .fixed(outputTags)
                .finish();
    }

    /** For the masked bit 0. */
    long[] labels() {
        return labels;
    }

    private Bytes labelsOf(int from, int count, Bytes packed) {
        byte[] bits = Blocks.unpack(packed, count);
        long[] chosen = Arrays.copyOfRange(labels, 2 * from, 2 * (from + count));
        for (int i = 0; i < count; i++) {
            Blocks.add(chosen, i, delta, 0, bits[i]);
        }
        return Blocks.bytesOf(chosen);
    }

    @Override
    public String toString() {
        return "InputKeys[redacted]";
    }
}
