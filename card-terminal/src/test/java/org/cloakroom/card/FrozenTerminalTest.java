package org.cloakroom.card;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.card.testing.ReleasedCard;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's terminal folder and cards, with no sync, on the day that they were made. See frozen/README.md. */
class FrozenTerminalTest {
    private static final Path FROZEN = Path.of(System.getProperty("cloakroom.root"), "frozen");

    static List<Path> releases() throws IOException {
        return entriesOf(FROZEN).stream().filter(Files::isDirectory).toList();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void anUpgradedTerminalAnswersAsItDid(Path release, @TempDir Path folder) throws Exception {
        Path cards = release.resolve("cards");
        for (Path file : entriesOf(cards.resolve("terminal"))) {
            // Git keeps no permissions, and a terminal refuses a key that all can read.
            Path copy = Files.createTempFile(folder, null, null);
            Files.move(Files.write(copy, Files.readAllBytes(file)), folder.resolve(file.getFileName()));
        }
        Instant then = Instant.parse(new ObjectMapper()
                .readTree(cards.resolve("expected.json").toFile())
                .required("madeAt")
                .asText());
        AttributeTerminal terminal = AttributeTerminal.open(folder).withClock(Clock.fixed(then, ZoneOffset.UTC));
        ReleasedCard kept = ReleasedCard.load(cards.resolve("applet.jar"), cards.resolve("kept.card"));
        ReleasedCard lost = ReleasedCard.load(cards.resolve("applet.jar"), cards.resolve("lost.card"));

        assertThat(terminal.askFor(List.of("first-class")).check(kept)).isEqualTo(Tap.ADMITTED);
        assertThat(terminal.askFor(List.of("staff")).check(kept)).isEqualTo(Tap.NOT_HELD);
        assertThat(terminal.askFor(List.of("first-class")).check(lost)).isEqualTo(Tap.REVOKED);
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
