package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloakroom.demo.Site;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.pages.DeviceOwner;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's wallets, realm, sites and committee, under today's code. See frozen/README.md. */
@Isolated
class FrozenSignOnIT {
    /** The longest that a realm can keep what unmasks a user. */
    static final Duration RETENTION = Duration.ofDays(3650);

    private Scene scene;
    private Sample sample;

    static List<Sample> samples() throws IOException {
        return Sample.ofEveryRelease("sign-on");
    }

    static Me me(Sample sample, String name) {
        return Sample.JSON.convertValue(sample.expected(name), Me.class);
    }

    static List<String> devicesOf(LiveRealm realm, Account user) {
        return realm.admin()
                .get("/" + realm.name() + "/users/" + user.id() + "/credentials")
                .valueStream()
                .filter(credential -> credential.path("type").asText().equals("cloakroom-device"))
                .map(device -> device.path("id").asText() + " "
                        + device.path("userLabel").asText())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theUserKeepsTheirAccountsAndTheCommitteeItsPower(Sample frozen, @TempDir Path folder) throws Exception {
        try (Scene opened = Scene.toOpen(frozen, folder)) {
            scene = opened;
            sample = frozen;
            Account user = sample.account("user");
            storedPassesSignOnWithSavedMetadata(user);
            theWalletRenews(scene.returning(user, "wallet.json"));
            try (KeptSite forum = KeptSite.forum(scene)) {
                theRecoveryKeyBringsBothSecrets(new Visitor(scene.browser(), user), forum);
                theOldCaseIsDecided(forum, user);
            }
        }
    }

    /** With the site's and the browsers' clocks on that day, and a site that cannot reach Keycloak. */
    private void storedPassesSignOnWithSavedMetadata(Account user) throws Exception {
        Duration back = Duration.between(Instant.now(), sample.madeAt());
        String clock = "Date.now = (now => () => now() + %d)(Date.now);".formatted(back.toMillis());
        scene.switchboard.disconnect(Scene.KEYCLOAK);
        try (KeptSite shop = new KeptSite(scene, Site.SHOP, Scene.SHOP, Clock.offset(Clock.systemUTC(), back))) {
            scene.connectKeycloak();
            Visitor laptop = scene.returning(user, "wallet.json");
            laptop.browser().runInEveryPage(clock);
            assertThat(shop.signOn(laptop)).isEqualTo(me(sample, "atShop"));

            Visitor phone = scene.returning(user, "locked-wallet.json");
            phone.browser().runInEveryPage(clock);
            LockKey.plugInto(phone.browser(), sample);
            shop.begin(phone).on(Screen.UNLOCK).proceed();
            assertThat(phone.consent()).isEqualTo(me(sample, "atShop"));
        }
    }

    private void theWalletRenews(Visitor laptop) throws Exception {
        scene.renew(laptop);
        assertThat(laptop.wallet().text()).contains(Scene.SHOP, Scene.FORUM);
        assertThat(devicesOf(scene.realm, laptop.account()))
                .containsExactlyInAnyOrderElementsOf(sample.texts("devices"));
        try (KeptSite shop = new KeptSite(scene, Site.SHOP, Scene.SHOP)) {
            assertThat(shop.signOn(laptop)).isEqualTo(me(sample, "atShop"));
        }
        SignOnSample.listen(scene, laptop);
    }

    /** The forum has met only the first secret, which the backup holds as a former one. */
    private void theRecoveryKeyBringsBothSecrets(Visitor newDevice, KeptSite forum) throws Exception {
        new DeviceOwner(newDevice, scene.realm.walletUrl())
                .logInFromHome(Screen.RESTORE)
                .typeRecoveryKey(sample.text("recoveryKey"))
                .proceed();
        newDevice.wallet().notice();
        assertThat(forum.move(newDevice)).isEqualTo(me(sample, "atForum"));
        try (KeptSite shop = new KeptSite(scene, Site.SHOP, Scene.SHOP)) {
            assertThat(shop.signOn(newDevice)).isEqualTo(me(sample, "atShop"));
        }
    }

    /** One approval is from that day, and one from today. */
    private void theOldCaseIsDecided(KeptSite forum, Account user) throws IOException {
        Path files = scene.folder.resolve("committee");
        Path filed = files.resolve("case.txt");
        Cli council = scene.authority("committee/council");
        if (Instant.now().isAfter(sample.madeAt().plus(RETENTION))) {
            council.run("authority", "approve", "--yes", filed).assertRefused("past the realm's retention time");
            return;
        }
        Path approval = council.send("authority", "approve", "--yes", filed);
        assertThat(scene.as(sample.account("unmasker"), "case", "open", filed, files.resolve("approval.txt"), approval)
                        .output())
                .contains("The user is " + user.username());

        String evidence = Files.readString(files.resolve("evidence.txt"));
        Path another = Files.writeString(files.resolve("another.txt"), forum.fileCase(evidence, "Threats"));
        assertThat(scene.authority("committee/ombudsman")
                        .run("authority", "approve", "--yes", another)
                        .succeeded()
                        .output())
                .contains(Scene.FORUM, "Threats");
        assertThat(scene.asAdmin("realm", "committee", "approve", "--yes", files.resolve("committee.txt"))
                        .output())
                .contains("Review Board", "It is approved");
    }
}
