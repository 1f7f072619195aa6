package org.cloakroom.cli.audit.verify;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloakroom.cli.audit.source.Breach;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.SeenHead;
import org.cloakroom.cli.audit.source.TextFiles;
import org.cloakroom.cli.audit.source.Tree;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/** One reading of a whole log, against its present head, earlier heads, the last reading's leaves and the owners' trails. */
public final class Verification {
    private static final String HEADS = "heads.jsonl";
    private static final String DISPUTED = "disputed.jsonl";
    private static final String LEAVES = "leaves";

    /** @param removed how many records have no content */
    public record Outcome(Head head, long removed, int trails, Findings findings) {}

    private final Realm realm;
    private final Tree tree;
    private final Path folder;
    private final EarlierHeads earlier;
    private final Duration retention;
    private final Times times;
    private final Findings findings = new Findings();
    private final OwnersTrails trails;
    private Instant lastTime = Instant.MIN;
    private long removed;

    /** @param folder keeps what this verification leaves for the next */
    public Verification(Realm realm, Log log, Path folder, EarlierHeads earlier, Duration retention, Times times) {
        this.realm = realm;
        this.tree = log.realmsTree();
        this.folder = folder;
        this.earlier = earlier;
        this.retention = retention;
        this.times = times;
        trails = new OwnersTrails(realm, log, times, findings);
    }

    public static Path headsIn(Path folder) {
        return folder.resolve(HEADS);
    }

    public static Path disputedIn(Path folder) {
        return folder.resolve(DISPUTED);
    }

    /** @param named owners to compare even if the realm's tree has no record of theirs */
    public Outcome run(List<Owner> named) throws IOException {
        named.forEach(trails::expect);
        Path draft = folder.resolve(LEAVES + ".tmp");
        try {
            Head head = tree.head();
            Frontier read = readRealm(head, draft);
            boolean continues = !findings.has(Breach.Kind.REWRITTEN);
            remember(head, continues ? headsIn(folder) : disputedIn(folder));
            try (Leaves present = new Leaves(draft)) {
                if (!continues) {
                    pinDown(present);
                }
                trails.compareWith(present, this::isRemovedEarly);
            }
            readNewer(read, continues);
            if (continues) {
                Files.move(draft, folder.resolve(LEAVES), StandardCopyOption.ATOMIC_MOVE);
            }
            return new Outcome(head, removed, trails.count(), findings);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Frontier readRealm(Head head, Path draft) throws IOException {
        Frontier read;
        try (OutputStream leaves = Leaves.create(draft)) {
            read = tree.read(Frontier.EMPTY, head, (leaf, upToLeaf) -> {
                Leaves.Entry.of(leaf).writeTo(leaves);
                earlier.compare(upToLeaf);
                trails.noteOfRealm(leaf);
                check(leaf);
            });
        }
        if (!Tree.matches(read, head)) {
            findings.add(
                    Breach.Kind.REWRITTEN,
                    () -> "The %d records that the log serves are not the %d for which it signs now."
                            .formatted(read.size(), head.size()));
        }
        earlier.report(read.size(), times, findings);
        return read;
    }

    private void check(Leaf leaf) {
        // Otherwise a log could date a record back, and remove it as old.
        if (leaf.time().isBefore(lastTime)) {
            findings.add(
                    Breach.Kind.REWRITTEN,
                    () -> "Record %d, of %s, is dated before the one that it follows."
                            .formatted(leaf.number(), times.of(leaf.time())));
        }
        lastTime = leaf.time();
        removed += leaf.content().isEmpty() ? 1 : 0;
        if (isRemovedEarly(leaf)) {
            findings.add(
                    Breach.Kind.REMOVED_EARLY,
                    () -> "Record %d, of %s, has lost its content before %d days were over."
                            .formatted(leaf.number(), times.of(leaf.time()), retention.toDays()));
        }
    }

    private boolean isRemovedEarly(Leaf leaf) {
        return leaf.content().isEmpty() && leaf.isYoungerThan(retention, Instant.now());
    }

    private void pinDown(Leaves present) throws IOException {
        if (Files.exists(folder.resolve(LEAVES))) {
            try (Leaves last = new Leaves(folder.resolve(LEAVES))) {
                last.firstChangeIn(present, times)
                        .ifPresent(change -> findings.addFirst(Breach.Kind.REWRITTEN, change));
            }
        }
    }

    /** Sign-ons go on meanwhile, so trails may be ahead of the tree that was read. */
    private void readNewer(Frontier read, boolean wasSound) throws IOException {
        Head head = tree.head();
        Frontier all = tree.read(read, head, (leaf, upToLeaf) -> trails.noteNewInRealm(leaf));
        if (wasSound && !Tree.matches(all, head)) {
            findings.add(Breach.Kind.REWRITTEN, () -> "The log changed its records while they were being verified.");
            remember(head, disputedIn(folder));
        }
        trails.reportUnmatched();
    }

    /** An unchanged log adds no line. */
    private void remember(Head head, Path file) throws IOException {
        String before = Files.exists(file) ? TextFiles.read(file).strip() + "\n" : "";
        boolean isKnown = before.lines()
                .filter(line -> !line.isBlank())
                .map(line -> Head.read(new Decoder(SeenHead.parse(line).bytes("head"))))
                .anyMatch(kept -> kept.size() == head.size() && kept.root().equals(head.root()));
        if (!isKnown) {
            PrivateFiles.replace(file, Bytes.utf8(before + new SeenHead(head, Instant.now()).toJson(realm) + "\n"));
        }
    }
}
