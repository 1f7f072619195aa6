package org.cloakroom.core.garbling;

import java.util.Arrays;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.garbling.BlockHash.Use;
import org.cloakroom.core.ot.Blocks;

/** Garbles the AND gates: two rows for the result's label, as half gates do, and three for a tag on its masked bit. */
final class Tables {
    private final BlockHash hash;
    private final long[] delta;
    // The label of the masked bit 0, by register.
    private final long[] labels;
    private final long[] labelRows;
    private final long[] tagRows;
    private final long[] result = new long[2];
    private final long[] block = new long[2];

    private Tables(Circuit circuit, BlockHash hash, long[] delta, long[] inputLabels) {
        this.hash = hash;
        this.delta = delta;
        labels = new long[2 * circuit.registerCount()];
        // The evaluator holds the label 0 for both constants.
        Blocks.copy(labels, Circuit.TRUE, delta, 0);
        System.arraycopy(inputLabels, 0, labels, 2 * Circuit.FIRST_INPUT, inputLabels.length);
        labelRows = new long[2 * 2 * circuit.andCount()];
        tagRows = new long[2 * 3 * circuit.andCount()];
    }

    static Bytes garble(
            Circuit circuit, BlockHash hash, long[] delta, long[] inputLabels, Masks masks, Shares offsets) {
        Tables tables = new Tables(circuit, hash, delta, inputLabels);
        for (int gate = 0, and = 0; gate < circuit.gateCount(); gate++) {
            Arrays.fill(tables.result, 0);
            if (circuit.isAnd(gate)) {
                tables.and(and++, circuit.left(gate), circuit.right(gate), masks, offsets);
            } else {
                Blocks.add(tables.result, 0, tables.labels, circuit.left(gate));
                Blocks.add(tables.result, 0, tables.labels, circuit.right(gate));
            }
            Blocks.copy(tables.labels, circuit.target(gate), tables.result, 0);
        }
        return new Encoder()
                .fixed(Blocks.bytesOf(tables.labelRows))
                .fixed(tagsOf(tables.tagRows))
                .finish();
    }

    /** A tag is the upper half of a block. */
    static Bytes tagsOf(long[] blocks) {
        long[] tags = new long[blocks.length / 2];
        Arrays.setAll(tags, i -> blocks[2 * i + 1]);
        return Blocks.bytesOf(tags);
    }

    private void and(int gate, int left, int right, Masks masks, Shares offsets) {
        half(labelRows, 2 * gate, left, gate, Use.LEFT_LABEL, result, 0);
        half(labelRows, 2 * gate + 1, right, gate, Use.RIGHT_LABEL, result, 0);
        masks.right().addTimesDelta(labelRows, 2 * gate, gate, delta);
        masks.left().addTimesDelta(labelRows, 2 * gate + 1, gate, delta);
        Blocks.add(labelRows, 2 * gate + 1, labels, left);
        offsets.addTimesDelta(result, 0, gate, delta);

        half(tagRows, 3 * gate, left, gate, Use.LEFT_TAG, tagRows, 3 * gate + 2);
        half(tagRows, 3 * gate + 1, right, gate, Use.RIGHT_TAG, tagRows, 3 * gate + 2);
        Blocks.add(tagRows, 3 * gate, masks.right().macs, gate);
        Blocks.add(tagRows, 3 * gate + 1, masks.left().macs, gate);
        Blocks.add(tagRows, 3 * gate + 2, offsets.macs, gate);
    }

    /** Starts a row with the hashes of both of an operand's labels, and adds that of its label for 0 to a sum. */
    private void half(long[] rows, int row, int operand, int gate, Use use, long[] sum, int to) {
        hash.add(rows, row, labels, operand, gate, use);
        Blocks.add(sum, to, rows, row);
        Blocks.copy(block, 0, labels, operand);
        Blocks.add(block, 0, delta, 0);
        hash.add(rows, row, block, 0, gate, use);
    }
}
