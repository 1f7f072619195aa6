package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.TestLog.BANK;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;

class DevicesTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice laptop = log.enrolled(2, 1, 1);

    @Test
    void aLoginAloneNeitherReplacesAnAccountNorJoinsIt() {
        SimulatedDevice keycloaksAdmin = laptop.sibling();
        keycloaksAdmin.recoverySecret = Scalar.random(RANDOM);

        assertThat(keycloaksAdmin
                        .postFresh("/v1/account", keycloaksAdmin.enrolment(1))
                        .code())
                .isEqualTo("enrolled");
        assertThat(keycloaksAdmin.join().code()).isEqualTo("wrong-recovery-key");
        assertThat(log.keys("/batch/")).hasSize(3);
    }

    @Test
    void eachSpareGoesToOneDevice() {
        List<SimulatedDevice> others =
                Stream.generate(() -> TestLog.joined(laptop)).limit(3).toList();

        assertThat(others).extracting(device -> device.unspent.size()).containsExactly(1, 1, 0);
        assertThat(others.get(0).unspent).doesNotContainAnyElementsOf(others.get(1).unspent);
        assertThat(others.get(0).join().code()).isEqualTo("exists");
    }

    @Test
    void aRevokedDeviceCanDoNothingEvenWithALogin() {
        laptop.addPasswords(1);
        SimulatedDevice phone = TestLog.joined(laptop);
        phone.revokeAllBut().ok();
        laptop.learnFrom(phone);

        assertThat(List.of(
                        laptop.get("/v1/account"),
                        laptop.get("/v1/journal"),
                        laptop.get("/v1/records"),
                        laptop.sendList(),
                        laptop.export(),
                        laptop.post("/v1/batches", laptop.deal(1)),
                        laptop.postFresh("/v1/devices/confirmation", Map.of()),
                        laptop.join()))
                .extracting(Reply::code)
                .containsOnly("revoked");
        assertThat(phone.records())
                .last()
                .extracting(Content::kind, Content::epoch, Content::detail)
                .containsExactly(Kind.NEW_EPOCH, 1, laptop.id());
        assertThat(log.keys("/batch/")).hasSize(2);
        assertThat(log.keys("/list/")).isEmpty();
    }

    @Test
    void aKeptDeviceGoesOnWithShiftedSharesAndTheNewArchiveKeys() {
        G1 value = laptop.addPasswords(1).get(0);
        laptop.siteKey(BANK);
        SimulatedDevice before = laptop.copy();
        SimulatedDevice phone = TestLog.joined(laptop);
        phone.revokeAllBut(laptop).ok();

        assertThat(laptop.view().has("envelope")).isTrue();
        assertThat(laptop.usePassword(0)).isNotEqualTo(value);
        laptop.usePasskey(BANK);
        before.epoch = 1;
        assertThat(before.send(before.passwordCall(before.passwordLogin(0).request()))
                        .code())
                .isEqualTo("invalid-proof");
        assertThat(before.tryPasskey(BANK, laptop.unspent.remove())).isEqualTo("invalid-proof");
    }

    @Test
    void aNewRecoveryKeyShutsOutTheOldOneAndItsSpares() {
        SimulatedDevice withOldKey = laptop.sibling();
        laptop.recoverySecret = Scalar.random(RANDOM);
        laptop.revokeAllBut().ok();

        assertThat(withOldKey.join().code()).isEqualTo("stale");
        withOldKey.learnFrom(laptop);
        assertThat(withOldKey.join().code()).isEqualTo("wrong-recovery-key");
        assertThat(TestLog.joined(laptop).unspent).isEmpty();
    }

    @Test
    void anEpochThatWouldWreckTheAccountOrChangeNothingIsRefusedWhole() {
        Map<String, Object> unknown = Map.of("device", RANDOM.bytes(16), "envelope", RANDOM.bytes(1));
        Map<String, Object> own = with(unknown, "device", laptop.id());
        Stream<Map.Entry<String, Object>> changes = Stream.of(
                Map.entry("passwordShift", Scalar.ZERO.encode()),
                Map.entry("passwordShift", Scalar.ONE.encode()),
                Map.entry("passkeyShift", Bytes.of(new byte[32])),
                Map.entry("keep", List.of()),
                Map.entry("keep", List.of(own, unknown)),
                Map.entry("keep", List.of(own, own)),
                Map.entry("sealed", Bytes.EMPTY));

        assertThat(changes)
                .extracting(change -> laptop.revokeAllBut(body -> with(body, change.getKey(), change.getValue()))
                        .code())
                .containsOnly("malformed");
        assertThat(laptop.revokeAllBut(body -> with(body, "epoch", 1)).code()).isEqualTo("stale");
        assertThat(laptop.kinds()).containsExactly(Kind.ENROLLED);
    }

    @Test
    void aThiefWhoKeepsWritingCannotPutOffTheirRevocation() {
        SimulatedDevice phone = TestLog.joined(laptop);
        Reply overtaken = phone.revokeAllBut(body -> {
            laptop.append(RANDOM.bytes(8)).ok();
            return body;
        });

        assertThat(overtaken.code()).isEqualTo("stale");
        assertThat(laptop.append(RANDOM.bytes(8)).code()).isEqualTo("rate");
        phone.revokeAllBut().ok();
    }

    @Test
    void theJournalOnlyGrowsAndOnlyInThePresentEpoch() {
        List<Bytes> changes =
                Stream.generate(() -> RANDOM.bytes(256 * 1024)).limit(4).toList();
        changes.forEach(change -> laptop.append(change).ok());
        Map<String, Object> next = Map.of("epoch", 0, "position", 4, "sealed", RANDOM.bytes(8));

        assertThat(Stream.of(with(next, "position", 3), with(next, "position", 5), with(next, "epoch", 1)))
                .extracting(body -> laptop.post("/v1/journal", body).code())
                .containsOnly("stale");
        assertThat(laptop.append(RANDOM.bytes(256 * 1024 + 1)).code()).isEqualTo("too-large");
        List<Bytes> read = new ArrayList<>();
        while (read.size() < changes.size()) {
            Reply page = laptop.get("/v1/journal?from=" + read.size()).ok();
            assertThat(page.body().length()).isBetween(1 << 18, 1 << 20);
            page.json().required("changes").forEach(change -> read.add(Reply.bytes(change.required("sealed"))));
        }
        assertThat(read).isEqualTo(changes);
    }
}
