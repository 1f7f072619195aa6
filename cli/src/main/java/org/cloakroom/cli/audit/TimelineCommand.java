package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import org.cloakroom.cli.audit.source.Events;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Timeline;
import org.cloakroom.cli.audit.timeline.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "timeline",
        description =
                "One user's sign-ons, passwords, openings and events at Keycloak, with the sites that you have opened.")
final class TimelineCommand extends ShowingCommand {
    @Mixin
    Selection selection = new Selection();

    @Override
    int run(PrintWriter out) throws IOException {
        selection.requireUser();
        TimeRange range = selection.range();
        Times times = selection.zone.times();
        Realm realm = new Realm(connection);
        Log log = new Log(realm);
        Subject subject = selection.subject(realm).orElseThrow();
        try (Timeline timeline = new Timeline(realm, log, openings(realm).of(subject.person()), times)) {
            addTrails(subject, range, log, timeline);
            timeline.add(new Events(realm, Optional.of(subject.person().id()), range));
            printTitle("Timeline", Optional.of(subject), range, times, out);
            return print(timeline, event -> true, times, false, out);
        }
    }
}
