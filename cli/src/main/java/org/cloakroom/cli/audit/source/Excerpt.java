package org.cloakroom.cli.audit.source;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/**
 * A tree's records in a range. They wait in a nameless temporary file until all have been checked against the head, so that memory
 * stays constant and nothing that fails the check is shown.
 */
public final class Excerpt implements Closeable {
    private final Tree tree;
    private final Head head;
    private final FileChannel file;
    private final DataOutputStream writing;
    private final DataInputStream reading;
    private long waiting;
    private Optional<Leaf> next = Optional.empty();
    private Optional<Frontier> passed = Optional.empty();

    private Excerpt(Tree tree, Head head) throws IOException {
        this.tree = tree;
        this.head = head;
        file = FileChannel.open(
                Files.createTempFile("cloakroom-audit", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        writing = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        reading = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
    }

    public static Excerpt checked(Tree tree, TimeRange range) throws IOException {
        return checked(tree, range, Frontier.EMPTY, Optional.empty());
    }

    /**
     * @param start what has been read before
     * @param earlier the head that it was read under, which may lie further on
     */
    public static Excerpt checked(Tree tree, TimeRange range, Frontier start, Optional<Head> earlier)
            throws IOException {
        Head head = tree.head();
        if (earlier.isPresent() && head.size() < earlier.get().size()) {
            throw rewritten("The log has lost records: it once signed for %d, and now has %d."
                    .formatted(earlier.get().size(), head.size()));
        }
        Excerpt excerpt = new Excerpt(tree, head);
        try {
            excerpt.fill(range, start, earlier);
            return excerpt.rewound();
        } catch (IOException | RuntimeException e) {
            excerpt.close();
            throw e;
        }
    }

    /** Reads the range alone, which nothing ties to the head. */
    public static Excerpt unchecked(Tree tree, TimeRange range) throws IOException {
        Excerpt excerpt = new Excerpt(tree, tree.head());
        try {
            excerpt.fillUnchecked(range);
            return excerpt.rewound();
        } catch (IOException | RuntimeException e) {
            excerpt.close();
            throw e;
        }
    }

    public Optional<Owner> owner() {
        return tree.owner();
    }

    public Head head() {
        return head;
    }

    /** The tree up to the last record taken. Empty if the records are unchecked. */
    public Optional<Frontier> passed() {
        return passed;
    }

    public Optional<Leaf> peek() {
        return next;
    }

    public Leaf take() throws IOException {
        Leaf leaf = next.orElseThrow();
        passed = passed.map(before -> before.plus(leaf.time().getEpochSecond(), leaf.digest()));
        advance();
        return leaf;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void fill(TimeRange range, Frontier start, Optional<Head> earlier) throws IOException {
        passed = Optional.of(start);
        Frontier all = tree.read(start, head, (leaf, upToLeaf) -> {
            if (earlier.isPresent()
                    && earlier.get().size() == upToLeaf.size()
                    && !Tree.matches(upToLeaf, earlier.get())) {
                throw rewritten("The log's first %d records are no longer those that it once signed."
                        .formatted(upToLeaf.size()));
            }
            if (waiting == 0 && leaf.time().isBefore(range.from())) {
                passed = Optional.of(upToLeaf);
            } else if (!leaf.time().isAfter(range.to())) {
                keep(leaf);
            }
        });
        if (!Tree.matches(all, head)) {
            throw rewritten(
                    start.size() == 0
                            ? "The log's records are not those that it has signed."
                            : "The log's head does not continue the %d records that were read before."
                                    .formatted(start.size()));
        }
    }

    private void fillUnchecked(TimeRange range) throws IOException {
        long position = tree.positionAt(range.from());
        for (List<Leaf> page = tree.page(position, head); !page.isEmpty(); page = tree.page(position, head)) {
            for (Leaf leaf : page) {
                if (leaf.time().isAfter(range.to())) {
                    return;
                }
                keep(leaf);
            }
            position += page.size();
        }
    }

    private void keep(Leaf leaf) throws IOException {
        if (owner().isPresent()
                && leaf.record()
                        .map(TrailRecord::owner)
                        .filter(other -> !other.equals(owner().get()))
                        .isPresent()) {
            throw new Breach(Breach.Kind.TRAILS_DIFFER, "The log has put somebody else's record in this user's trail.");
        }
        writing.writeLong(leaf.position());
        writing.writeLong(leaf.time().getEpochSecond());
        writing.write(leaf.digest().toArray());
        writing.writeBoolean(leaf.content().isPresent());
        writing.write(leaf.content().orElse(Bytes.EMPTY).toArray());
        waiting++;
    }

    private Excerpt rewound() throws IOException {
        writing.flush();
        file.position(0);
        advance();
        return this;
    }

    private void advance() throws IOException {
        if (waiting == 0) {
            next = Optional.empty();
            return;
        }
        waiting--;
        next = Optional.of(new Leaf(
                reading.readLong(),
                Instant.ofEpochSecond(reading.readLong()),
                Bytes.of(reading.readNBytes(Leaf.DIGEST_LENGTH)),
                reading.readBoolean()
                        ? Optional.of(Bytes.of(reading.readNBytes(TrailRecord.LENGTH)))
                        : Optional.empty()));
    }

    private static Breach rewritten(String what) {
        return new Breach(Breach.Kind.REWRITTEN, what + " Run \"cloakroom audit verify\".");
    }
}
