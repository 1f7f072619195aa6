package org.cloakroom.log.store;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.infinispan.persistence.sifs.EntryHeader;

/**
 * One file of the file store, with every byte of its whole records verified. A record is a header, a key and a value.
 * The last two each begin with a frame that repeats their length, which tells a damaged length from a write cut short.
 *
 * @param end where its whole records end, or 0 if none has a value
 * @param lastNumber that of its last whole record, or 0
 * @param tornNumber that of the record after {@code end}, if its header is whole
 */
record DataFile(Path path, long size, int end, long lastNumber, OptionalLong tornNumber) {
    private static final int HEADER_LENGTH = 27;
    private static final byte HEADER_START = 1;
    private static final int LONGEST_PART = InfinispanStore.MAX_VALUE_LENGTH + 4096;
    private static final int LONGEST_FRAME = 16;
    private static final long NEVER_EXPIRES = -1;

    /** In Protocol Buffers: the type of Infinispan's byte arrays, and the tag of the message that follows. */
    private static final byte[] WRAPPER = HexFormat.of().parseHex("9801018a01");

    private static final int BYTES_TAG = 0x0a;

    static DataFile verify(Path path) throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        int end = 0;
        long lastNumber = 0;
        while (bytes.length - end >= HEADER_LENGTH) {
            int start = end;
            Supplier<IllegalStateException> damaged = () -> damaged(path, start);
            EntryHeader header = headerAt(bytes, start).orElseThrow(damaged);
            int keyAt = start + HEADER_LENGTH;
            int valueAt = keyAt + header.keyLength();
            int keyFrame = frameAt(bytes, keyAt, header.keyLength()).orElseThrow(damaged);
            // The compactor may leave a key alone in place of a replaced value. It stands for nothing.
            if (header.valueLength() == 0) {
                end = Math.min(valueAt, bytes.length);
                continue;
            }
            int valueFrame = frameAt(bytes, valueAt, header.valueLength()).orElseThrow(damaged);
            if (header.totalLength() > bytes.length - start) {
                return new DataFile(path, bytes.length, start, lastNumber, OptionalLong.of(header.seqId()));
            }
            end += header.totalLength();
            lastNumber = CheckedValue.decode(
                            Arrays.copyOfRange(bytes, keyAt + keyFrame, valueAt),
                            Arrays.copyOfRange(bytes, valueAt + valueFrame, end))
                    .map(CheckedValue::number)
                    .filter(number -> number == header.seqId())
                    .orElseThrow(damaged);
        }
        if (end < bytes.length && bytes[end] != HEADER_START) {
            throw damaged(path, end);
        }
        return new DataFile(path, bytes.length, lastNumber == 0 ? 0 : end, lastNumber, OptionalLong.empty());
    }

    /** Writes go one at a time, so only the one after the folder's newest can have been cut short. */
    void requireWholeUpTo(long newest) {
        boolean isNewest = lastNumber == newest || end == 0;
        if (end < size && !(isNewest && tornNumber.orElse(newest + 1) == newest + 1)) {
            throw damaged(path, end);
        }
    }

    private static Optional<EntryHeader> headerAt(byte[] bytes, int start) {
        try {
            return Optional.of(new EntryHeader(ByteBuffer.wrap(bytes, start, HEADER_LENGTH)))
                    .filter(header -> header.metadataLength() == 0
                            && header.internalMetadataLength() == 0
                            && header.expiryTime() == NEVER_EXPIRES);
        } catch (IllegalStateException noHeader) {
            return Optional.empty();
        }
    }

    /** The length of the frame, if as much of it as the file has is that of a part of this length. */
    private static Optional<Integer> frameAt(byte[] bytes, int start, int partLength) {
        for (int length = 1; length <= Math.min(partLength, LONGEST_FRAME) && partLength <= LONGEST_PART; length++) {
            byte[] frame = frameOf(partLength - length);
            if (frame.length == length) {
                int present = Math.min(length, bytes.length - start);
                return present <= 0 || Arrays.equals(frame, 0, present, bytes, start, start + present)
                        ? Optional.of(length)
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static byte[] frameOf(int contentLength) {
        byte[] inner = varint(contentLength);
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        frame.writeBytes(WRAPPER);
        frame.writeBytes(varint(1 + inner.length + contentLength));
        frame.write(BYTES_TAG);
        frame.writeBytes(inner);
        return frame.toByteArray();
    }

    private static byte[] varint(int number) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
        return out.toByteArray();
    }

    private static IllegalStateException damaged(Path path, int position) {
        return new IllegalStateException(path + " is damaged at byte " + position + ".");
    }
}
