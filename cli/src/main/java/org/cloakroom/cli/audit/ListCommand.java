package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import org.cloakroom.cli.audit.source.Excerpt;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.source.Tree;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Opened;
import org.cloakroom.cli.audit.timeline.Timeline;
import org.cloakroom.cli.audit.timeline.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "Who signed on and when, in the realm or for one user. It needs no key, and shows no site.")
final class ListCommand extends ShowingCommand {
    /** Forty pages, which take a few seconds. */
    private static final long ALWAYS_CHECKED = 20_000;

    @Mixin
    Selection selection = new Selection();

    @Option(
            names = "--check",
            description = "Check a range of the realm against the signed head even if the log has over 20,000 records."
                    + " That reads them all.")
    boolean check;

    @Override
    int run(PrintWriter out) throws IOException {
        TimeRange range = selection.range();
        Times times = selection.zone.times();
        Realm realm = new Realm(connection);
        Log log = new Log(realm);
        Optional<Subject> subject = selection.subject(realm);
        try (Timeline timeline = new Timeline(realm, log, Opened.NOTHING, times)) {
            if (subject.isPresent()) {
                addTrails(subject.get(), range, log, timeline);
            } else {
                Tree tree = log.realmsTree();
                boolean checks =
                        check || range.equals(TimeRange.ALL) || tree.head().size() <= ALWAYS_CHECKED;
                timeline.add(checks ? Excerpt.checked(tree, range) : Excerpt.unchecked(tree, range));
            }
            printTitle("Sign-ons", subject, range, times, out);
            return print(
                    timeline,
                    event -> event.kind().isSealed() || event.kind() == Event.Kind.UNREADABLE,
                    times,
                    subject.isEmpty(),
                    out);
        }
    }
}
