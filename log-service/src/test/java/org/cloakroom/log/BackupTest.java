package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.TestLog.BANK;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.Normalizer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.log.backup.Backup;
import org.cloakroom.log.backup.Restore;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.store.StoreUnavailableException;
import org.cloakroom.log.store.TestCluster;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SimulatedDevice.Slot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private static final String PASSPHRASE = "correct horse battery staplé";

    @TempDir
    Path folder;

    private final TestLog log = new TestLog();
    private final TestLog restored = new TestLog();
    private final SimulatedDevice laptop = log.enrolled(2, 1);

    @Test
    void aRestoreBringsBackNoPresignatureAndTrustsNoDeviceRequestOrLogin() throws IOException {
        G1 value = laptop.addPasswords(1).get(0);
        IntStream.range(0, 40).forEach(i -> laptop.append(RANDOM.bytes(8)).ok());
        SimulatedDevice stolen = TestLog.joined(laptop);
        laptop.postFresh("/v1/deletion", Map.of()).ok();
        log.pass(TestLog.OBJECTION_PERIOD.minusSeconds(30));
        Path file = backUp();
        SimulatedDevice asBackedUp = laptop.copy();
        Slot spent = laptop.usePasskey(BANK);
        Call upload = laptop.sign("POST", "/v1/batches", laptop.deal(1));
        laptop.send(upload).ok();
        Map<String, Object> usedLogin = laptop.login();
        laptop.revokeAllBut().ok();

        log.pass(Duration.ofMinutes(1));
        restored.now.set(log.now.get());
        assertThat(restore(file, Normalizer.normalize(PASSPHRASE, Normalizer.Form.NFD))
                        .accounts())
                .isOne();
        laptop.learnFrom(asBackedUp);
        laptop.wire = restored.otherNode();
        stolen.wire = laptop.wire;

        assertThat(laptop.view().required("batches")).isEmpty();
        assertThat(laptop.view().required("deletesAt").asLong())
                .isEqualTo(restored.now.get().plus(TestLog.OBJECTION_PERIOD).getEpochSecond());
        assertThat(restored.keys("/batch/")).isEmpty();
        assertThat(laptop.post("/v1/devices/confirmation", Map.of("login", usedLogin))
                        .code())
                .isEqualTo("login-needed");
        laptop.postFresh("/v1/devices/confirmation", Map.of()).ok();
        assertThat(laptop.tryPasskey(BANK, spent)).isEqualTo("presignature");
        assertThat(laptop.send(upload).code()).isEqualTo("replay");
        assertThat(List.of(stolen.get("/v1/journal"), stolen.get("/v1/records"), stolen.sendList()))
                .extracting(Reply::code)
                .containsOnly("suspended");
        assertThat(TestLog.joined(laptop).unspent).isEmpty();
        laptop.sendList().ok();
        assertThat(laptop.usePassword(0)).isEqualTo(value);
        assertThat(laptop.kinds()).hasSize(47).containsOnlyOnce(Kind.RESTORED);
        assertThat(laptop.get("/v1/journal").json().required("changes")).hasSize(40);
    }

    @Test
    void aBackupIsSealedAndADamagedOneRestoresNothing() throws IOException {
        Path file = backUp();
        Bytes whole = Bytes.of(Files.readAllBytes(file));
        int lastFrame = 4 + 16;

        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("account/", "192.0.2.1");
        assertThatThrownBy(() -> restore(file, "another passphrase")).hasMessageContaining("passphrase is wrong");
        assertThatThrownBy(() -> restore(fileOf(whole.slice(0, whole.length() - lastFrame)), PASSPHRASE))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> restore(fileOf(Tampering.flipBit(whole, 8 * (whole.length() - 50))), PASSPHRASE))
                .hasMessage("The backup is damaged.");
        assertThatThrownBy(() -> restore(fileOf(Bytes.utf8("name,url")), PASSPHRASE))
                .hasMessageContaining("is no backup");
        assertThat(restored.keys("")).containsExactly(LogKey.KEY);
    }

    @Test
    void aRestoreOverwritesNoLogAndOneThatWasCutShortServesNothingUntilItIsDoneAgain() throws IOException {
        Path file = backUp();
        assertThatThrownBy(() -> new Restore(log.memory, log.rules, log.clock, RANDOM).from(file, () -> PASSPHRASE))
                .hasMessageContaining("not empty");
        laptop.wire = restored.otherNode();

        restored.beforeNextCommit(() -> restored.memory.setAvailable(false));
        assertThatThrownBy(() -> restore(file, PASSPHRASE)).isInstanceOf(StoreUnavailableException.class);
        restored.memory.setAvailable(true);
        assertThat(laptop.send(Call.open("GET", "/v1/log", Bytes.EMPTY)).code()).isEqualTo("unavailable");

        restore(file, PASSPHRASE);
        laptop.view();
    }

    @Test
    void aBackupNeedsALongPassphraseAndANewFile() throws IOException {
        Backup backup = new Backup(log.storage, RANDOM);
        Path taken = fileOf(Bytes.EMPTY);

        assertThatThrownBy(() -> backup.write(folder.resolve("new"), "too short"))
                .hasMessageContaining("12 characters");
        assertThatThrownBy(() -> backup.write(taken, PASSPHRASE)).hasMessageContaining("exists already");
    }

    @Test
    void scheduledBackupsKeepTheNewestAndLeaveOtherFilesAlone() throws IOException {
        Backup backup = new Backup(log.storage, RANDOM);
        for (String name : List.of("log-20291229T000000Z.backup", "log-20291230T000000Z.backup", "by-hand.backup")) {
            Files.createFile(folder.resolve(name));
        }

        backup.keepUp(folder, Duration.ofDays(1), 2, PASSPHRASE);
        log.pass(Duration.ofHours(23));
        backup.keepUp(folder, Duration.ofDays(1), 2, PASSPHRASE);

        assertThat(folder.toFile().list())
                .containsOnly("log-20291230T000000Z.backup", "log-20300101T000000Z.backup", "by-hand.backup");
    }

    @Test
    void theDraftOfAKilledBackupGoesOnceNobodyCanStillBeWritingIt() throws IOException {
        Backup backup = new Backup(log.storage, RANDOM);
        Path draft = Files.createFile(folder.resolve("draft-0123abcd-42.tmp"));
        Files.setLastModifiedTime(draft, FileTime.from(log.clock.instant()));

        backup.keepUp(folder, Duration.ofDays(1), 2, PASSPHRASE);
        assertThat(draft).exists();
        log.pass(Duration.ofMinutes(61));
        backup.keepUp(folder, Duration.ofDays(1), 2, PASSPHRASE);

        assertThat(folder.toFile().list()).containsOnly("log-20300101T000000Z.backup");
    }

    @Test
    void aRestoreFillsAClusterWhoseOtherNodesAreAskedMeanwhile() throws Exception {
        G1 value = laptop.addPasswords(1).get(0);
        Path file = backUp();
        log.pass(Duration.ofMinutes(1));
        try (TestCluster cluster = TestCluster.serving(folder)) {
            laptop.wire = log.nodeOn(cluster.node(1));

            new Restore(cluster.node(3), log.rules, log.clock, RANDOM).from(file, () -> {
                assertThat(laptop.get("/v1/account").code()).isEqualTo("unavailable");
                return PASSPHRASE;
            });
            cluster.stop(3);

            log.pass(Duration.ofMinutes(2));
            laptop.postFresh("/v1/devices/confirmation", Map.of()).ok();
            laptop.wire = log.nodeOn(cluster.node(2));
            laptop.sendList().ok();
            assertThat(laptop.usePassword(0)).isEqualTo(value);
            assertThat(laptop.view().required("batches")).isEmpty();
        }
    }

    private Path backUp() throws IOException {
        Path file = folder.resolve("log.backup");
        new Backup(log.storage, RANDOM).write(file, PASSPHRASE);
        return file;
    }

    private Path fileOf(Bytes content) throws IOException {
        return Files.write(folder.resolve("other.backup"), content.toArray());
    }

    private Restore.Restored restore(Path file, String passphrase) throws IOException {
        return new Restore(restored.storage.store(), restored.rules, restored.clock, RANDOM)
                .from(file, () -> passphrase);
    }
}
