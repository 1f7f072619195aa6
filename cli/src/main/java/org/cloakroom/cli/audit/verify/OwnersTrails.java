package org.cloakroom.cli.audit.verify;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.cloakroom.cli.audit.source.Breach;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Tree;
import org.cloakroom.cli.audit.timeline.People;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/**
 * Compares what each owner is shown with the realm's records. A trail must be the owner's records of the realm, in its order and with its
 * times. Otherwise the log hides from a user what it shows an auditor, or the reverse.
 */
final class OwnersTrails {
    private record Later(Owner owner, Leaf leaf) {}

    private final Log log;
    private final People people;
    private final Times times;
    private final Findings findings;
    private final Map<Owner, LongStream.Builder> positions = new LinkedHashMap<>();
    /** In trails but not in the realm's tree as it was read, so either newer or hidden. */
    private final Map<Leaves.Entry, Later> later = new LinkedHashMap<>();
    /** A record without content does not say whose it is. */
    private Instant anonymousUntil = Instant.MIN;

    OwnersTrails(Realm realm, Log log, Times times, Findings findings) {
        this.log = log;
        this.people = new People(realm, log);
        this.times = times;
        this.findings = findings;
    }

    LongStream.Builder expect(Owner owner) {
        return positions.computeIfAbsent(owner, first -> LongStream.builder());
    }

    void noteOfRealm(Leaf leaf) {
        leaf.record()
                .ifPresentOrElse(
                        record -> expect(record.owner()).add(leaf.position()),
                        () -> anonymousUntil = Collections.max(List.of(anonymousUntil, leaf.time())));
    }

    int count() {
        return positions.size();
    }

    void compareWith(Leaves realm, Predicate<Leaf> isRemovedEarly) throws IOException {
        for (Map.Entry<Owner, LongStream.Builder> owner : positions.entrySet()) {
            Map<Leaves.Entry, Long> expected = new LinkedHashMap<>();
            for (long position : owner.getValue().build().toArray()) {
                expected.put(realm.at(position), position);
            }
            compare(owner.getKey(), expected, isRemovedEarly);
        }
    }

    void noteNewInRealm(Leaf leaf) {
        later.remove(Leaves.Entry.of(leaf));
    }

    /** Call it once the realm's tree has been read again, after the trails. */
    void reportUnmatched() {
        later.values()
                .forEach(extra -> report(
                        Breach.Kind.TRAILS_DIFFER,
                        extra.owner(),
                        "has a record of " + times.of(extra.leaf().time()) + " that the realm's lacks"));
    }

    private void compare(Owner owner, Map<Leaves.Entry, Long> expected, Predicate<Leaf> isRemovedEarly)
            throws IOException {
        Tree trail = log.trailOf(owner);
        Head head = trail.head();
        List<Long> order = new ArrayList<>();
        Frontier read = trail.read(Frontier.EMPTY, head, (leaf, tree) -> {
            Long position = expected.remove(Leaves.Entry.of(leaf));
            if (position != null) {
                order.add(position);
            } else if (leaf.record()
                    .filter(record -> !record.owner().equals(owner))
                    .isPresent()) {
                report(Breach.Kind.TRAILS_DIFFER, owner, "has somebody else's record, of " + times.of(leaf.time()));
            } else if (leaf.time().isAfter(anonymousUntil)) {
                later.put(Leaves.Entry.of(leaf), new Later(owner, leaf));
            }
            if (isRemovedEarly.test(leaf)) {
                report(
                        Breach.Kind.REMOVED_EARLY,
                        owner,
                        "has lost the content of a record of " + times.of(leaf.time()) + " too early");
            }
        });
        if (!Tree.matches(read, head)) {
            report(Breach.Kind.REWRITTEN, owner, "is not the one that the log has signed");
        }
        if (!order.equals(order.stream().sorted().toList())) {
            report(Breach.Kind.TRAILS_DIFFER, owner, "is in another order than the realm's");
        }
        expected.forEach((missing, position) -> report(
                Breach.Kind.TRAILS_DIFFER,
                owner,
                "lacks the realm's record %d, of %s".formatted(position + 1, times.of(missing.time()))));
    }

    private void report(Breach.Kind kind, Owner owner, String what) {
        findings.add(kind, () -> "The trail of %s %s.".formatted(people.labelOf(owner), what));
    }
}
