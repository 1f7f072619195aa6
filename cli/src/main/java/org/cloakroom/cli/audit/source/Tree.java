package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/** The realm's records, or one owner's. The log gives no inclusion proofs, so a check reads up to the head. */
public final class Tree {
    private static final int PAGE = 500;

    /** Takes a record, and the tree that ends with it. */
    public interface Reader {
        void read(Leaf leaf, Frontier tree) throws IOException;
    }

    private final LogConnection connection;
    private final String path;
    private final G1 logKey;
    private final Bytes signedFor;
    private final Optional<Owner> owner;

    Tree(LogConnection connection, String path, G1 logKey, Bytes signedFor, Optional<Owner> owner) {
        this.connection = connection;
        this.path = path;
        this.logKey = logKey;
        this.signedFor = signedFor;
        this.owner = owner;
    }

    public static boolean matches(Frontier tree, Head head) {
        return tree.size() == head.size() && tree.root().equals(head.root());
    }

    public Optional<Owner> owner() {
        return owner;
    }

    /** The present one, signed by the key that the realm names. */
    public Head head() {
        Head head = Head.read(new Decoder(Bytes.fromBase64Url(
                connection.get(path + "/records?from=0&limit=1").path("head").asText())));
        if (!head.isSignedBy(logKey, signedFor)) {
            throw new Breach(
                    Breach.Kind.REWRITTEN,
                    "The log's head is not signed for these records by the key that the realm names.");
        }
        return head;
    }

    /** Reads from the end of {@code start} up to the head, or until the log has no more. The caller compares the result with the head. */
    public Frontier read(Frontier start, Head head, Reader reader) throws IOException {
        Frontier tree = start;
        for (List<Leaf> page = page(tree.size(), head); !page.isEmpty(); page = page(tree.size(), head)) {
            for (Leaf leaf : page) {
                tree = tree.plus(leaf.time().getEpochSecond(), leaf.digest());
                reader.read(leaf, tree);
            }
        }
        return tree;
    }

    /** On the log's word. */
    long positionAt(Instant time) {
        return Math.max(
                0,
                connection
                        .get(path + "/position?time=" + time.getEpochSecond())
                        .path("position")
                        .asLong());
    }

    /** Records that have arrived since the head was signed are left for next time. */
    List<Leaf> page(long from, Head head) {
        long limit = Math.min(PAGE, head.size() - from);
        List<Leaf> page = new ArrayList<>();
        if (limit > 0) {
            JsonNode records = connection
                    .get(path + "/records?from=" + from + "&limit=" + limit)
                    .path("records");
            for (int i = 0; i < Math.min(limit, records.size()); i++) {
                page.add(Leaf.of(from + i, records.path(i)));
            }
        }
        return page;
    }
}
