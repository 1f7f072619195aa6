package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.cloakroom.cli.io.Outbox;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Fingerprint;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What approving and declining share. */
abstract class DecisionCommand extends FolderCommand {
    static final String LOG_NAME = "decisions.log";

    @Mixin
    Outbox outbox = new Outbox();

    @Parameters(paramLabel = "FILE", description = Matter.FILE_HELP)
    Path file = Path.of("");

    abstract Signed decide(Matter matter, Vault vault, PrintWriter out) throws IOException, InterruptedException;

    abstract String outcome();

    @Override
    final void run(PrintWriter out) throws IOException, InterruptedException {
        Matter matter = Matter.read(file);
        Vault vault = unlock();
        Seat seat = vault.seat();
        Signed decision = decide(matter, vault, out);
        Files.writeString(
                folder.resolve(LOG_NAME),
                String.join(
                                " ",
                                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                                outcome(),
                                Fingerprint.of(decision.subject()),
                                matter.summary())
                        + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        matter.sayWhereToSend(outcome(), outbox.write(decision, seat.member()), seat, out);
    }
}
