package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.cli.Cloakroom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An auditor's service account at the command line, with a fake realm that has two users. */
abstract class AuditorAtWork {
    /** Noon in UTC, three days ago. */
    final Instant noon = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofHours(60));

    @TempDir
    Path folder;

    FakeRealm realm;
    FakeLog log;
    FakeRealm.User ada;
    FakeRealm.User bob;
    String out;
    String err;

    @BeforeEach
    void startRealm() throws IOException {
        realm = new FakeRealm();
        log = realm.log;
        ada = realm.addUser("ada");
        bob = realm.addUser("bob");
    }

    @AfterEach
    void stopRealm() {
        realm.close();
    }

    int audit(String command, Object... arguments) {
        return auditFrom("auditor", command, arguments);
    }

    int auditFrom(String home, String command, Object... arguments) {
        return run(Stream.concat(
                        Stream.of(
                                "audit",
                                command,
                                "--server=" + realm.url(),
                                "--realm=test",
                                "--client=siem",
                                "--zone=UTC",
                                "--dir=" + folder.resolve(home)),
                        Stream.of(arguments))
                .toArray());
    }

    int run(Object... arguments) {
        StringWriter output = new StringWriter();
        StringWriter errors = new StringWriter();
        int status = Cloakroom.commandLine()
                .setOut(new PrintWriter(output, true))
                .setErr(new PrintWriter(errors, true))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        out = output.toString();
        err = errors.toString();
        return status;
    }

    void assertEnds(int status, int expected, String... saying) {
        assertThat(status).as(out + err).isEqualTo(expected);
        Stream.of(saying).forEach(words -> assertThat(out + err).contains(words));
    }

    Path fileNamed(String start) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith(start))
                    .findFirst()
                    .orElseThrow();
        }
    }

    static List<JsonNode> objectsIn(String lines) throws IOException {
        return FakeRealm.JSON
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(lines)
                .readAll();
    }

    static List<String> column(String lines, String pointer) throws IOException {
        return objectsIn(lines).stream()
                .map(object -> object.at(pointer).asText())
                .toList();
    }
}
