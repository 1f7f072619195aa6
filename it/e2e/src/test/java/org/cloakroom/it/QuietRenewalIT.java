package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.cloakroom.it.pages.WalletOwner.detourDuring;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.OidcApp;
import org.cloakroom.it.harness.ReminderCookie;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletOwner;
import org.cloakroom.it.pages.WalletOwner.Detour;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Logins to an ordinary app, in a browser that holds a wallet. {@link RenewalGrantIT} has the guards on the grant. */
@Isolated
class QuietRenewalIT {
    @RegisterExtension
    final Stage stage = new Stage();

    @AutoClose
    private OidcApp app;

    @Test
    void aPassInItsLastPeriodIsRenewedByALoginWithAPassword() {
        int period = 10;
        WalletOwner ada = owner(LiveRealm.create(Map.of("period", List.of(String.valueOf(period)))));
        // A site's request starts the quiet time. Without it, the home page would renew if a period ended just then.
        ada.visitor()
                .beginSignOn(stage.site(Site.FORUM, ada.realm()))
                .on(Screen.NEEDS_LOGIN)
                .cancel();
        ada.visitor().refusal();
        ada.enrolAt(ada.realm().walletUrl());
        long oldExpiry = storedExpiry(ada);
        await().forever().until(() -> Instant.now().getEpochSecond() >= oldExpiry - period);

        assertThat(detourDuring(() -> logInWithPassword(ada.visitor()))).isEqualTo(Detour.RENEWED);

        assertThat(storedExpiry(ada)).isGreaterThan(oldExpiry);
    }

    @Test
    void aRenewalHappensOnceLeavesNoTraceInHistoryAndKeepsThePseudonym() {
        WalletOwner ada = owner(LiveRealm.shared());
        TestSite forum = stage.site(Site.FORUM, ada.realm());
        Me first = ada.visitor().firstSignOn(forum);
        assertThat(ada.logInToApp()).isEqualTo(Detour.NONE);

        assertThat(ada.due().logInToApp()).isEqualTo(Detour.RENEWED);

        assertThat(ada.browser().devTools("Page.getNavigationHistory", Map.of()).toString())
                .doesNotContain("grant=", "renew.html", "required-action");
        assertThat(ada.logInToApp()).isEqualTo(Detour.NONE);
        assertThat(TestKeycloak.running()
                        .accessLog()
                        .during(() -> assertThat(ada.visitor().signOn(forum)).isEqualTo(first)))
                .isEmpty();
    }

    @Test
    void aLoginWithAnotherRequiredActionAndASlowAppStillEndsWell() {
        WalletOwner ada = enrolledOwner().due();
        Account account = ada.visitor().account();
        String user = "/" + ada.realm().name() + "/users/" + account.id();
        TestKeycloak.running().admin().put(user, Map.of("requiredActions", List.of("UPDATE_PASSWORD")));
        // Longer than the timers of the pages on the way, which must not fire a second navigation.
        app.delayCallbacks(Duration.ofSeconds(6));

        Detour detour = detourDuring(() -> {
            app.beginLogin(ada.browser(), "");
            ada.browser().find(By.id("password-new")).sendKeys("changed");
            ada.browser().find(By.id("password-confirm")).sendKeys("changed", Keys.ENTER);
            app.awaitLogin(ada.browser(), account);
        });

        assertThat(detour).isEqualTo(Detour.RENEWED);
    }

    @Test
    void framesPopupsAndBrowsersWithoutScriptLogInAsBefore() {
        WalletOwner ada = enrolledOwner().due();
        Browser browser = ada.browser();
        Account account = ada.visitor().account();
        browser.open(app.url());

        assertThat(detourDuring(() -> {
                    browser.run(
                            "document.body.append(Object.assign(document.createElement('iframe'), {src: arguments[0]}))",
                            app.loginUrl(""));
                    app.awaitCodeFor(account);
                }))
                .isEqualTo(Detour.NONE);

        assertThat(detourDuring(() -> {
                    browser.run("window.popup = open(arguments[0], 'login', 'popup')", app.loginUrl(""));
                    app.awaitCodeFor(account);
                }))
                .isEqualTo(Detour.TURNED_BACK);
        browser.until(
                "a popup that knows its opener",
                () -> browser.run("return popup.location.pathname === '/callback' && popup.opener === window"));

        ada.due();
        browser.devTools("Emulation.setScriptExecutionDisabled", Map.of("value", true));
        assertThat(detourDuring(() -> {
                    browser.open(app.loginUrl(""));
                    app.awaitCodeFor(account);
                }))
                .isEqualTo(Detour.TURNED_BACK);
    }

