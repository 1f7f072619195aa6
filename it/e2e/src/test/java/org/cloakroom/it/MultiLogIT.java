package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.Oathtool;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.log.VaultCli.Run;
import org.cloakroom.it.log.VaultLibrary;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A vault with several packaged logs. Starting a log is the slow part, so the tests' order needs the fewest starts. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MultiLogIT {
    private static final int UNREACHABLE = 11;
    private static final Duration OBJECTION_PERIOD = Duration.ofSeconds(1);

    @TempDir
    static Path data;

    private static LogProcess a;
    private static LogProcess b;
    private static LogProcess c;
    private static LogProcess d;

    @TempDir
    Path folder;

    private final Account user = a.realm().newAccount();

    @BeforeAll
    static void nameTheLogs() {
        LiveRealm realm = LiveRealm.withoutCloakroom();
        a = logIn(realm, "a");
        b = logIn(realm, "b");
        c = logIn(realm, "c");
        d = logIn(realm, "d");
    }

    @AfterAll
    static void stopTheLogs() {
        Stream.of(a, b, c, d).forEach(LogProcess::close);
    }

    @Test
    @Order(1)
    void anyTwoOfThreeServeAndOneAloneYieldsNothing() {
        start(a, b, c);
        VaultCli laptop = device(a, "laptop");
        laptop.enroll(2, a.url(), b.url(), c.url());
        String password = laptop.out("add", "bank.example");
        try (VaultLibrary passkeys = new VaultLibrary(laptop)) {
            passkeys.run("create-passkey");

            a.kill();
            logsIn(laptop, password, passkeys);
            b.kill();
            getsNothing(laptop, passkeys);
            Run partial = laptop.run("audit");
            assertThat(partial.status()).isEqualTo(UNREACHABLE);
            assertThat(partial.out()).contains("https://bank.example", "INCOMPLETE: 1 of 3 logs answered");

            a.start();
            logsIn(laptop, password, passkeys);
            // The last chance to read its records.
            laptop.out("audit");
            c.kill();
            getsNothing(laptop, passkeys);

            b.start();
            logsIn(laptop, password, passkeys);
        }

        JsonNode audit = laptop.json("audit");
        assertThat(audit.get("complete").asBoolean()).as("one log is down").isFalse();
        for (String kind : List.of("password", "passkey")) {
            assertThat(VaultCli.events(audit, kind, "/doneBy")).containsOnly("this-device");
            assertThat(keepersOf(audit, kind)).containsSubsequence(urls(b, c), urls(a, c), urls(a, b));
        }
    }

    @Test
    @Order(2)
    void aDeadLogsSeatMovesToANewLogAndASecondDeviceFollows() {
        start(a, b, c, d);
        VaultCli laptop = device(a, "laptop");
        VaultCli phone = device(b, "phone");
        String recoveryKey = laptop.enroll(2, a.url(), b.url(), c.url());
        String password = laptop.out("add", "bank.example");
        phone.join(recoveryKey);
        try (VaultLibrary passkeys = new VaultLibrary(laptop)) {
            passkeys.run("create-passkey");

            c.kill();
            move(laptop, recoveryKey, c, d);
            assertThat(phone.run("logs").err()).contains(d.url(), "logs join URL");
            phone.out("logs", "join", d.url());

            a.kill();
            logsIn(laptop, password, passkeys);
        }

        assertThat(phone.out("get", "bank.example")).isEqualTo(password);
        // The former log could have served a thief, together with the one that is down now.
        assertThat(laptop.run("audit").out()).contains("INCOMPLETE");
        laptop.out("logs", "forget", c.url());
        JsonNode audit = laptop.json("audit");
        assertThat(VaultCli.events(audit, "password", "/device/name")).containsExactly("laptop", "phone");
        assertThat(keepersOf(audit, "password")).containsOnly(urls(b, d));
    }

    @Test
    @Order(3)
    void aVaultWithOneLogMovesWithItsPasswordPasskeyAndCode() {
        start(b, d);
        VaultCli laptop = device(b, "laptop");
        String recoveryKey = laptop.enroll();
        String password = laptop.out("add", "bank.example");
        Oathtool site = new Oathtool("JBSWY3DPEHPK3PXP");
        laptop.out("totp", "add", "Mail", site.uri());
        try (VaultLibrary passkeys = new VaultLibrary(laptop)) {
            passkeys.run("create-passkey");
            logsIn(laptop, password, passkeys);

            move(laptop, recoveryKey, b, d);
            b.kill();

            logsIn(laptop, password, passkeys);
        }

        site.check(laptop, "Mail");
        laptop.out("logs", "forget", b.url());
        assertThat(keepersOf(laptop.json("audit"), "password")).containsExactly(urls(b), urls(d));
    }

    private static void logsIn(VaultCli device, String password, VaultLibrary passkeys) {
        assertThat(device.out("get", "bank.example")).isEqualTo(password);
        passkeys.run("passkey");
    }

    private static void getsNothing(VaultCli device, VaultLibrary passkeys) {
        assertThat(device.run("get", "bank.example"))
                .extracting(Run::status, Run::out)
                .containsExactly(UNREACHABLE, "");
        assertThat(passkeys.failureOf("passkey")).isEqualTo("unreachable");
    }

    private static void move(VaultCli device, String recoveryKey, LogProcess from, LogProcess to) {
        waitUntil(Instant.ofEpochSecond(device.json("logs", "move", from.url(), to.url())
                .at("/move/readyAt")
                .asLong()));
        device.knowing(recoveryKey);
        device.out("logs", "finish-move");
        // Passkey logins that take the new log wait out the objection period too.
        waitUntil(Instant.now().plus(OBJECTION_PERIOD));
    }

    private static void waitUntil(Instant time) {
        await().until(() -> Instant.now().isAfter(time));
    }

    /** For each event of the kind, the logs that have a record of it. */
    private static List<List<String>> keepersOf(JsonNode audit, String kind) {
        return audit.get("events")
                .valueStream()
                .filter(event -> event.get("kind").asText().equals(kind))
                .map(event -> event.get("records").findValuesAsText("log").stream()
                        .sorted()
                        .toList())
                .toList();
    }

    private static List<String> urls(LogProcess... logs) {
        return Stream.of(logs).map(LogProcess::url).sorted().toList();
    }

    private static LogProcess logIn(LiveRealm realm, String name) {
        return new LogProcess(
                realm, data.resolve(name), "cloakroom.log.objection-period=" + OBJECTION_PERIOD.toSeconds() + "s");
    }

    private static void start(LogProcess... logs) {
        Stream.of(logs).forEach(LogProcess::launch);
        Stream.of(logs).forEach(LogProcess::awaitReady);
    }

    private VaultCli device(LogProcess log, String name) {
        return new VaultCli(log, user, folder.resolve(name));
    }
}
