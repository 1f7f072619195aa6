package org.cloakroom.cli.audit;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Excerpt;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.opening.TrailRequest;

/** Those of a user's records that a request can name, and a count of those in its range that it cannot. */
final class SealedRecords {
    private final Set<TrailRequest.Entry> entries = new LinkedHashSet<>();
    private long removed;
    private long forUserOnly;
    private long datedOutside;

    private SealedRecords() {}

    static SealedRecords of(Subject subject, TimeRange range, Log log) throws IOException {
        SealedRecords found = new SealedRecords();
        for (Owner owner : subject.owners()) {
            try (Excerpt trail = Excerpt.checked(log.trailOf(owner), range.widenedBy(RequestCommand.CLOCKS_APART))) {
                while (trail.peek().isPresent()) {
                    found.add(trail.take(), range);
                }
            }
        }
        return found;
    }

    /** Before a warrant is asked for, so that the user is not told of a request that cannot be made. */
    void requireSome(String whose) {
        if (entries.isEmpty()) {
            throw new CommandFailure(Terminal.printable(
                    ("There is nothing to open for " + whose + ". " + String.join(" ", leftOut(List.of()))).strip()));
        }
    }

    List<TrailRequest.Entry> coveredBy(Warrant warrant) {
        List<TrailRequest.Entry> covered = entries.stream()
                .filter(entry -> warrant.covers(entry.owner(), entry.sealed()))
                .toList();
        MalformedException.unless(!covered.isEmpty(), "the warrant covers none of the records that the log has served");
        return covered;
    }

    List<String> leftOut(List<TrailRequest.Entry> covered) {
        return Stream.of(
                        Map.entry("the log no longer has their content", removed),
                        Map.entry("the realm had no auditors when they were made", forUserOnly),
                        Map.entry(
                                "their device's clock put them just outside the range; widen it by five minutes",
                                datedOutside),
                        Map.entry("the warrant does not cover them", (long) entries.size() - covered.size()))
                .filter(why -> why.getValue() > 0)
                .map(why -> "Records left out because %s: %d.".formatted(why.getKey(), why.getValue()))
                .toList();
    }

    private void add(Leaf leaf, TimeRange range) {
        int inRange = range.contains(leaf.time()) ? 1 : 0;
        Optional<TrailRecord> record = leaf.record();
        Optional<ForAuditors> sealed =
                record.flatMap(one -> one.body().forAuditors()).map(bytes -> ForAuditors.read(new Decoder(bytes)));
        if (record.isEmpty()) {
            removed += inRange;
        } else if (sealed.isEmpty()) {
            forUserOnly += record.get().body() instanceof TrailRecord.SignOn ? inRange : 0;
        } else if (!range.contains(sealed.get().at())) {
            datedOutside += inRange;
        } else if (entries.add(new TrailRequest.Entry(record.get().owner(), sealed.get()))
                && entries.size() > TrailRequest.MAX_RECORDS) {
            throw new CommandFailure(
                    "A request opens at most 2,500 records, and this range has more by %s. Make several shorter ones."
                            .formatted(sealed.get().at()));
        }
    }
}
