package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.totp.Preparation;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.Oathtool;
import org.cloakroom.it.log.TamperingRelay;
import org.cloakroom.it.log.TestDevice;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.log.VaultCli.Run;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedCodes.Ready;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One-time codes from {@code ./cloakroom vault} and the packaged log, and what each gets when it cheats the other. */
class TotpIT {
    private static final int REVOKED = 20;
    private static final int LOG_CHEATED = 23;
    /** Never contacted: the tests read Keycloak's redirect to it. */
    private static final String SITE = "http://site.localhost";
    /** Ten bytes. Repeated, they make the keys of RFC 6238's examples. */
    private static final String DIGITS = "GEZDGNBVGY3TQOJQ";

    private static final Oathtool BANK = new Oathtool(DIGITS.repeat(2));
    private static final Oathtool MAIL = new Oathtool("JBSWY3DPEHPK3PXP", "SHA1", 8, 60);

    @TempDir
    static Path data;

    private static LogProcess log;

    @TempDir
    Path folder;

    private final Account user = log.realm().newAccount();

    @BeforeAll
    static void startTheLog() {
        log = new LogProcess(LiveRealm.withoutCloakroom(), data).start();
    }

    @AfterAll
    static void stopTheLog() {
        log.close();
    }

    @Test
    void codesAreOathtoolsAndEachHasARecord() {
        VaultCli laptop = device("laptop");
        laptop.enroll();
        List<Oathtool> sites = List.of(
                // 200 bytes, which HMAC hashes first.
                new Oathtool(DIGITS.repeat(20), "SHA1", 6, 45),
                new Oathtool(DIGITS.repeat(3) + "GEZA====", "SHA256", 7, 30),
                new Oathtool(DIGITS.repeat(6) + "GEZDGNA=", "SHA512", 8, 30));

        for (Oathtool site : sites) {
            laptop.out("totp", "add", site.algorithm(), site.uri());
            site.check(laptop, site.algorithm());
        }

        assertThat(codeEvents(laptop))
                .containsExactly("SHA1 laptop this-device", "SHA256 laptop this-device", "SHA512 laptop this-device");
    }

    @Test
    void aCodeLogsInToKeycloaksOwnForm() {
        VaultCli laptop = device("laptop");
        laptop.enroll();
        Account atSite = log.realm().newAccount();
        String login = log.realm().issuer() + "/protocol/openid-connect/auth?response_type=code&scope=openid"
                + "&client_id=" + log.realm().registerSite(SITE) + "&redirect_uri=" + SITE + "/cloakroom/oidc-callback"
                + "&code_challenge_method=S256&code_challenge="
                + RANDOM.bytes(32).toBase64Url();

        HttpBrowser first = new HttpBrowser(log.realm());
        HttpResponse<String> qrPage = first.logIn(login + "&kc_action=CONFIGURE_TOTP", atSite);
        HttpResponse<String> keyPage = first.open(find(qrPage, "href=\"([^\"]*mode=manual[^\"]*)\""));
        String key = find(keyPage, "id=\"kc-totp-secret-key\"[^>]*>([^<]+)");
        assertThat(laptop.pipe(key + "\n", "totp", "add", "Keycloak", "-").status())
                .isZero();
        JsonNode setUp = laptop.json("totp", "code", "Keycloak");
        String form = "mode=manual&userLabel=Vault&totp=%s&totpSecret=%s"
                .formatted(setUp.get("code").asText(), find(keyPage, "name=\"totpSecret\" value=\"([^\"]+)"));
        assertThat(Http.location(first.submit(keyPage, form))).contains("kc_action_status=success");

        // Keycloak takes no code twice.
        Instant next = Instant.ofEpochSecond(setUp.get("validUntil").asLong());
        await().atMost(Duration.ofSeconds(40)).until(() -> Instant.now().isAfter(next));
        HttpBrowser second = new HttpBrowser(log.realm());
        HttpResponse<String> refused = second.submit(second.logIn(login, atSite), "otp=none");
        assertThat(refused.body()).contains("Invalid authenticator code");
        HttpResponse<String> accepted = second.submit(
                refused, "otp=" + laptop.out("totp", "code", "Keycloak").strip());

        assertThat(Http.location(accepted)).startsWith(SITE).contains("&code=");
    }

