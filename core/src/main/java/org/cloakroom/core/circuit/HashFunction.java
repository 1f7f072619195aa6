package org.cloakroom.core.circuit;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.cloakroom.core.encoding.Bytes;

/** A hash function of FIPS 180-4, as gates. The order of its AND gates is part of the formats that use it. */
public interface HashFunction {
    int blockBytes();

    /** As long as the hash. */
    int[] initialState();

    int[] compress(CircuitBuilder circuit, int[] state, int[] block);

    default int[] hash(CircuitBuilder circuit, int[] message) {
        return resume(circuit, initialState(), 0, message);
    }

    /** The hash of a message whose first {@code blocks} blocks have led to {@code state}, and whose remainder is {@code rest}. */
    default int[] resume(CircuitBuilder circuit, int[] state, int blocks, int[] rest) {
        int[] padded =
                CircuitBuilder.concat(rest, CircuitBuilder.constant(padding(blocks * blockBytes() + rest.length / 8)));
        int[] next = state;
        for (int at = 0; at < padded.length; at += 8 * blockBytes()) {
            next = compress(circuit, next, Arrays.copyOfRange(padded, at, at + 8 * blockBytes()));
        }
        return next;
    }

    private Bytes padding(int messageLength) {
        int least = 1 + blockBytes() / 8;
        int length = least + Math.floorMod(-messageLength - least, blockBytes());
        return Bytes.of(ByteBuffer.allocate(length)
                .put(0, (byte) 0x80)
                .putLong(length - Long.BYTES, 8L * messageLength)
                .array());
    }
}
