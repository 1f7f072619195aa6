package org.cloakroom.cli.audit;

import java.time.Instant;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Times;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A picocli mixin: whose records, and from when to when. */
final class Selection {
    @Parameters(arity = "0..1", paramLabel = "USER", description = "The username of the person to look at.")
    @Nullable
    String user;

    @Option(names = "--id", description = "USER is an id at Keycloak, and not a name.")
    boolean isId;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "As in 2027-01-15, \"2027-01-15 14:30\", \"15 Jan 2027\", yesterday or 7d.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Likewise. The day or minute that you name is included.")
    @Nullable
    String to;

    @Mixin
    Zone zone = new Zone();

    TimeRange range() {
        Instant now = Instant.now();
        Times times = zone.times();
        TimeRange range = new TimeRange(
                (from == null ? TimeRange.ALL : TypedTime.read("--from", from, times.zone(), now)).from(),
                (to == null ? TimeRange.ALL : TypedTime.read("--to", to, times.zone(), now)).to());
        if (range.from().isAfter(range.to())) {
            throw new CommandFailure("The range ends before it starts: " + times.of(range) + ".");
        }
        return range;
    }

    void requireUser() {
        if (user == null) {
            throw new CommandFailure("Name the USER to look at. (--user is your own login.)");
        }
    }

    Optional<Subject> subject(Realm realm) {
        return Optional.ofNullable(user).map(name -> realm.subject(name.strip(), isId));
    }
}
