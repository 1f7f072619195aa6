package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransitGateTest extends SiteFixture {
    private static final Service METRO = TestRealm.SERVICES.get(2);
    private static final Randomness RANDOMNESS = Randomness.secure();

    @BeforeEach
    void sync() throws IOException {
        new TransitGate(folder).sync(issuer.url());
    }

    @Test
    void gatesThatShareAFolderAdmitOnePassOnce() {
        Bytes pass = passAt(TestRealm.NOW);

        assertThat(IntStream.range(0, 16).parallel().mapToObj(gate -> show(pass, TestRealm.NOW)))
                .filteredOn(Admission.Pass.class::isInstance)
                .hasSize(1);
    }

    @Test
    void eachLockOutIsOnDiskWhenAPassIsAdmitted(@TempDir Path scratch) throws IOException {
        Path events = scratch.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            assertThat(show(passAt(TestRealm.NOW), TestRealm.NOW)).isInstanceOf(Admission.Pass.class);
            recording.dump(events);
        }

        try (Stream<Path> folderAndTokens = Files.walk(folder.resolve("tokens"))) {
            assertThat(RecordingFile.readAllEvents(events))
                    .extracting(event -> event.getString("path"))
                    .containsAll(folderAndTokens.map(Path::toString).toList());
        }
    }

    @Test
    void aGateForgetsTokensThatHavePassed() {
        Instant later = TestRealm.NOW.plus(Duration.ofHours(1));
        show(passAt(TestRealm.NOW), TestRealm.NOW);

        assertThat(show(passAt(later), later)).isInstanceOf(Admission.Pass.class);

        assertThat(folder.resolve("tokens").toFile().list()).hasSize(METRO.run() + 1);
    }

    @Test
    void aGateStopsWhenItsKeysRunOut() {
        assertThatThrownBy(() -> show(passAt(TestRealm.NOW), TestRealm.NOW.plus(Duration.ofDays(6))))
                .hasMessageContaining("sync it again");
    }

    private static Bytes passAt(Instant time) {
        return new TestSubscriber(StubIssuer.CREDENTIAL, METRO, 0)
                .login(Nonce.random(RANDOMNESS), METRO.epochAt(time), METRO.run() + 1, List.of(), RANDOMNESS);
    }

    private Admission show(Bytes pass, Instant now) {
        try {
            return new TransitGate(folder).admit(METRO.name(), pass, now);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
