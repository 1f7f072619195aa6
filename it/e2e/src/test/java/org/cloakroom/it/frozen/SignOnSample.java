package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.demo.Radio;
import org.cloakroom.demo.Site;
import org.cloakroom.demo.SiteServer;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.pages.DeviceOwner;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.subscription.Subscribers;
import org.eclipse.jetty.server.Server;
import org.openqa.selenium.By;

/** Makes {@code sign-on/}: a user who has replaced their secret, two of their wallets, two sites, and a case against them. */
record SignOnSample(Scene scene, Sample sample, LiveRealm realm) {
    static void make(Scene scene) throws Exception {
        new SignOnSample(scene, scene.sample, scene.realm).make();
    }

    /** Takes a seat at the radio, and waits for its player. */
    static void listen(Scene scene, Visitor visitor) throws Exception {
        int port = FreePort.next();
        RelyingParty party = RelyingParty.builder(scene.realm.issuer(), Scene.RADIO)
                .metadataFile(scene.folder.resolve("radio.json"))
                .build();
        Server radio = SiteServer.serve(port, Radio.app(party));
        scene.switchboard.connect(Scene.RADIO, port);
        try {
            Browser browser = visitor.browser();
            String wallet = browser.window();
            browser.open(Scene.RADIO + "/");
            visitor.wallet().on(Screen.SEAT_CONSENT).proceed();
            String player = browser.switchToWindowAt(Scene.RADIO);
            browser.find(By.id("radio"));
            browser.closeWindow(player, wallet);
        } finally {
            radio.stop();
        }
    }

    private void make() throws Exception {
        Account user = scene.remember("user", new Subscribers(realm, realm.admin()).newAccount());
        realm.enableCloakroom(Map.of(
                "services", List.of("radio origin=" + Scene.RADIO + " role=premium epoch=15s server=realm"),
                "escrowRetention", List.of(String.valueOf(FrozenSignOnIT.RETENTION.toSeconds()))));
        scene.asAdmin("realm", "committee", "approve", "--yes", scene.formCommittee("Review Board"));
        scene.remember("unmasker", new EscrowRealm(realm, realm.admin()).newAdmin("cloakroom-unmask"));

        Visitor laptop = new Visitor(scene.browser(), user);
        laptop.enrolFromHome(realm.walletUrl());
        try (KeptSite shop = new KeptSite(scene, Site.SHOP, Scene.SHOP)) {
            sample.expect("atShop", shop.signOn(laptop));
        }
        signOnAndBeReported(laptop);

        String recoveryKey = new DeviceOwner(laptop, realm.walletUrl()).replaceSecret();
        sample.expect("recoveryKey", recoveryKey);
        Visitor phone = new Visitor(scene.browser(), user);
        DeviceOwner phoneOwner = new DeviceOwner(phone, realm.walletUrl());
        phoneOwner.logInFromHome(Screen.RESTORE).typeRecoveryKey(recoveryKey).proceed();
        phone.wallet().notice();
        try (KeptSite shop = new KeptSite(scene, Site.SHOP, Scene.SHOP)) {
            assertThat(List.of(shop.move(laptop), shop.signOn(phone)))
                    .containsOnly(FrozenSignOnIT.me(sample, "atShop"));
        }
        phoneOwner.openHome();
        LockKey.lock(phone, sample);
        sample.expect("devices", FrozenSignOnIT.devicesOf(realm, user));
        listen(scene, laptop);

        IndexedDb.at(realm, laptop.browser()).saveAs(sample, "wallet.json");
        IndexedDb.at(realm, phone.browser()).saveAs(sample, "locked-wallet.json");
        scene.keep(
                "shop",
                "forum",
                "committee/committee.txt",
                "committee/court/own",
                "committee/council/own",
                "committee/ombudsman/own");
    }

    private void signOnAndBeReported(Visitor visitor) throws Exception {
        try (KeptSite forum = KeptSite.forum(scene)) {
            sample.expect("atForum", forum.signOn(visitor));
            String evidence = forum.evidenceOf(visitor);
            sample.write("committee/evidence.txt", evidence);
            sample.write("committee/case.txt", forum.fileCase(evidence, "Spam"));
            sample.keep(
                    "committee/approval.txt",
                    scene.authority("committee/court")
                            .send("authority", "approve", "--yes", sample.file("committee/case.txt")));
        }
    }
}
