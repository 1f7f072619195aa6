package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.cloakroom.demo.Site;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.Oathtool;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.pages.HistoryPage;
import org.cloakroom.it.pages.Visitor;

/** Makes {@code vaults/}: an audited realm with two logs, a vault at one and a vault at both, a trail, and an auditor's folder. */
final class VaultsSample {
    private static final String CODE_KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

    private final Scene scene;
    private final Sample sample;
    private final LiveRealm realm;
    private final Account user;
    private final LogProcess log;
    private final LogProcess secondLog;

    private VaultsSample(Scene scene) {
        this.scene = scene;
        sample = scene.sample;
        realm = scene.realm;
        user = scene.remember("user", realm.newAccount());
        realm.enableCloakroom(Map.of());
        log = scene.log(Scene.LOG, "log").auditing(realm.issuer()).launch();
        secondLog = scene.log(Scene.SECOND_LOG, "second-log").launch();
    }

    static void make(Scene scene) throws Exception {
        new VaultsSample(scene).make();
    }

    private void make() throws Exception {
        realm.admin().put("/" + realm.name(), Map.of("eventsEnabled", true));
        scene.asAdmin("realm", "committee", "approve", "--auditors", "--yes", scene.formCommittee("Audit Board"));
        log.awaitReady();
        secondLog.awaitReady();
        scene.asAdmin("realm", "audit", "--log=" + Scene.LOG, "--auditors=Audit Board", "--yes");
        scene.remember("auditor", new EscrowRealm(realm, realm.admin()).newAdmin("cloakroom-audit"));

        Visitor visitor = new Visitor(scene.browser(), user);
        visitor.enrolFromHome(realm.walletUrl());
        signOnAndHaveOneRecordOpened(visitor);
        fillAVault();
        shareAVaultBetweenBothLogs();
        HistoryPage.open(visitor, realm.walletUrl()).awaitSound();
        IndexedDb.at(realm, visitor.browser()).saveAs(sample, "wallet.json");
        FrozenVaultsIT.auditor(scene, "export", "--cursor=cursor.json");
        FrozenVaultsIT.auditor(scene, "verify");

        secondLog.stop();
        log.stop();
        scene.keep(
                "log",
                "second-log",
                "laptop",
                "tablet",
                "auditor",
                "cursor.json",
                "committee/court/own",
                "committee/council/own");
        LogProcess.Run backup = log.run("backup", sample.file("log.backup").toString());
        assertThat(backup.status()).as(backup.output()).isZero();
        sample.expect(
                "passphrases",
                Map.of(
                        "log.backup", LogProcess.BACKUP_PASSPHRASE,
                        "extension.json", Device.PASSPHRASE,
                        "committee", Cli.PASSPHRASE,
                        "laptop", "the passphrase of laptop",
                        "tablet", "the passphrase of tablet"));
    }

    private void signOnAndHaveOneRecordOpened(Visitor visitor) throws Exception {
        try (KeptSite wiki = new KeptSite(scene, Site.WIKI, Scene.WIKI);
                KeptSite payroll = new KeptSite(scene, Site.PAYROLL, Scene.PAYROLL)) {
            sample.expect("atWiki", wiki.signOn(visitor));
            assertThat(FrozenVaultsIT.openAll(scene)).contains(Scene.WIKI);
            payroll.signOn(visitor);
        }
    }

    /** The revocation starts a second epoch, so the entries before it need shifted shares. */
    private void fillAVault() throws Exception {
        VaultCli laptop = scene.vault(log, user, "laptop");
        String recoveryKey = laptop.enroll(1, Scene.LOG);
        sample.expect("recoveryKey", recoveryKey);
        sample.expect("bankPassword", laptop.out("add", "bank.example", "--username", "ada"));
        laptop.out("get", "bank.example");
        try (Device desktop = scene.extension("desktop", user);
                PasskeySite shop = new PasskeySite(scene, desktop)) {
            desktop.toVault().beginSetUp(Scene.LOG);
            desktop.type("recovery-key", recoveryKey).click("action.continue").settled("entries");
            PasskeySite.Passkey passkey = shop.register();
            shop.assertSignsFor(passkey);
            sample.expect("passkey", passkey);
            desktop.section("entries");
            new IndexedDb(desktop.browser()).saveAs(sample, "extension.json");
        }
        Oathtool code = new Oathtool(CODE_KEY);
        laptop.out("totp", "add", "mail.example", code.uri());
        sample.expect("codeKey", CODE_KEY);
        code.check(laptop, "mail.example");

        VaultCli phone = scene.vault(log, user, "phone");
        phone.knowing(recoveryKey);
        phone.out("enroll", "--log", Scene.LOG, "--name", "phone");
        laptop.out("devices", "revoke", "phone");
        laptop.out("auditors", "allow", "--yes");
        sample.expect("pensionPassword", laptop.out("add", "pension.example", "--username", "ada"));
        laptop.out("get", "pension.example");
        sample.expect("history", FrozenVaultsIT.historyOf(laptop));
    }

    private void shareAVaultBetweenBothLogs() {
        VaultCli tablet = scene.vault(log, scene.remember("secondUser", realm.newAccount()), "tablet");
        tablet.enroll(2, Scene.LOG, Scene.SECOND_LOG);
        sample.expect("sharedPassword", tablet.out("add", "news.example"));
    }
}
