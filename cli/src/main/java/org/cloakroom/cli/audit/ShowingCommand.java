package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.Predicate;
import org.cloakroom.cli.audit.export.Format;
import org.cloakroom.cli.audit.export.JsonLines;
import org.cloakroom.cli.audit.export.Table;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Timeline;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;
import picocli.CommandLine.Option;

/** A command that prints events, for people or for programs. */
abstract class ShowingCommand extends AuditorCommand {
    @Option(names = "--json", description = "Print one JSON object to a line. Notes then go to standard error.")
    boolean json;

    final PrintWriter notes(PrintWriter out) {
        return json ? err() : out;
    }

    final void printTitle(String what, Optional<Subject> subject, TimeRange range, Times times, PrintWriter out) {
        String whose = subject.map(one -> one.person().label()).orElse("the realm " + connection.realm());
        notes(out)
                .printf(
                        "%s of %s, %s. Time zone: %s.%n%n",
                        what, Terminal.printable(whose), times.of(range), times.zoneName());
    }

    final int print(Timeline timeline, Predicate<Event> shown, Times times, boolean withUsers, PrintWriter out)
            throws IOException {
        Format format = json ? JsonLines.plain(times) : new Table(times, withUsers);
        while (timeline.hasMore()) {
            out.print(format.of(timeline.nextBatch().stream().filter(shown).toList()));
        }
        out.print(format.end(timeline.assurance(), timeline.gaps()));
        out.flush();
        return conclude(timeline, notes(out));
    }
}
