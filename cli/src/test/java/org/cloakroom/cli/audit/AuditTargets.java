package org.cloakroom.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.AnswerChecks;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.fuzz.Target;

/** What an auditor types, and the files that their commands read back. */
public final class AuditTargets implements AutoCloseable {
    private final AuditorAtWork auditor = new AuditorAtWork() {};

    public AuditTargets() throws IOException {
        auditor.folder = Files.createTempDirectory("fuzz");
        auditor.startRealm();
        auditor.realm.signOn(auditor.ada, auditor.noon);
        auditor.realm.event(auditor.ada, auditor.noon, "LOGIN", Map.of());
    }

    public List<Target> all() throws IOException {
        Path cursor = auditor.folder.resolve("cursor");
        Object[] follow = {"--cursor", cursor, "--out", auditor.folder.resolve("feed.jsonl")};
        auditor.assertEnds(auditor.audit("verify"), 0);
        auditor.assertEnds(auditor.audit("export", follow), 0);
        String heads = Files.readString(auditor.fileNamed("heads"));
        Target.Reader<Bytes> resume = input -> {
            Files.write(cursor, input.toArray());
            run("export", follow);
        };
        return List.of(
                Target.text(
                                "TypedTime",
                                text -> TypedTime.read(
                                        "--from",
                                        text,
                                        ZoneId.of("Europe/Berlin"),
                                        Instant.parse("2030-01-01T00:00:00Z")),
                                "2027-01-15T14:30:05.5+01:00",
                                "15 Jan 2027, at 2:30 pm utc",
                                "January 15th, 2027",
                                "15.01.2027 14:30 gmt+1",
                                "yesterday",
                                "7 days ago")
                        .refusingWith(CommandFailure.class),
                Target.of(
                                "SeenHead",
                                Target.viaFile(file -> run("verify", "--heads", file)),
                                Bytes.utf8(heads),
                                Bytes.of(heads.getBytes(UTF_16)))
                        .refusingWith(),
                Target.of("Cursor", resume, Bytes.of(Files.readAllBytes(cursor)))
                        .refusingWith()
                        .reaching("EventMark"));
    }

    @Override
    public void close() {
        auditor.stopRealm();
        FileUtils.deleteQuietly(auditor.folder.toFile());
    }

    private void run(String command, Object... arguments) {
        auditor.audit(command, arguments);
        AnswerChecks.requireSentences(auditor.err);
    }
}
