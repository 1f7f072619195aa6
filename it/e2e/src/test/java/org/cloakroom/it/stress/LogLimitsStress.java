package org.cloakroom.it.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.totp.Suite;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.TestDevice;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SoftKey;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The log's default limits, in a heap of 256 MB. That is too little for the larger one-time codes, and enough for the rest. */
@Isolated
class LogLimitsStress {
    private static final Pattern AT_MOST = Pattern.compile("At most (\\d+) bytes");
    private static final Randomness RANDOMNESS = Randomness.secure();

    private static LogProcess log;
    private final TestDevice device = TestDevice.enrolled(log, 2);

    @BeforeAll
    static void start(@TempDir Path folder) {
        log = new LogProcess(Production.newRealm(), folder)
                .withoutEconomies(Jvm.capped(256))
                .start();
    }

    @AfterAll
    static void stop() {
        log.close();
    }

    @AfterEach
    void itStillServes() {
        TestDevice other = TestDevice.enrolled(log, 1);
        other.usePasskey("bank.example");
        assertThat(log.output()).doesNotContain("OutOfMemoryError", "ERROR");
    }

    @Test
    void everyRoutesBody() {
        JsonNode paths =
                EscrowRealm.json(Http.get(log.url() + "/q/openapi?format=json")).required("paths");
        List<String> tried = new ArrayList<>();
        paths.properties()
                .forEach(path -> path.getValue().properties().forEach(operation -> {
                    Matcher limit = AT_MOST.matcher(
                            operation.getValue().at("/requestBody/description").asText());
                    // The next test has preparations, whose limit depends on the step.
                    if (limit.find() && !path.getKey().endsWith("/preparations")) {
                        String target = path.getKey().replaceAll("\\{\\w+}", "A".repeat(43));
                        String type = operation
                                .getValue()
                                .at("/requestBody/content")
                                .fieldNames()
                                .next();
                        IntFunction<String> code = length -> {
                            Call signed = device.sign(
                                    operation.getKey().toUpperCase(Locale.ROOT),
                                    target,
                                    Bytes.utf8(Crowd.bulkyJson(length)));
                            return device.send(new Call(
                                            signed.method(), target, signed.authorization(), type, signed.body()))
                                    .code();
                        };
                        assertThat(code.apply(Integer.parseInt(limit.group(1))))
                                .as(target)
                                .isNotIn("ok", "too-large", "internal", "unavailable");
                        assertThat(code.apply(Integer.parseInt(limit.group(1)) + 1))
                                .as(target)
                                .isEqualTo("too-large");
                        tried.add(target);
                    }
                }));
        assertThat(tried).hasSizeGreaterThan(25);
    }

    @Test
    void theLargestBodiesAllAtOnce() {
        String body = Crowd.bulkyJson(4096 * 1024);
        for (String route : List.of("/v1/account", "/v1/codes/preparations")) {
            Call signed = device.sign("POST", route, Bytes.utf8(body));
            String type = route.endsWith("account") ? Call.JSON : Call.BINARY;
            assertThat(Crowd.each(
                            96,
                            96,
                            i -> Crowd.post(log.url() + route, type, body, "Authorization", signed.authorization())))
                    .allMatch(answer -> answer.matches("(?s)(4|503).*|cut off"));
        }
    }

    @Test
    void bodiesThatNeverEndKeepNobodyOut() throws IOException {
        int length = 4096 * 1024;
        String head =
                "POST /v1/account HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAuthorization: %s\r\nContent-Length: %d\r\n\r\n"
                        .formatted(
                                device.sign("POST", "/v1/account", Bytes.EMPTY).authorization(), length);
        List<Socket> stalled = new ArrayList<>();
        try {
            for (int i = 0; i < 100; i++) {
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), log.port());
                stalled.add(socket);
                socket.getOutputStream().write(head.getBytes(UTF_8));
                socket.getOutputStream().write(new byte[length - 1]);
            }
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .untilAsserted(() -> device.get("/v1/account").ok());
            device.usePasskey("bank.example");
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    void devicesAndSafeguards() {
        IntStream.range(1, 16).forEach(i -> device.sibling().join().ok());
        assertThat(device.sibling().join().code()).isEqualTo("quota");

        IntFunction<Reply> policy = count -> device.send(device.sign(
                "PUT",
                "/v1/policy",
                Map.of(
                        "login",
                        device.login(),
                        "limits",
                        IntStream.rangeClosed(1, count)
                                .mapToObj(i -> Map.of("logins", 100 * i, "seconds", 60 * i))
                                .toList())));
        policy.apply(8).ok();
        assertThat(policy.apply(9).json().toString()).contains("8");

        SoftKey first = new SoftKey(log.url());
        device.addHardwareKey(first).ok();
        device.hardwareKey = first;
        IntStream.range(1, 8)
                .forEach(i -> device.addHardwareKey(new SoftKey(log.url())).ok());
        assertThat(device.addHardwareKey(new SoftKey(log.url())).code()).isEqualTo("quota");
    }

    @Test
    void theJournal() {
        assertThat(device.append(RANDOMNESS.bytes(256 * 1024 + 1)).code()).isEqualTo("too-large");
        List<String> codes = Crowd.each(
                1, 65, i -> device.append(RANDOMNESS.bytes(256 * 1024)).code());
        assertThat(codes.subList(0, 63)).containsOnly("ok");
        assertThat(codes).endsWith("quota");

        assertThat(Crowd.each(32, 64, i -> device.get("/v1/journal?from=0").code()))
                .contains("ok")
                .isSubsetOf("ok", "rate", "unavailable");
    }

