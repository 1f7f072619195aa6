package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignedRequestTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(1);

    @Test
    void aSignatureCoversTheMethodThePathAndTheBody() {
        Call call = device.sign("POST", "/v1/journal", change(0));
        Call otherBody = Call.open("POST", "/v1/journal", change(0)).authorized(call.authorization());
        Call otherMethod = new Call(
                "POST",
                "/v1/journal",
                device.sign("GET", "/v1/journal", call.body()).authorization(),
                Call.JSON,
                call.body());
        Call otherQuery = Call.open("GET", "/v1/records?from=1", Bytes.EMPTY)
                .authorized(
                        device.sign("GET", "/v1/records?from=0", Bytes.EMPTY).authorization());

        assertThat(Stream.of(
                        otherBody,
                        otherMethod,
                        otherQuery,
                        call.authorized(null),
                        call.authorized("Cloakroom AQ"),
                        call.authorized("Bearer x")))
                .extracting(changed -> device.send(changed).code())
                .containsOnly("bad-signature");
        device.send(call).ok();
    }

    @Test
    void aRequestForAnotherLogIsRefused() {
        device.logKey = G1.GENERATOR;

        assertThat(device.get("/v1/account").code()).isEqualTo("bad-signature");
    }

    @Test
    void strangersCannotTellWhoHasAnAccount() {
        SimulatedDevice neighbour = log.enrolled(1);
        neighbour.account = device.account;

        assertThat(neighbour.get("/v1/records"))
                .isEqualTo(log.deviceOf("nobody").get("/v1/records"));
        assertThat(neighbour.get("/v1/records").code()).isEqualTo("bad-signature");
    }

    @ParameterizedTest
    @CsvSource({"-301, clock", "-300, ok", "300, ok", "301, clock"})
    void theDevicesClockIsWithinFiveMinutes(int seconds, String outcome) {
        device.clock = InstantSource.offset(log.clock, Duration.ofSeconds(seconds));

        assertThat(device.get("/v1/account").code()).isEqualTo(outcome);
    }

    @Test
    void aLoginIsNotAnsweredTwiceHoweverManyComeBetween() {
        device.addPasswords(1);
        Call login = device.passwordCall(device.passwordLogin(0).request());
        device.send(login).ok();
        assertThat(device.send(login).code()).isEqualTo("replay");

        log.pass(Duration.ofSeconds(1));
        IntStream.range(0, 513)
                .forEach(
                        position -> device.post("/v1/journal", change(position)).ok());

        assertThat(device.send(login).code()).isEqualTo("replay");
        assertThat(device.kinds()).hasSize(515).containsOnlyOnce(Kind.PASSWORD_LOGIN);
    }

    @Test
    void aNewDeviceSignsWithTheKeyThatItIntroduces() {
        SimulatedDevice first = log.deviceOf("ada");
        Map<String, Object> body = first.enrolment(1);
        first.sealingKey = SimulatedDevice.RANDOM.bytes(65);

        assertThat(first.postFresh("/v1/account", body).code()).isEqualTo("bad-signature");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "{\"epoch\":0}",
                "{\"epoch\":0,\"count\":null}",
                "{\"epoch\":0,\"count\":\"1\"}",
                "{\"epoch\":0,\"count\":1.5}",
                "{\"epoch\":0,\"count\":1,\"count\":2}",
                "{\"epoch\":0,\"count\":1,\"id\":\"AA\"}",
                "{\"epoch\":0,\"count\":1}{}",
                "{\"epoch\":0,\"count\":4294967297}",
                "{\"epoch\":0,\"count\":-1}",
                "{\"epoch\":0,\"count\":257}"
            })
    void aBodyMeansOneThingOrIsRefused(String body) {
        assertThat(device.post("/v1/passwords/ids", Bytes.utf8(body)).code()).isEqualTo("malformed");
    }

    @Test
    void aRefusalNamesTheFieldAtFault() {
        SimulatedDevice other = log.deviceOf("ada");
        Map<String, Object> archive =
                Map.of("passwordKey", Bytes.of(new byte[48]), "passkeyCommitment", Bytes.of(new byte[32]));

        Reply reply = other.postFresh("/v1/account", SimulatedDevice.with(other.enrolment(1), "archive", archive));

        assertThat(reply.json().required("detail").asText()).contains("at archive.passwordKey");
        assertThat(device.get("/v1/records?from=-1").json().required("detail").asText())
                .contains("from must be a whole number");
    }

    private static Map<String, Object> change(int position) {
        return Map.of("epoch", 0, "position", position, "sealed", SimulatedDevice.RANDOM.bytes(8));
    }
}
