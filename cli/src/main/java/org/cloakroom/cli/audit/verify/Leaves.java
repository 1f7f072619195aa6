package org.cloakroom.cli.audit.verify;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** The time and the hash of every record, in a file. A head shows that the log has changed; these show where and how. */
final class Leaves implements Closeable {
    private static final int LENGTH = Long.BYTES + Leaf.DIGEST_LENGTH;

    record Entry(Instant time, Bytes digest) {
        static Entry of(Leaf leaf) {
            return new Entry(leaf.time(), leaf.digest());
        }

        void writeTo(OutputStream out) throws IOException {
            out.write(new Encoder()
                    .u64(time.getEpochSecond())
                    .fixed(digest)
                    .finish()
                    .toArray());
        }
    }

    private final RandomAccessFile file;
    private final long size;

    Leaves(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        size = file.read() == Encoder.VERSION ? (file.length() - 1) / LENGTH : 0;
    }

    static OutputStream create(Path path) throws IOException {
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(path));
        out.write(Encoder.VERSION);
        return out;
    }

    Entry at(long position) throws IOException {
        byte[] entry = new byte[LENGTH];
        file.seek(1 + position * LENGTH);
        file.readFully(entry);
        Decoder in = new Decoder(Bytes.of(entry));
        return new Entry(in.time(), in.rest());
    }

    /** The first way in which {@code later} does not continue these. */
    Optional<String> firstChangeIn(Leaves later, Times times) throws IOException {
        long position = 0;
        while (position < size && position < later.size && at(position).equals(later.at(position))) {
            position++;
        }
        if (position == size) {
            return Optional.empty();
        }
        return Optional.of("Record %d, of %s, %s."
                .formatted(position + 1, times.of(at(position).time()), fateOf(position, later, times)));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private String fateOf(long position, Leaves later, Times times) throws IOException {
        if (position == later.size) {
            return "was dropped, with all after it";
        }
        Entry now = later.at(position);
        Optional<Long> movedTo = later.find(at(position).digest(), position);
        Optional<Long> cameFrom = find(now.digest(), position);
        if (movedTo.equals(Optional.of(position))) {
            return "was changed: its time is now " + times.of(now.time());
        }
        if (movedTo.isPresent()) {
            return cameFrom.isPresent()
                    ? "was reordered: it is now record " + (movedTo.get() + 1)
                    : "has had another record inserted before it";
        }
        if (cameFrom.isPresent()) {
            return "was dropped" + (cameFrom.get() > position + 1 ? ", with those up to record " + cameFrom.get() : "");
        }
        boolean restIsKept = position + 1 < size
                && later.find(at(size - 1).digest(), position).isPresent();
        return restIsKept ? "was changed" : "was changed, or dropped before newer ones were added";
    }

    private Optional<Long> find(Bytes digest, long from) throws IOException {
        for (long position = from; position < size; position++) {
            if (at(position).digest().equals(digest)) {
                return Optional.of(position);
            }
        }
        return Optional.empty();
    }
}