    @Test
    void importedCodesReachASecondDeviceAndSurviveItsRevocation() {
        VaultCli laptop = device("laptop");
        VaultCli phone = device("phone");
        String recoveryKey = laptop.enroll();
        String export = String.join(
                "\n",
                "name,login_uri,login_username,login_password,login_totp",
                "Bank,https://bank.example,ann,hunter2," + BANK.key(),
                "Mail,,,," + MAIL.uri(),
                "Games,,ann,hunter3,steam://" + DIGITS);

        assertThat(laptop.pipe(export, "import", "-").out())
                .contains("Skipped the code on line 4 (Games)", "Imported 2 passwords and 2 one-time codes");
        phone.join(recoveryKey);
        MAIL.check(phone, "mail");
        laptop.out("devices", "revoke", "phone");

        assertThat(phone.run("totp", "code", "mail"))
                .extracting(Run::status, Run::out)
                .containsExactly(REVOKED, "");
        BANK.check(laptop, "bank.example");
        assertThat(codeEvents(laptop))
                .containsExactly("Mail phone other-device", "https://bank.example laptop this-device");
    }

    @Test
    void aLogThatTampersGivesNoCodeAndLearnsNoSite() {
        VaultCli laptop = device("laptop");
        Map<String, Oathtool> sites = Map.of("bank", BANK, "mail", MAIL);
        try (TamperingRelay relay = new TamperingRelay(log)) {
            laptop.enroll(1, relay.url());
            sites.forEach((name, site) -> laptop.out("totp", "add", name, site.uri()));

            relay.tamper(TotpIT::spoilGarbledRows);
            List<List<String>> seen = sites.keySet().stream()
                    .map(name -> relay.requestsDuring(() -> assertThat(laptop.run("totp", "code", name))
                            .extracting(Run::status, Run::out)
                            .containsExactly(LOG_CHEATED, "")))
                    .toList();
            assertThat(seen.get(0)).isEqualTo(seen.get(1)).anyMatch(request -> request.contains("/codes/login"));

            // Now only one site fails. The background process must not give away which.
            relay.tamper(TotpIT::spoilTheLastSitesLabels);
            laptop.out("totp", "prepare");
            laptop.environment().remove(VaultCli.BACKGROUND);
            List<Integer> statuses = new ArrayList<>();
            seen = sites.keySet().stream()
                    .map(name -> relay.requestsDuring(() -> {
                        Instant start = Instant.now();
                        Run run = laptop.run("totp", "code", name);
                        assertThat(run.out().strip())
                                .isIn(run.status() == 0 ? sites.get(name).since(start) : List.of(""));
                        assertThat(run.err()).doesNotContain("Preparing");
                        statuses.add(run.status());
                        await().atMost(Duration.ofMinutes(2)).until(() -> isPreparedAndIdle("laptop"));
                        // Nor must the next command.
                        laptop.out("status");
                    }))
                    .toList();

            assertThat(statuses).containsExactlyInAnyOrder(0, LOG_CHEATED);
            assertThat(seen.get(0)).isEqualTo(seen.get(1)).anyMatch(request -> request.contains("/codes/preparations"));
        }
    }

    @Test
    void aWrongArchiveKeyOrAFutureTimeGetsNoCodeAndLeavesNoRecord() {
        TestDevice device = TestDevice.enrolled(log, 1);
        SimulatedCodes codes = new SimulatedCodes(device).add(2);
        Ready ready = codes.prepare();
        SimulatedDevice thief = device.copy();
        thief.passwords = new TestPasswords(RANDOM);

        assertThat(codes.on(thief).attempt(ready)).isEqualTo("invalid-proof");
        assertThat(codes.send(ready, codes.login(ready, 0, codes.now() + 600)).code())
                .isEqualTo("clock");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);

