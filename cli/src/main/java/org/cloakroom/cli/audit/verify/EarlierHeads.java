package org.cloakroom.cli.audit.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Breach;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.SeenHead;
import org.cloakroom.cli.audit.source.TextFiles;
import org.cloakroom.cli.audit.source.Tree;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/** Signed heads from files, each of which must be the root of the log's first so many records. */
public final class EarlierHeads {
    private record Earlier(SeenHead seen, Path file) {}

    private final NavigableMap<Long, List<Earlier>> bySize = new TreeMap<>();
    private final Set<Bytes> roots = new HashSet<>();
    private final List<Earlier> broken = new ArrayList<>();
    private long intactUpTo;

    /** A head that the log has not signed is refused, and not held against the log. */
    public void read(Path file, Realm realm) throws IOException {
        List<String> lines = TextFiles.read(file).lines().toList();
        if (lines.stream().allMatch(String::isBlank)) {
            throw new CommandFailure(Terminal.printable(file + " holds no head."));
        }
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    add(new Earlier(SeenHead.fromJson(SeenHead.parse(lines.get(i)), realm), file));
                }
            } catch (MalformedException e) {
                throw new CommandFailure(Terminal.printable("%s, line %d: %s.".formatted(file, i + 1, e.getMessage())));
            }
        }
    }

    public int count() {
        return roots.size();
    }

    /** Takes each of the log's trees, from the smallest. */
    void compare(Frontier tree) {
        for (Earlier earlier : bySize.getOrDefault(tree.size(), List.of())) {
            if (!Tree.matches(tree, earlier.seen().head())) {
                broken.add(earlier);
            } else if (broken.isEmpty()) {
                intactUpTo = tree.size();
            }
        }
    }

    /** @param size of the last tree */
    void report(long size, Times times, Findings findings) {
        bySize.tailMap(size, false).values().forEach(broken::addAll);
        for (Earlier earlier : broken) {
            long signed = earlier.seen().head().size();
            findings.add(
                    Breach.Kind.REWRITTEN,
                    () -> "The log contradicts the head seen on %s (%s): %s."
                            .formatted(
                                    times.of(earlier.seen().seen()),
                                    earlier.file(),
                                    signed > size
                                            ? "it signed for %d records, and now has %d, so some were dropped"
                                                    .formatted(signed, size)
                                            : "among records %d to %d, one was dropped, changed or reordered"
                                                    .formatted(Math.min(intactUpTo + 1, signed), signed)));
        }
    }

    private void add(Earlier earlier) {
        Head head = earlier.seen().head();
        if (roots.add(Bytes.frame(List.of(Bytes.u64(head.size()), head.root())))) {
            bySize.computeIfAbsent(head.size(), size -> new ArrayList<>()).add(earlier);
        }
    }
}
