package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.pages.Screen.CONSENT;

import java.util.Map;
import java.util.Optional;
import org.cloakroom.adapter.Policy;
import org.cloakroom.demo.Site;
import org.cloakroom.it.cards.CardRealm;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.RealmCli;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;

/** A realm's display name is any text that an admin or an import gives it. */
class RealmNameIT {
    private static final String MARKUP =
            "=1+1 ${7*7} {account} <img id=\"injected\" src=x onerror=\"window.ran=1\"><script>window.ran=1</script>";
    /** They end an isolation, reverse what follows, and clear a terminal. */
    private static final String CONTROLS = "\u2069\u202e\u001b[2J";

    @RegisterExtension
    final Stage stage = new Stage();

    private final LiveRealm realm = LiveRealm.create(Map.of());

    @BeforeEach
    void nameTheRealm() {
        realm.admin().put("/" + realm.name(), Map.of("displayName", MARKUP + CONTROLS));
    }

    @Test
    void theWalletShowsItAsText() {
        TestSite club =
                stage.site(new Site("club", "The Club", "Welcome.", Policy.pseudonymous(), Optional.empty()), realm);
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        ada.beginSignOn(club);
        ada.enrol();

        assertThat(ada.wallet().on(CONSENT).text())
                .contains(MARKUP + "\ufffd".repeat(3) + "[2J is not told")
                .doesNotContain("\u202e");
        assertThat(ada.browser().findAll(By.id("injected"))).isEmpty();
        ada.browser().saveScreenshot("consent-realm-name");
    }

    @Test
    void keycloaksPagesHaveItOnlyInTheThemesHeaderAndNoCommandPrintsItsControls() {
        Browser browser = stage.browser();
        PasswordRealm passwords = PasswordRealm.in(realm, TestKeycloak.running().url(), realm.admin());

        browser.open(new CardRealm(realm).url("/lost"));
        browser.find(By.id("cloakroom-lost-card"));
        assertNamedOnlyInTheHeader(browser, "lost-card");
        new PasswordPages(browser, passwords)
                .open("app")
                .useOrdinaryPassword(realm.newAccount())
                .awaitEnrolment();
        assertNamedOnlyInTheHeader(browser, "password-set");
        assertThat(passwords.command().output()
                        + new RealmCli(realm).run("doctor").output())
                .contains("Device passwords are on", realm.name())
                .doesNotContain("\u001b", "\u202e");
    }

    private static void assertNamedOnlyInTheHeader(Browser browser, String page) {
        assertThat(browser.find(By.id("kc-header-wrapper")).getText()).contains("=1+1", "7*7");
        assertThat(browser.find(By.tagName("main")).getText()).doesNotContain("=1+1", "\u202e");
        assertThat(browser.findAll(By.cssSelector("[onerror]"))).isEmpty();
        assertThat(browser.run("return window.ran")).isNull();
        browser.saveScreenshot(page + "-realm-name");
    }
}
