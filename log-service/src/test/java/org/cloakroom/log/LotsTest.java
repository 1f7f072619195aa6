package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.passwords.Lots;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LotsTest {
    private final SeatedVault vault = new SeatedVault();
    private final SimulatedDevice device = vault.at(1);

    @Test
    void twoLogsEvaluateTheSameNewIds() {
        List<Bytes> lots = List.of(lot(device), lot(vault.at(2)), RANDOM.bytes(16));

        Map<Bytes, G1> first = drawn(device, lots);
        Map<Bytes, G1> second = drawn(vault.at(2), lots);

        assertThat(first).hasSize(2).containsOnlyKeys(second.keySet());
        first.forEach((id, value) -> assertThat(value.plus(value).minus(second.get(id)))
                .isEqualTo(TestPasswords.pointOf(id).times(vault.k)));
    }

    @Test
    void aThiefWhoKnowsTheLotsOfAnIdCannotDrawItAgain() {
        List<Bytes> lots = List.of(lot(device), RANDOM.bytes(16));
        Call owners = draw(device, lots);
        Map<Bytes, G1> inUse = read(device, device.send(owners));
        SimulatedDevice thief = device.copy();

        assertThat(List.of(thief.send(owners), thief.send(draw(thief, lots))))
                .extracting(Reply::code)
                .containsOnly("stale");
        Bytes fresh = lot(thief);
        assertThat(thief.send(draw(thief, lots)).code()).isEqualTo("stale");
        assertThat(drawn(thief, List.of(lots.get(0), lots.get(1), fresh)).keySet())
                .doesNotContainAnyElementsOf(inUse.keySet());
    }

    @Test
    void aLotThatACheatingLogShowsAsItsOwnIsOfNoUseAtTheLogThatDrewIt() {
        SimulatedDevice thief = vault.at(2).copy();
        Bytes borrowed = rawLot(thief);

        for (Bytes shown : List.of(borrowed, Lots.entryFor(thief.logKey, thief.id(), borrowed))) {
            List<Bytes> lots =
                    List.of(RANDOM.bytes(16), Lots.entryFor(device.logKey, device.id(), shown), lot(vault.at(3)));
            drawn(vault.at(3), lots);
            assertThat(thief.send(draw(thief, lots)).code()).isEqualTo("stale");
        }
        assertThat(thief.send(draw(thief, List.of(borrowed, RANDOM.bytes(16)))).code())
                .isEqualTo("stale");
    }

    @Test
    void aLotIsItsDevicesLatest() {
        SimulatedDevice phone = TestLog.joined(device);
        Bytes replaced = lot(device);
        Bytes latest = lot(device);

        assertThat(device.send(draw(device, List.of(replaced, lot(phone)))).code())
                .isEqualTo("stale");
        device.send(draw(device, List.of(replaced, latest))).ok();
    }

    @Test
    void ofTwoDrawsThatBothFindTheLotUnspentOneIsAnswered() {
        List<Bytes> lots = List.of(lot(device), RANDOM.bytes(16));
        vault.log(1)
                .beforeNextCommit(
                        () -> vault.log(1).otherNode().apply(draw(device, lots)).ok());

        assertThat(device.send(draw(device, lots)).code()).isEqualTo("stale");
    }

    @Test
    void aRestoreBringsBackNoLot(@TempDir Path folder) throws IOException {
        List<Bytes> lots = List.of(lot(device), RANDOM.bytes(16));
        device.wire = vault.log(1).restoredIn(folder).firstNode();
        device.postFresh("/v1/devices/confirmation", Map.of()).ok();

        assertThat(device.send(draw(device, lots)).code()).isEqualTo("stale");
    }

    @Test
    void thereAreTwoToSixLotsOfSixteenBytes() {
        Bytes lot = lot(device);

        assertThat(Stream.of(
                        List.<Bytes>of(), List.of(lot), Collections.nCopies(7, lot), List.of(lot, RANDOM.bytes(15))))
                .map(lots -> device.send(draw(device, lots)).code())
                .containsOnly("malformed");
        device.send(draw(device, Collections.nCopies(6, lot))).ok();
    }

    private static Bytes lot(SimulatedDevice device) {
        return Lots.entryFor(device.logKey, device.id(), rawLot(device));
    }

    private static Bytes rawLot(SimulatedDevice device) {
        return Reply.bytes(
                device.post("/v1/passwords/lot", Map.of()).ok().json().required("lot"));
    }

    private static Call draw(SimulatedDevice device, List<Bytes> lots) {
        return device.sign("POST", "/v1/passwords/ids", Map.of("epoch", 0, "count", 2, "lots", lots));
    }

    private static Map<Bytes, G1> drawn(SimulatedDevice device, List<Bytes> lots) {
        return read(device, device.send(draw(device, lots)));
    }

    private static Map<Bytes, G1> read(SimulatedDevice device, Reply reply) {
        return TestPasswords.readDrawn(Reply.bytes(reply.ok().json().required("drawn")), 2, device.passwordKey);
    }
}
