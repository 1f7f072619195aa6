package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Breach;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.audit.verify.EarlierHeads;
import org.cloakroom.cli.audit.verify.Findings;
import org.cloakroom.cli.audit.verify.Verification;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Fingerprint;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description =
                "Read the whole log, and check it against the heads that it has signed before and against each owner's trail.")
final class VerifyCommand extends AuditorCommand {
    @Mixin
    Zone zone = new Zone();

    @Option(
            names = "--heads",
            paramLabel = "FILE",
            description =
                    "Another auditor's heads.jsonl, or an export's cursor. Repeat it for several. Your own are always checked.")
    List<Path> headFiles = new ArrayList<>();

    @Option(
            names = "--retention-days",
            paramLabel = "DAYS",
            description = "How long the log must keep content (default: what it says itself, and at least 30).")
    @Nullable
    Integer retentionDays;

    @Parameters(
            paramLabel = "USER",
            description = "Also compare this user's trails if the realm's records do not mention them.")
    List<String> users = new ArrayList<>();

    @Override
    int run(PrintWriter out) throws IOException {
        Times times = zone.times();
        if (retentionDays != null && retentionDays < Log.MIN_RETENTION.toDays()) {
            throw new CommandFailure("--retention-days is at least 30.");
        }
        Realm realm = new Realm(connection);
        Log log = new Log(realm);
        Path own = folderOf(realm);
        FileChannel lock = PrivateFiles.lock(own.resolve("lock"), own);
        try (lock) {
            EarlierHeads earlier = earlierHeads(realm, Verification.headsIn(own));
            Duration retention = retentionDays == null ? log.retention() : Duration.ofDays(retentionDays);
            List<Owner> named = users.stream()
                    .flatMap(name -> realm.subject(name.strip(), false).owners().stream())
                    .toList();
            Verification.Outcome outcome = new Verification(realm, log, own, earlier, retention, times).run(named);

            out.printf("  Log            %s%n", Terminal.printable(realm.terms().log()));
            out.printf("  Records        %d%n", outcome.head().size());
            out.printf("  Hash only      %d, with a retention of %d days%n", outcome.removed(), retention.toDays());
            out.printf("  Root           %s%n", Fingerprint.of(outcome.head().root()));
            out.printf("  Earlier heads  %d%n", earlier.count());
            out.printf("  Trails         %d%n", outcome.trails());
            out.printf("  Time zone      %s%n%n", times.zoneName());
            return printVerdict(outcome.findings(), earlier, own, out);
        }
    }

    private EarlierHeads earlierHeads(Realm realm, Path own) throws IOException {
        EarlierHeads earlier = new EarlierHeads();
        if (Files.exists(own)) {
            earlier.read(own, realm);
        }
        for (Path file : headFiles) {
            earlier.read(file, realm);
        }
        return earlier;
    }

    private static int printVerdict(Findings findings, EarlierHeads earlier, Path own, PrintWriter out) {
        Optional<Breach.Kind> gravest = findings.gravest();
        if (gravest.isEmpty()) {
            out.println(
                    earlier.count() == 0
                            ? "The log is consistent in itself. With no earlier head, nothing shows whether it was rewritten before now."
                            : "The log is intact: it has only grown since each earlier head.");
            out.printf("Your heads are in %s. Give other auditors a copy.%n", Verification.headsIn(own));
            return ExitCode.OK;
        }
        out.println("The log has FAILED.");
        findings.lines().forEach(line -> out.println("  " + Terminal.printable(line)));
        if (gravest.get() == Breach.Kind.REWRITTEN && Files.exists(Verification.disputedIn(own))) {
            out.printf(
                    "Keep %s as evidence. The head that fails is in %s.%n",
                    own, Verification.disputedIn(own).getFileName());
        }
        return gravest.get().exitCode();
    }
}
