package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.Map;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Children;
import org.cloakroom.demo.Site;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.BridgeJourney;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.Linkage;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The same jar on the oldest Keycloak that it supports. */
@Order(TestKeycloak.LAST)
@Isolated
class OldestKeycloakIT {
    @RegisterExtension
    final Stage stage = new Stage();

    @Test
    void privateSignOnPlainOidcAndTheBridgeWork(@TempDir Path folder) throws Exception {
        TestKeycloak.stopIfRunning();
        Checkout checkout = Checkout.current();
        try (Children children = new Children()) {
            LocalKeycloak keycloak = new LocalKeycloak(folder, FreePort.next(), children);
            keycloak.install(checkout.root().resolve("it/e2e/target/oldest-keycloak.tar.gz"), checkout.extensionJar());
            assertThat(Linkage.missing(checkout.extensionJar(), folder)).isEmpty();
            keycloak.start();
            // This version opens its port before it prints its name.
            await().untilAsserted(
                            () -> assertThat(keycloak.serverLog()).content().contains("Keycloak 26.4.7"));

            LiveRealm realm = new LiveRealm(keycloak.url(), keycloak::admin);
            realm.enableCloakroom(Map.of());

            HttpDevice laptop = HttpDevice.enrol(realm);
            HttpDevice phone = laptop.addAnother();
            laptop.remove(phone);
            assertThat(phone.wallet().holder().status()).isEqualTo(401);
            keycloak.admin().delete(laptop.userPath());
            assertThat(PublishedLists.of(realm).handles()).containsExactly(phone.handle(), laptop.handle());

            TestSite shop = stage.siteWithOidc(Site.SHOP, realm);
            Visitor ada = new Visitor(stage.browser(), realm.newAccount());

            Me first = ada.firstSignOn(shop);
            assertThat(first.mode()).isEqualTo("private");
            assertThat(ada.signOn(shop)).isEqualTo(first);

            Visitor elsewhere = new Visitor(stage.browser(), ada.account());
            elsewhere.site().open(shop.origin()).signInWithOidc();
            new LoginPage(elsewhere.browser()).logIn(ada.account());
            assertThat(elsewhere.site().awaitSignedIn().mode()).isEqualTo("oidc");

            BridgeJourney.verify(
                    new Bridge(keycloak.url(), keycloak.admin(), keycloak.url().replace("localhost", "127.0.0.1")),
                    realm);
            verifyDevicePasswords(PasswordRealm.in(realm, keycloak.url(), keycloak.admin()), stage.browser());
            assertThat(keycloak.serverLog()).content().doesNotContain(" ERROR ");
        }
    }

    /** Failed logins are counted through another method here. */
    private static void verifyDevicePasswords(PasswordRealm realm, Browser browser) {
        realm.lockOutAfter(5);
        Account ada = realm.live().newAccount();
        PasswordPages pages = new PasswordPages(browser, realm);
        pages.open("app").useOrdinaryPassword(ada).choose("right").awaitIn();
        assertThat(pages.open("app").logIn(ada.username(), "wrong").error()).startsWith("Invalid");
        await().until(() -> realm.failures(ada) == 1);
        realm.addKey(1);
        pages.open("app").logIn(ada.username(), "right").awaitIn();
    }
}
