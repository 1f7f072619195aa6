package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.TestLog.BANK;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestPasswordLogin;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SimulatedDevice.Slot;
import org.junit.jupiter.api.Test;

/** No share leaves without a durable record, and no presignature serves twice. */
class LoginTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(2, 1);
    private final Slot slot = device.unspent.element();

    @Test
    void theHeadInAnAnswerEndsWithItsRecord() {
        device.addPasswords(2);
        TestPasswordLogin login = device.passwordLogin(1);

        Head head = device.send(device.passwordCall(login.request())).head();

        assertThat(head.size()).isEqualTo(2);
        assertThat(head.root())
                .isEqualTo(Head.read(new Decoder(Reply.bytes(device.view().required("head"))))
                        .root());
        assertThat(device.records().get(1).detail()).isEqualTo(login.record());
    }

    @Test
    void nothingIsAnsweredUnlessItsRecordIsWritten() {
        device.addPasswords(1);
        for (Supplier<Reply> login : List.<Supplier<Reply>>of(
                () -> device.send(device.passwordCall(device.passwordLogin(0).request())),
                () -> device.send(device.passkeyCall(device.passkeyLogin(BANK, slot), slot)),
                device::export)) {
            log.beforeNextCommit(() -> log.memory.setAvailable(false));
            assertThat(login.get().code()).isEqualTo("unavailable");
            log.memory.setAvailable(true);
        }
    }

    @Test
    void aPresignatureThatAnotherNodeSpendsMeanwhileIsRefused() {
        SimulatedDevice elsewhere = device.copy();
        elsewhere.wire = log.otherNode();
        log.beforeNextCommit(() -> elsewhere.usePasskey("news.example"));

        assertThat(device.tryPasskey(BANK, slot)).isEqualTo("presignature");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.PASSKEY_LOGIN);
    }

    @Test
    void theNextBatchDropsOneWhoseLastPresignatureIsSpent() {
        Slot skipped = device.unspent.remove();
        Bytes unused = device.refill(1);
        assertThat(device.usePasskey(BANK).batch()).isEqualTo(skipped.batch());

        Bytes next = device.refill(1);

        assertThat(device.view().required("batches"))
                .map(batch -> Reply.bytes(batch.required("id")))
                .containsExactly(unused, next);
        assertThat(device.tryPasskey(BANK, skipped)).isEqualTo("presignature");
    }

    @Test
    void aRevocationDuringTheProofStopsTheLogin() {
        device.addPasswords(1);
        SimulatedDevice phone = TestLog.joined(device);
        phone.wire = log.otherNode();
        log.beforeNextCommit(() -> phone.revokeAllBut().ok());

        assertThat(device.send(device.passwordCall(device.passwordLogin(0).request()))
                        .code())
                .isEqualTo("revoked");
    }

    /** The record would be under the old archive key, and the answer from the new share. */
    @Test
    void aNewEpochDuringTheProofStopsTheLogin() {
        device.addPasswords(1);
        SimulatedDevice phone = TestLog.joined(device);
        phone.wire = log.otherNode();

        log.beforeNextCommit(() -> phone.revokeAllBut(device).ok());
        assertThat(device.send(device.passwordCall(device.passwordLogin(0).request()))
                        .code())
                .isEqualTo("stale");
        log.beforeNextCommit(() -> phone.revokeAllBut(device).ok());
        assertThat(device.tryPasskey(BANK, slot)).isEqualTo("stale");
    }

    @Test
    void aProofServesOnlyTheDeviceAndThePresignatureThatItWasMadeFor() {
        device.addPasswords(1);
        SimulatedDevice phone = TestLog.joined(device);
        phone.sendList().ok();
        Bytes proven = device.passkeyLogin(BANK, slot).request(phone.passkeyContext(slot));
        Bytes message = Encoder.versioned()
                .u32(0)
                .fixed(slot.batch())
                .u32(slot.index())
                .fixed(proven)
                .finish();

        assertThat(phone.send(phone.passwordCall(device.passwordLogin(0).request()))
                        .code())
                .isEqualTo("invalid-proof");
        assertThat(device.post("/v1/passkeys/login", message).code()).isEqualTo("invalid-proof");
        assertThat(phone.post("/v1/passkeys/login", message).code())
                .as("another device's batch")
                .isEqualTo("presignature");
        assertThat(device.tryPasskey(BANK, new Slot(slot.batch(), 2)))
                .as("past the batch's end")
                .isEqualTo("presignature");
    }

    @Test
    void aLoginIsCheckedAgainstTheDevicesOwnListOnEveryNode() {
        G1 value = device.addPasswords(2).get(0);
        Function<Call, Reply> first = device.wire;
        device.wire = log.otherNode();
        assertThat(device.usePassword(0)).isEqualTo(value);

        device.ids.remove(1);
        assertThat(device.send(device.passwordCall(device.passwordLogin(0).request()))
                        .code())
                .isEqualTo("unknown-list");
        device.sendList().ok();
        device.wire = first;
        assertThat(device.usePassword(0)).isEqualTo(value);

        device.ids.add(device.ids.get(0));
        assertThat(device.sendList().code()).isEqualTo("malformed");
    }

    @Test
    void anExportLeavesARecord() {
        List<G1> values = device.addPasswords(3);

        Bytes evaluated = Reply.bytes(device.export().ok().json().required("evaluated"));

        assertThat(TestPasswords.readEvaluated(evaluated, device.ids, device.passwordKey))
                .isEqualTo(values);
        assertThat(device.kinds()).endsWith(Kind.EXPORT);
    }

    @Test
    void aNewBatchWaitsOutTheObjectionPeriod() {
        Slot refilled = new Slot(device.refill(1), 0);
        Bytes message = device.passkeyMessage(device.passkeyLogin(BANK, refilled), refilled);

        log.pass(TestLog.OBJECTION_PERIOD.minusSeconds(1));
        assertThat(device.post("/v1/passkeys/login", message))
                .extracting(Reply::code, Reply::retryAfter)
                .containsExactly("presignature", 1L);
        log.pass(Duration.ofSeconds(1));
        device.post("/v1/passkeys/login", message).ok();
    }

    @Test
    void anObjectionDropsABatchAndItsSharesForGood() {
        Map<String, Object> batch = device.deal(1);
        device.post("/v1/batches", batch).ok();
        assertThat(device.post("/v1/batches", batch).code()).isEqualTo("exists");

        TestLog.joined(device)
                .postFresh("/v1/objections", Map.of("batch", batch.get("id")))
                .ok();
        log.pass(TestLog.OBJECTION_PERIOD);

        assertThat(device.tryPasskey(BANK, new Slot((Bytes) batch.get("id"), 0)))
                .isEqualTo("presignature");
        assertThat(device.post("/v1/batches", batch).code()).isEqualTo("exists");
        assertThat(log.keys("/batch/")).hasSize(2);
    }

    @Test
    void aBatchHoldsWholeAndDistinctPresignatures() {
        Map<String, Object> batch = device.deal(1);
        Bytes one = (Bytes) batch.get("shares");

        assertThat(Stream.of(
                        Bytes.EMPTY,
                        one.slice(1, one.length()),
                        new Encoder().fixed(one).fixed(one).finish(),
                        Bytes.of(new byte[one.length()])))
                .extracting(shares -> device.post("/v1/batches", SimulatedDevice.with(batch, "shares", shares))
                        .code())
                .containsOnly("malformed");
    }

    @Test
    void theRatePolicyCountsEveryKindOfLoginOfEveryDevice() {
        device.addPasswords(1);
        SimulatedDevice phone = TestLog.joined(device);
        List<Object> limits = List.of(Map.of("logins", 3, "seconds", 60), Map.of("logins", 4, "seconds", 3600));
        device.send(device.sign("PUT", "/v1/policy", Map.of("login", device.login(), "limits", limits)))
                .ok();
        Supplier<Reply> login =
                () -> device.send(device.passwordCall(device.passwordLogin(0).request()));

        login.get().ok();
        phone.usePasskey(BANK);
        device.export().ok();
        assertThat(login.get()).extracting(Reply::code, Reply::retryAfter).containsExactly("rate", 60L);
        log.pass(Duration.ofMinutes(1));
        login.get().ok();
        assertThat(login.get()).extracting(Reply::code, Reply::retryAfter).containsExactly("rate", 3540L);

        device.revokeAllBut().ok();
        login.get().ok();
    }
}