    @Test
    void passwords() {
        IntStream.range(0, 8192 / 256).forEach(draw -> {
            JsonNode drawn = device.post("/v1/passwords/ids", Map.of("epoch", 0, "count", 256))
                    .ok()
                    .json();
            device.ids.addAll(TestPasswords.readDrawn(Reply.bytes(drawn.required("drawn")), 256, device.passwordKey)
                    .keySet());
        });
        device.sendList().ok();
        device.usePassword(8191);

        assertThatThrownBy(() -> device.addPasswords(1)).hasMessageFindingMatch("The log refused.*8,?192");
    }

    @Test
    void batchesOfPresignatures() {
        // Enrolling brought the first.
        IntStream.range(1, 24).forEach(i -> device.refill(1024));

        assertQuota(device.post("/v1/batches", device.deal(1024)), "24");
        device.usePasskey("bank.example");
    }

    @Test
    void moreProofsThanMayWait() {
        List<Call> logins = Stream.generate(() -> TestDevice.enrolled(log, 1))
                .limit(4)
                .flatMap(one -> {
                    SimulatedDevice.Slot slot = one.unspent.remove();
                    Bytes message = one.passkeyMessage(one.passkeyLogin("bank.example", slot), slot);
                    return Stream.generate(() -> one.sign("POST", "/v1/passkeys/login", message))
                            .limit(70);
                })
                .toList();

        assertThat(Crowd.each(
                        logins.size(),
                        logins.size(),
                        i -> device.send(logins.get(i)).code()))
                .contains("ok")
                .containsAnyOf("rate", "unavailable")
                .isSubsetOf("ok", "presignature", "rate", "unavailable");
    }

    @Test
    void connections() throws IOException {
        List<Socket> open = new ArrayList<>();
        try {
            // The tests' own client may keep some from before.
            while (open.size() <= 10_000 && isServed(open)) {
                assertThat(log.isAlive()).isTrue();
            }
            assertThat(open).hasSizeBetween(9500, 10_001);
            assertThat(isServed(open)).isFalse();
        } finally {
            for (Socket socket : open) {
                socket.close();
            }
        }
        await().ignoreExceptions().until(log::isReady);
    }

    @Test
    void recordsInADay() {
        long start = device.view().required("journalLength").asLong();
        IntFunction<Reply> append = i ->
                device.post("/v1/journal", Map.of("epoch", 0, "position", start + i, "sealed", RANDOMNESS.bytes(32)));

        IntStream.range(0, 5000).forEach(i -> append.apply(i).ok());
        assertQuota(append.apply(5000), "5000 records");

        joinedSibling().revokeAllBut().ok();
    }

    @Test
    void idsInADay() {
        IntFunction<Reply> draw = count -> device.post("/v1/passwords/ids", Map.of("epoch", 0, "count", count));

        IntStream.range(0, 20_000 / 250).forEach(i -> draw.apply(250).ok());
        assertQuota(draw.apply(1), "20000 password ids");
    }

    @Test
    void oneTimeCodes() {
        SimulatedCodes codes = new SimulatedCodes(device).add(256).add(256);
        Map<Bytes, Bytes> oneMore = Map.of(
                TestCodes.Entry.random(RANDOMNESS).id(), codes.entries.get(0).log());
        assertQuota(codes.upload(oneMore), "512 one-time codes");
        for (int held = 512; held < 4096; held += 512) {
            codes = codes.on(joinedSibling()).add(256).add(256);
        }
        assertQuota(codes.on(joinedSibling()).upload(oneMore), "4096 one-time codes");

        SimulatedCodes all = codes.on(device);
        // A login lists at most 256.
        all.entries.subList(0, 4096 - 256).clear();
        List<SimulatedCodes.Ready> prepared = Crowd.each(1, 5, i -> all.prepare());
        assertThat(all.attempt(prepared.get(0))).isNotEqualTo("ok");
        all.use(prepared.get(1), 255);

        all.suite = Suite.LARGEST;
        assertThat(device.send(all.stepCall(RANDOMNESS.bytes(16), 0, Bytes.EMPTY))
                        .code())
                .isEqualTo("quota");
    }

    @Test
    void preparationsInAMinute() {
        SimulatedCodes codes = new SimulatedCodes(device);
        List<String> answers = Crowd.each(
                1,
                121,
                i -> device.send(codes.stepCall(RANDOMNESS.bytes(16), 0, Bytes.EMPTY))
                        .code());

        assertThat(answers.subList(0, 60)).containsOnly("invalid-proof");
        assertThat(answers).contains("rate");
    }

    @Test
    void lookupsInAMinute() {
        Map<String, Object> lookup = Map.of("idToken", "not.a.token");
        List<String> codes = Crowd.each(
                4,
                200,
                i -> device.send(Call.open("POST", "/v1/lookup", lookup)).code());
        assertThat(codes).contains("rate").doesNotContain("ok");
    }

    /** Over a new connection, which stays open. */
    private static boolean isServed(List<Socket> open) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), log.port());
        open.add(socket);
        socket.setSoTimeout(30_000);
        try {
            socket.getOutputStream().write("GET /v1/log HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
            return socket.getInputStream().read() == 'H';
        } catch (SocketException reset) {
            return false;
        }
    }

    private SimulatedDevice joinedSibling() {
        SimulatedDevice sibling = device.sibling();
        sibling.join().ok();
        return sibling;
    }

    private static void assertQuota(Reply reply, String words) {
        assertThat(reply.code()).isEqualTo("quota");
        assertThat(reply.json().toString()).contains(words);
    }
}