    @Test
    void anotherUserOfTheBrowserIsLeftAloneAndTheOwnerStillRenews() {
        WalletOwner ada = enrolledOwner().due();
        Visitor bob = new Visitor(ada.browser(), ada.realm().newAccount());

        logOut(ada);
        assertThat(detourDuring(() -> logInWithPassword(bob))).isEqualTo(Detour.NONE);

        logOut(ada);
        assertThat(detourDuring(() -> logInWithPassword(ada.visitor()))).isEqualTo(Detour.RENEWED);
    }

    @Test
    void aWalletThatFailsOrWasClearedHoldsUpNoLogin() {
        WalletOwner ada = enrolledOwner().due();
        Browser browser = ada.browser();

        browser.devTools("Network.enable", Map.of());
        browser.devTools("Network.setBypassServiceWorker", Map.of("bypass", true));
        browser.devTools("Network.setBlockedURLs", Map.of("urls", List.of("*/cloakroom/credentials")));
        assertThat(ada.logInToApp()).isEqualTo(Detour.WALLET_FAILED);
        assertThat(ada.logInToApp()).isEqualTo(Detour.NONE);

        browser.devTools("Network.setBlockedURLs", Map.of("urls", List.of("*/wallet.js")));
        ada.due();
        app.beginLogin(browser, "");
        browser.find(By.cssSelector("body[data-resume]"));
        browser.saveScreenshot("quiet-renewal");
        app.awaitLogin(browser, ada.visitor().account());

        browser.devTools("Network.setBlockedURLs", Map.of("urls", List.of()));
        browser.devTools(
                "Storage.clearDataForOrigin",
                Map.of("origin", TestKeycloak.running().url(), "storageTypes", "indexeddb"));
        assertThat(ada.due().logInToApp()).isEqualTo(Detour.WALLET_ABSENT);
        assertThat(ReminderCookie.read(browser, ada.realm())).isEmpty();
    }

    private WalletOwner owner(LiveRealm realm) {
        app = new OidcApp(realm);
        return new WalletOwner(new Visitor(stage.browser(), realm.newAccount()), realm, app);
    }

    private WalletOwner enrolledOwner() {
        return owner(LiveRealm.shared()).enrolAt(LiveRealm.shared().walletUrl());
    }

    private void logInWithPassword(Visitor visitor) {
        app.beginLogin(visitor.browser(), "&prompt=login");
        visitor.browser().find(LoginPage.SUBMIT);
        // Keycloak asks a user whom it knows for the password alone.
        visitor.browser()
                .findAll(By.id("username"))
                .forEach(field -> field.sendKeys(visitor.account().username()));
        visitor.browser().find(By.id("password")).sendKeys(visitor.account().password(), Keys.ENTER);
        app.awaitLogin(visitor.browser(), visitor.account());
    }

    private static void logOut(WalletOwner owner) {
        owner.browser().open(owner.realm().issuer() + "/protocol/openid-connect/logout");
        owner.browser().find(By.id("kc-logout")).click();
        owner.browser().until("a logout", () -> owner.browser().text().contains("You are logged out"));
    }

    /** Reads from a page of the wallet's origin that runs none of its code, since its home page would renew. */
    private static long storedExpiry(WalletOwner owner) {
        owner.browser().open(owner.realm().walletUrl() + "wallet.css");
        return (Long) owner.browser().run("""
                const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
                return result(indexedDB.open(arguments[0]))
                  .then((database) => result(database.transaction("accounts").objectStore("accounts").getAll()))
                  .then(([account]) => account.credential.facts.expiry);
                """, "cloakroom " + owner.realm().issuer());
    }
}
