package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.SeatedVault.parcel;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestParcels;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;

class DealtSharesTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.deviceOf("ada");
    private final Scalar k = Scalar.random(RANDOM);
    private final BigInteger x = TestP256.random(RANDOM);
    private final Bytes contents = TestParcels.contents(k, x, Map.of());

    @Test
    void theLogAddsUpItsParcels() {
        Scalar mask = Scalar.random(RANDOM);

        enrol(
                        parcel(device, k.minus(mask), x.subtract(BigInteger.TEN)),
                        parcel(device, Scalar.ZERO, BigInteger.ZERO),
                        parcel(device, mask, BigInteger.TEN))
                .ok();

        assertThat(device.addPasswords(1))
                .containsExactly(TestPasswords.pointOf(device.ids.get(0)).times(k));
        assertThat(device.passkeyKey).isEqualTo(TestP256.publicKey(x));
        device.usePasskey(TestLog.BANK);
    }

    @Test
    void aParcelOpensForItsOwnLogAccountAndDeviceAlone() {
        G1 otherLog = new TestLog().storage.logKey().publicKey();

        assertThat(Stream.of(
                        TestParcels.seal(contents, otherLog, device.account, device.id(), RANDOM),
                        TestParcels.seal(contents, device.logKey, log.deviceOf("eve").account, device.id(), RANDOM),
                        TestParcels.seal(
                                contents,
                                device.logKey,
                                device.account,
                                device.sibling().id(),
                                RANDOM),
                        Tampering.flipBit(parcel(device, k, x), 8 * 120)))
                .map(parcel -> enrol(parcel).code())
                .containsOnly("invalid-proof");
        assertThat(log.keys("account/")).isEmpty();
        assertThat(log.keys("data/")).isEmpty();
    }

    @Test
    void sharesMustFitBothKeys() {
        assertThat(Stream.of(
                        parcel(device, k.plus(Scalar.ONE), x),
                        parcel(device, Scalar.ZERO, x),
                        parcel(device, k, x.add(BigInteger.ONE)),
                        parcel(device, k, x.negate()),
                        parcel(device, k, BigInteger.ZERO)))
                .map(parcel -> enrol(parcel).code())
                .containsOnly("invalid-proof");
    }

    @Test
    void thePasskeysKeyMustBeAPointInItsOneEncoding() {
        Bytes key = TestP256.publicKey(x);

        assertThat(Stream.of(
                        Bytes.EMPTY,
                        key.slice(0, 33),
                        Tampering.flipBit(key, 1),
                        Tampering.flipBit(key, 8 * 64),
                        new Encoder().u8(4).fixed(Bytes.of(new byte[64])).finish()))
                .map(unfit -> enrol(unfit, List.of(parcel(device, k, x))).code())
                .containsOnly("invalid-proof");
    }

    @Test
    void thereAreOneToFiveWholeParcels() {
        Bytes parcel = parcel(device, k, x);
        Bytes padded = new Encoder().fixed(contents).u8(0).finish();

        assertThat(List.of(
                        enrol(),
                        enrol(parcel, parcel, parcel, parcel, parcel, parcel),
                        enrol(parcel.slice(0, 60)),
                        enrol(TestParcels.seal(padded, device.logKey, device.account, device.id(), RANDOM))))
                .extracting(Reply::code)
                .containsOnly("malformed");
    }

    @Test
    void aDeviceWithSixSetsRefillsThemAllAndOneThatJoinsGetsAWholeGroupOfSpares() {
        List<Bytes> groups = Stream.generate(() -> RANDOM.bytes(8)).limit(8).toList();
        List<Map<String, Object>> spares = IntStream.range(0, 48)
                .mapToObj(i -> with(
                        joint(),
                        "id",
                        new Encoder().fixed(groups.get(i % 8)).u64(i).finish()))
                .toList();
        Map<String, Object> body = with(device.enrolment(1), "spares", spares);

        assertThat(device.enrol(with(body, "moreBatches", joints(6))).code()).isEqualTo("malformed");
        device.enrol(with(body, "moreBatches", joints(5))).ok();
        assertThat(device.unspent).hasSize(6);
        joints(6).forEach(batch -> device.post("/v1/batches", batch).ok());
        for (Bytes group : groups.subList(0, 2)) {
            assertThat(TestLog.joined(device).unspent)
                    .hasSize(6)
                    .allMatch(slot -> slot.batch().slice(0, 8).equals(group));
        }
    }

    private Reply enrol(Bytes... parcels) {
        return enrol(TestP256.publicKey(x), List.of(parcels));
    }

    private Reply enrol(Bytes passkeyKey, List<Bytes> parcels) {
        return device.enrol(with(
                device.enrolment(1),
                "shares",
                Map.of("parcels", parcels, "passwordKey", G1.GENERATOR.times(k).encode(), "passkeyKey", passkeyKey)));
    }

    private static List<Map<String, Object>> joints(int count) {
        return Stream.generate(DealtSharesTest::joint).limit(count).toList();
    }

    private static Map<String, Object> joint() {
        return SeatedVault.Joint.of(1, 1).bodyFor(1);
    }
}
