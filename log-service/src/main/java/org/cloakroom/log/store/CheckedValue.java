package org.cloakroom.log.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.cloakroom.core.encoding.Bytes;

/**
 * A value as the file store gets it, under a checksum that also covers its key.
 *
 * @param number the file store's count of writes, by which it picks a key's newest value and which it does not protect
 */
record CheckedValue(long number, Bytes content) {
    private static final int OVERHEAD = Integer.BYTES + Long.BYTES;

    /** Empty if the key or the value is damaged. */
    static Optional<CheckedValue> decode(byte[] key, byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        if (stored.length < OVERHEAD || in.getInt() != checksum(key, stored)) {
            return Optional.empty();
        }
        return Optional.of(
                new CheckedValue(in.getLong(), Bytes.of(Arrays.copyOfRange(stored, OVERHEAD, stored.length))));
    }

    byte[] encode(byte[] key) {
        ByteBuffer out = ByteBuffer.allocate(OVERHEAD + content.length())
                .putInt(0)
                .putLong(number)
                .put(content.toArray());
        return out.putInt(0, checksum(key, out.array())).array();
    }

    private static int checksum(byte[] key, byte[] stored) {
        CRC32C checksum = new CRC32C();
        checksum.update(key);
        checksum.update(stored, Integer.BYTES, stored.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
