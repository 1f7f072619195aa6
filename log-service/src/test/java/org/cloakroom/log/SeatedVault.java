package org.cloakroom.log;

import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.testing.TestJointBatch;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestParcels;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.TestPasskeys.SiteKey;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SimulatedDevice.Slot;

/** A vault that deals its shares to three logs, of which any two suffice. It keeps what a real one forgets. */
final class SeatedVault {
    private static final int SEATS = 3;

    final Scalar k = Scalar.random(RANDOM);
    final BigInteger x = TestP256.random(RANDOM);
    final SiteKey siteKey = SiteKey.generate(TestP256.publicKey(x), RANDOM);

    private final Scalar passwordSlope = Scalar.random(RANDOM);
    private final BigInteger passkeySlope = TestP256.random(RANDOM);
    private final Scalar signingSecret = Scalar.random(RANDOM);
    private final Bytes sealingKey = RANDOM.bytes(65);
    private final List<TestLog> logs =
            Stream.generate(TestLog::new).limit(SEATS).toList();
    private final List<SimulatedDevice> devices =
            logs.stream().map(this::deviceAt).toList();

    /** A batch of two seats, which both logs have under one id. */
    record Joint(Bytes id, TestJointBatch batch, List<Bytes> shares) {
        static Joint of(int size, Integer... seats) {
            TestJointBatch batch = new TestJointBatch(RANDOM.bytes(32), List.of(seats));
            return new Joint(RANDOM.bytes(16), batch, batch.deal(size, RANDOM));
        }

        Map<String, Object> bodyFor(int seat) {
            return Map.of("id", id, "shares", shares.get(batch.seats().indexOf(seat)), "joint", true);
        }

        Slot slot(int index) {
            return new Slot(id, index);
        }
    }

    /** Each log starts with a plain batch of one, and with the joint ones that it has a part in. */
    SeatedVault(Joint... batches) {
        for (int number = 1; number <= SEATS; number++) {
            int seat = number;
            List<Map<String, Object>> own = Stream.of(batches)
                    .filter(joint -> joint.batch.seats().contains(seat))
                    .map(joint -> joint.bodyFor(seat))
                    .toList();
            Bytes parcel = parcel(at(seat), passwordShare(seat), passkeyShare(seat));
            at(seat).enrol(with(enrolment(at(seat), seat, List.of(parcel)), "moreBatches", own))
                    .ok();
        }
    }

    static Bytes parcel(SimulatedDevice to, Scalar password, BigInteger passkey) {
        return TestParcels.seal(
                TestParcels.contents(password, passkey, Map.of()), to.logKey, to.account, to.id(), RANDOM);
    }

    /** Asks for the shares as they are. */
    static Map<String, Object> parcelOrder(SimulatedDevice by, G1 to, Bytes account) {
        Proof signature = Schnorr.sign(
                Bindings.HANDOVER_LABEL,
                by.recoverySecret,
                RANDOM,
                by.logKey.encode(),
                by.account,
                by.id(),
                to.encode(),
                account);
        return Map.of(
                "epoch", by.epoch,
                "recoverySignature", signature.writeTo(new Encoder()).finish(),
                "account", account,
                "passwordFactor", Scalar.ONE.encode(),
                "passwordTerm", Scalar.ZERO.encode(),
                "passkeyFactor", TestP256.encode(BigInteger.ONE),
                "passkeyTerm", TestP256.encode(BigInteger.ZERO),
                "codeShifts", List.of());
    }

    static Reply open(SimulatedDevice device, Slot slot) {
        return device.post(
                "/v1/passkeys/opening", Map.of("epoch", device.epoch, "batch", slot.batch(), "index", slot.index()));
    }

    static Bytes jointMessage(SimulatedDevice device, Slot slot, Bytes request) {
        return Encoder.versioned()
                .u32(device.epoch)
                .fixed(slot.batch())
                .u32(slot.index())
                .fixed(request)
                .finish();
    }

    static Reply logIn(SimulatedDevice device, Slot slot, TestPasskeys.Login login, BigInteger e) {
        Bytes request = TestJointBatch.request(login, e, device.passkeyContext(slot));
        return device.post("/v1/passkeys/joint-login", jointMessage(device, slot, request));
    }

    TestLog log(int seat) {
        return logs.get(seat - 1);
    }

    SimulatedDevice at(int seat) {
        return devices.get(seat - 1);
    }

    /** The vault's device, with the same keys at every log. */
    SimulatedDevice deviceAt(TestLog log) {
        SimulatedDevice device = log.deviceOf("ada");
        device.signingSecret = signingSecret;
        device.sealingKey = sealingKey;
        return device;
    }

    Scalar passwordShare(int seat) {
        return k.plus(passwordSlope.times(Scalar.of(seat)));
    }

    BigInteger passkeyShare(int seat) {
        return x.add(passkeySlope.multiply(BigInteger.valueOf(seat))).mod(TestP256.N);
    }

    Map<String, Object> enrolment(SimulatedDevice device, int seat, List<Bytes> parcels) {
        return with(
                device.enrolment(1),
                "shares",
                Map.of(
                        "parcels", parcels,
                        "passwordKey", G1.GENERATOR.times(passwordShare(seat)).encode(),
                        "passkeyKey", TestP256.publicKey(passkeyShare(seat))));
    }

    TestPasskeys.Login login(int seat, Bytes message) {
        return at(seat).passkeys(Bytes.EMPTY).login(siteKey, message, 0, RANDOM);
    }

    BigInteger e(Joint joint, int index) {
        List<BigInteger> openings = joint.batch.seats().stream()
                .map(seat -> open(at(seat), joint.slot(index)).ok().json().required("opening"))
                .map(opening -> TestP256.scalar(Reply.bytes(opening)))
                .toList();
        return joint.batch.e(index, openings, siteKey.share());
    }

    /** Whether the site accepts what comes of a whole login. */
    boolean signs(Joint joint, int index) {
        Bytes message = TestPasskeys.message(TestLog.BANK, RANDOM);
        BigInteger e = e(joint, index);
        List<Bytes> answers = joint.batch.seats().stream()
                .map(seat -> logIn(at(seat), joint.slot(index), login(seat, message), e)
                        .share())
                .toList();
        return TestP256.verifies(
                siteKey.publicKey(), message, joint.batch.signature(index, message.sha256(), e, answers));
    }
}