        codes.use(ready, 0);
        assertThat(codes.attempt(ready)).isEqualTo("preparation");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.CODE_LOGIN);
    }

    @Test
    void aRecordForOneAccountGetsNoCodeForAnother() {
        TestDevice device = TestDevice.enrolled(log, 1);
        SimulatedCodes codes = new SimulatedCodes(device).add(2);
        TestCodes.Entry decoy = codes.entries.get(0);
        TestCodes.Entry wanted = codes.entries.get(1);
        codes.entries.set(0, new TestCodes.Entry(decoy.id(), wanted.own(), decoy.log(), decoy.expected()));
        Ready ready = codes.prepare();

        TestCodes.Login swapped = codes.login(ready, 0, codes.now());
        swapped.record.encrypting(TestPasswords.pointOf(RANDOM.bytes(16)));
        assertThat(codes.send(ready, swapped).code()).isEqualTo("invalid-proof");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);

        TestCodes.Login misnamed = codes.login(ready, 0, codes.now());
        Bytes answer = codes.send(ready, misnamed).share();
        assertThatThrownBy(() -> misnamed.finish(answer, 0)).hasMessageContaining("do not fit");
        assertThatThrownBy(() -> misnamed.finish(answer, 1)).isInstanceOf(MalformedException.class);

        SimulatedCodes stranger = codes.on(TestDevice.enrolled(log, 1));
        Ready strangers = stranger.prepare();
        TestCodes.Login stolen = stranger.login(strangers, 1, codes.now());
        Bytes empty = stranger.send(strangers, stolen).share();
        assertThatThrownBy(() -> stolen.finish(empty)).hasMessage("the log has no share");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.CODE_LOGIN);
    }

    @Test
    void inconsistentTransferChoicesOrAnEarlyAbortGetNoCodeAndLeaveNoRecord() {
        TestDevice device = TestDevice.enrolled(log, 1);
        SimulatedCodes codes = new SimulatedCodes(device).add(1);

        Ready cheated = unprepared();
        cheated.evaluator().body = TestEvaluator::inconsistent;
        assertThatThrownBy(() -> codes.prepare(cheated.id(), cheated.evaluator(), (step, call) -> device.send(call)))
                .hasMessageContaining("inconsistent");
        assertThat(codes.attempt(cheated)).isEqualTo("preparation");

        Ready aborted = unprepared();
        assertThatThrownBy(() -> codes.prepare(aborted.id(), aborted.evaluator(), (step, call) -> {
                    if (step == Preparation.STEPS - 1) {
                        throw new IllegalStateException("hung up");
                    }
                    return device.send(call);
                }))
                .hasMessage("hung up");
        assertThat(codes.attempt(aborted)).isEqualTo("preparation");

        assertThat(codes.listed()).isEmpty();
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);
    }

    private VaultCli device(String name) {
        return new VaultCli(log, user, folder.resolve(name));
    }

    private boolean isPreparedAndIdle(String name) {
        File prepared = folder.resolve(name).resolve("prepared-codes").toFile();
        String[] claims = new File(prepared, "background").list();
        return prepared.list((parent, file) -> file.matches("\\p{XDigit}+")).length == 2
                && claims != null
                && claims.length == 0;
    }

    private static Ready unprepared() {
        return new Ready(RANDOM.bytes(16), new TestEvaluator(SimulatedCodes.SUITE.plan(), RANDOM));
    }

    /** The last answer ends in 32 bytes of rows for each AND gate, then 24 of tags. Half of all rows go unused. */
    private static void spoilGarbledRows(Call call, byte[] answer) {
        int stepAt = 1 + 16 + 1;
        if (call.path().equals("/v1/codes/preparations") && call.body().toArray()[stepAt] == Preparation.STEPS - 1) {
            int rows =
                    answer.length - 56 * SimulatedCodes.SUITE.plan().circuit().andCount();
            for (int gate = 1000; gate < 1064; gate++) {
                answer[rows + 32 * gate + 1] ^= 1;
            }
        }
    }

    private static void spoilTheLastSitesLabels(Call call, byte[] answer) {
        if (call.path().equals("/v1/codes/login")) {
            for (int label = 1; label <= 64; label++) {
                answer[answer.length - 16 * label + 1] ^= 1;
            }
        }
    }

    private static List<String> codeEvents(VaultCli device) {
        return VaultCli.events(device.json("audit"), "code", "/site", "/device/name", "/doneBy");
    }

    private static String find(HttpResponse<String> page, String pattern) {
        Matcher match = Pattern.compile(pattern).matcher(page.body());
        assertThat(match.find()).as("%s in %s", pattern, page.body()).isTrue();
        return match.group(1).replace("&amp;", "&");
    }
}
