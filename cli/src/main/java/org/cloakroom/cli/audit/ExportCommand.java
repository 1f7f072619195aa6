package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.export.Csv;
import org.cloakroom.cli.audit.export.Cursor;
import org.cloakroom.cli.audit.export.Format;
import org.cloakroom.cli.audit.export.HtmlReport;
import org.cloakroom.cli.audit.export.Ocsf;
import org.cloakroom.cli.audit.export.Output;
import org.cloakroom.cli.audit.source.Events;
import org.cloakroom.cli.audit.source.Excerpt;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Opened;
import org.cloakroom.cli.audit.timeline.Timeline;
import org.cloakroom.cli.io.PrivateFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description =
                "Write the realm's events, or one user's, for a SIEM, a spreadsheet or a reader. Only a user's export has the"
                        + " sites that you have opened.")
final class ExportCommand extends AuditorCommand {
    private static final List<String> FORMATS = List.of("ocsf", "csv", "html");

    @Mixin
    Selection selection = new Selection();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "ocsf (JSON Lines), csv or html (default: by the ending of --out, or else ocsf).")
    @Nullable
    String format;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Replace this file, or with --cursor append to it (default: standard output).")
    @Nullable
    Path file;

    @Option(
            names = "--cursor",
            paramLabel = "FILE",
            description =
                    "Export what the realm has gained since the last run with this file. --from counts only in the first run.")
    @Nullable
    Path cursorFile;

    @Option(names = "--records-only", description = "Leave out Keycloak's events.")
    boolean recordsOnly;

    /** Called once a batch is written. */
    private interface Progress {
        void note() throws IOException;
    }

    @Override
    int run(PrintWriter out) throws IOException {
        TimeRange range = selection.range();
        String name = formatName();
        if (file != null && Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandFailure("--out must name a plain file. Leave it out to write to standard output.");
        }
        if (cursorFile == null) {
            return exportOnce(range, new Realm(connection));
        }
        if (selection.user != null || range.hasEnd() || name.equals("html")) {
            throw new CommandFailure(
                    "--cursor follows the whole realm as OCSF or CSV, so it goes with no USER, --to or html.");
        }
        if (file != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(cursorFile.toAbsolutePath().normalize())) {
            throw new CommandFailure("--out and --cursor must be two files.");
        }
        FileChannel lock = PrivateFiles.lock(Path.of(cursorFile + ".lock"), cursorFile);
        try (lock) {
            return resume(cursorFile, range, new Realm(connection));
        }
    }

    private int exportOnce(TimeRange range, Realm realm) throws IOException {
        Log log = new Log(realm);
        Optional<Subject> subject = selection.subject(realm);
        Optional<Person> person = subject.map(Subject::person);
        Opened opened = person.isPresent() ? openings(realm).of(person.get()) : Opened.NOTHING;
        try (Timeline timeline = new Timeline(realm, log, opened, selection.zone.times())) {
            if (subject.isPresent()) {
                addTrails(subject.get(), range, log, timeline);
            } else {
                timeline.add(Excerpt.checked(log.realmsTree(), range));
            }
            if (!recordsOnly) {
                timeline.add(new Events(realm, person.map(Person::id), range));
            }
            Format chosen = formatFor(realm, person, range);
            if (file == null) {
                write(timeline, chosen, Output.standard(), () -> {});
            } else {
                PrivateFiles.replace(file, draft -> {
                    try (Output output = Output.appendingTo(draft)) {
                        write(timeline, chosen, output, () -> {});
                    }
                });
            }
            return report(timeline);
        }
    }

    /** The cursor moves only after its text is on disk, so a kill repeats at most one batch, and loses none. */
    private int resume(Path saved, TimeRange firstRange, Realm realm) throws IOException {
        boolean isFirst = !Files.exists(saved);
        Cursor cursor = isFirst ? Cursor.start(firstRange.from()) : Cursor.read(saved, realm);
        TimeRange range = isFirst ? firstRange : TimeRange.ALL;
        Log log = new Log(realm);
        try (Timeline timeline = new Timeline(realm, log, Opened.NOTHING, selection.zone.times())) {
            Excerpt records = Excerpt.checked(log.realmsTree(), range, cursor.exported(), cursor.head());
            timeline.add(records);
            if (!recordsOnly) {
                timeline.add(Events.after(cursor.events(), realm));
            }
            try (Output output = file == null ? Output.standard() : Output.appendingTo(file)) {
                write(timeline, formatFor(realm, Optional.empty(), range), output, () -> {
                    output.sync();
                    new Cursor(records.passed().orElseThrow(), Optional.of(records.head()), cursor.events())
                            .save(saved, realm);
                });
            }
            return report(timeline);
        }
    }

    private static void write(Timeline timeline, Format format, Output output, Progress progress) throws IOException {
        output.write(output.isNew() ? format.start() : "");
        progress.note();
        while (timeline.hasMore()) {
            output.write(format.of(timeline.nextBatch()));
            progress.note();
        }
        output.write(format.end(timeline.assurance(), timeline.gaps()));
    }

    private int report(Timeline timeline) {
        err().printf("Events exported%s: %d.%n", file == null ? "" : " to " + file, timeline.count());
        return conclude(timeline, err());
    }

    private Format formatFor(Realm realm, Optional<Person> person, TimeRange range) {
        return switch (formatName()) {
            case "csv" -> new Csv(selection.zone.times());
            case "html" -> new HtmlReport(realm.issuer(), person, range, selection.zone.times());
            default -> Ocsf.of(realm.issuer());
        };
    }

    private String formatName() {
        if (format == null) {
            String ending = String.valueOf(file).toLowerCase(Locale.ROOT).replaceAll(".*\\.", "");
            return ending.equals("htm") ? "html" : FORMATS.contains(ending) ? ending : "ocsf";
        }
        String name = format.strip().toLowerCase(Locale.ROOT);
        if (!FORMATS.contains(name)) {
            throw new CommandFailure("--format is ocsf, csv or html.");
        }
        return name;
    }
}
