package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.demo.Site;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.Oathtool;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.pages.HistoryPage;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's logs, vaults and audit trail, under today's code. See frozen/README.md. */
@Isolated
class FrozenVaultsIT {
    private Scene scene;
    private Sample sample;
    private Account user;
    private LogProcess log;

    static List<Sample> samples() throws IOException {
        return Sample.ofEveryRelease("vaults");
    }

    /** Returns the output. */
    static String auditor(Scene scene, String command, Object... arguments) {
        return runAuditor(scene, command, arguments).output();
    }

    /** Has the committee open all of the user's records, and returns what the auditor then reads. */
    static String openAll(Scene scene) {
        Path request = scene.cli()
                .mailed(runAuditor(
                        scene,
                        "request",
                        scene.sample.account("user").username(),
                        "--from=2020-01-01",
                        "--reason=Laptop stolen"));
        Path first = scene.authority("committee/court").send("authority", "approve", request, "--yes");
        Path second = scene.authority("committee/council").send("authority", "approve", request, "--yes");
        return auditor(scene, "open", first, second);
    }

    static List<String> historyOf(VaultCli device) {
        JsonNode audit = device.json("audit");
        assertThat(audit.required("complete").asBoolean()).as(audit.toString()).isTrue();
        return audit.required("events")
                .valueStream()
                .map(event -> Stream.of("/time", "/kind", "/site", "/username", "/device/name", "/address")
                        .map(field -> event.at(field).asText("-"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static Cli.Run runAuditor(Scene scene, String command, Object... arguments) {
        List<Object> words = new ArrayList<>(List.of("audit", command, "--dir=auditor"));
        words.addAll(List.of(arguments));
        return scene.as(scene.sample.account("auditor"), words.toArray());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theLogsServeTheirVaultsAndTrails(Sample frozen, @TempDir Path folder) throws Exception {
        try (Scene opened = Scene.toOpen(frozen, folder)) {
            scene = opened;
            sample = frozen;
            user = sample.account("user");
            log = scene.log(Scene.LOG, "log").auditing(scene.realm.issuer()).launch();
            LogProcess secondLog = scene.log(Scene.SECOND_LOG, "second-log").start();
            log.awaitReady();

            assertThat(scene.vault(log, sample.account("secondUser"), "tablet").out("get", "news.example"))
                    .isEqualTo(sample.text("sharedPassword"));
            secondLog.kill();
            theAuditorGoesOn();
            theWalletReadsItsTrail();
            theDeviceFileOpens();
            theRecoveryKeyJoins();
            theExtensionSigns();
            theBackupRestores();
        }
    }

    private void theAuditorGoesOn() {
        assertThat(auditor(scene, "verify", "--heads=cursor.json")).contains("The log is intact");
        assertThat(auditor(scene, "timeline", user.username()))
                .as("with the openings of that day")
                .contains(Scene.WIKI)
                .doesNotContain(Scene.PAYROLL);
        assertThat(openAll(scene)).contains(Scene.PAYROLL, "https://pension.example");
    }

    private void theWalletReadsItsTrail() throws Exception {
        Visitor visitor = scene.returning(user, "wallet.json");
        scene.renew(visitor);
        HistoryPage history = HistoryPage.open(visitor, scene.realm.walletUrl());
        history.awaitSound();
        assertThat(history.sitesOf("here")).containsExactly(Scene.PAYROLL, Scene.WIKI);
        try (KeptSite wiki = new KeptSite(scene, Site.WIKI, Scene.WIKI)) {
            assertThat(wiki.signOn(visitor)).isEqualTo(FrozenSignOnIT.me(sample, "atWiki"));
        }
        assertThat(auditor(scene, "export", "--cursor=cursor.json", "--format=csv")
                        .lines()
                        .filter(line -> line.contains("sign-on")))
                .as("the sign-ons after the cursor")
                .hasSize(1);
    }

    private void theDeviceFileOpens() {
        VaultCli laptop = scene.vault(log, user, "laptop");
        assertSameHistoryAndPasswords(laptop);
        new Oathtool(sample.text("codeKey")).check(laptop, "mail.example");
    }

    /** A new device has only what the log stored. */
    private void theRecoveryKeyJoins() {
        VaultCli newcomer = scene.vault(log, user, "newcomer");
        newcomer.knowing(sample.text("recoveryKey"));
        newcomer.out("enroll", "--log", Scene.LOG, "--name", "newcomer");
        assertSameHistoryAndPasswords(newcomer);
    }

    private void theExtensionSigns() throws Exception {
        try (Device desktop = scene.extension("desktop", user);
                PasskeySite shop = new PasskeySite(scene, desktop)) {
            Browser browser = desktop.toVault().browser();
            String page = browser.url();
            // Neither the page nor the worker may have the databases open meanwhile.
            browser.open(URI.create(page).resolve("/manifest.json").toString());
            browser.stopServiceWorkers();
            new IndexedDb(browser).restore(sample, "extension.json");
            browser.open(page);
            desktop.unlock().settled("entries");
            shop.assertSignsFor(Sample.JSON.convertValue(sample.expected("passkey"), PasskeySite.Passkey.class));
        }
    }

    private void theBackupRestores() throws IOException {
        LogProcess.Run restore = log.kill()
                .moveTo(scene.folder.resolve("restored"))
                .run("restore", sample.file("log.backup").toString());
        assertThat(restore.status()).as(restore.output()).isZero();
        log.start();
        Path asOnThatDay = scene.folder.resolve("before");
        Sample.copy(sample.file("laptop"), asOnThatDay.resolve("laptop"));
        VaultCli laptop = scene.vault(log, user, "before/laptop");
        laptop.out("accept-restore", "--yes");
        assertSameHistoryAndPasswords(laptop);
        Sample.copy(sample.file("cursor.json"), asOnThatDay.resolve("cursor.json"));
        assertThat(scene.as(
                                sample.account("auditor"),
                                "audit",
                                "verify",
                                "--dir=before/auditor",
                                "--heads=before/cursor.json")
                        .output())
                .contains("The log is intact");
    }

    private void assertSameHistoryAndPasswords(VaultCli device) {
        assertThat(historyOf(device)).startsWith(sample.texts("history").toArray(String[]::new));
        assertThat(device.out("get", "bank.example")).isEqualTo(sample.text("bankPassword"));
        assertThat(device.out("get", "pension.example")).isEqualTo(sample.text("pensionPassword"));
    }
}
