package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.pages.Screen.CONSENT;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.PLAIN_OIDC;

import java.util.List;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;

/** The wallet's home page: the credential, the sites and the settings. */
@Isolated
class WalletHomeIT {
    @RegisterExtension
    final Stage stage = new Stage();

    private final LiveRealm realm = LiveRealm.shared();
    private final TestSite shop = stage.site(Site.SHOP, realm);
    private final TestSite forum = stage.siteWithOidc(Site.FORUM, realm);
    private final Browser browser = stage.browser();
    private final Visitor ada = new Visitor(browser, realm.newAccount());
    private final WalletPage wallet = ada.wallet();

    @Test
    void itShowsTheCredentialAndWhatEachSiteWasToldWithoutAskingKeycloak() {
        ada.beginSignOn(shop);
        ada.enrol();
        wallet.on(CONSENT).toggle("membership");
        ada.consent();
        ada.site().open(forum.origin()).continueAsGuest();
        ada.consent();

        assertThat(TestKeycloak.running().accessLog().during(this::openHome)).isEmpty();

        assertThat(browser.find(By.className("pass")).getText())
                .contains(ada.account().username(), "Valid until", "Ada", "May 17, 1990", "gold");
        assertThat(listedSites()).containsExactlyInAnyOrder(forum.origin(), shop.origin());
        assertThat(wallet.unfold(shop.origin()).getText())
                .contains("Your private ID", "You are 18 or older", "First name", "Ada", "Membership", "gold")
                .doesNotContain("1990", ada.account().email());
        assertThat(wallet.unfold(forum.origin()).getText())
                .contains("as a guest")
                .doesNotContain("private ID", "gold");
    }

    @Test
    void aPassThatNeedsNothingIsRenewedOnlyByAButtonThatSaysSo() {
        ada.enrolFromHome(realm.walletUrl());
        openHome();
        assertThat(wallet.text()).contains("ready to use").doesNotContain("Continue");
        browser.saveScreenshot("home-settled");

        assertThat(TestKeycloak.running().accessLog().during(() -> {
                    wallet.choose("Renew my pass now");
                    assertThat(wallet.notice()).contains("up to date");
                }))
                .anyMatch(line -> line.contains("/cloakroom/credentials"));
    }

    @Test
    void forgettingSitesKeepsTheAccountsThere() {
        String subject = ada.firstSignOn(shop).subject();
        ada.signOn(forum);
        openHome();

        wallet.unfold(shop.origin()).findElement(By.tagName("button")).click();
        assertThat(wallet.notice()).contains("Removed");
        assertThat(listedSites()).containsExactly(forum.origin());

        assertThat(ada.signOn(shop).subject()).isEqualTo(subject);
        openHome();
        wallet.choose("Forget all sites").notice();
        openHome();
        assertThat(listedSites()).isEmpty();
    }

    @Test
    void removingTheAccountRemovesItsSites() {
        ada.firstSignOn(shop);
        openHome();

        wallet.unfold("Remove from this browser");
        wallet.choose("I have my key, remove it").notice();

        openHome();
        assertThat(wallet.text()).contains("Set up private sign-in").doesNotContain("Ada", "shop");
    }

    @Test
    void alwaysUsingPlainOidcLastsUntilItIsUnticked() {
        assertThat(ada.enrolFromHome(realm.walletUrl()).isTicked("plainOidc")).isFalse();
        wallet.toggle("plainOidc");

        assertThat(ada.beginSignOn(forum).on(PLAIN_OIDC).text()).contains("That you are signing in to this site");
        wallet.proceed();
        assertThat(ada.site().awaitSignedIn().mode()).isEqualTo("oidc");
        assertThat(ada.beginSignOn(shop).on(CONSENT).text()).contains("allows only private sign-in");
        ada.consent();

        openHome();
        assertThat(wallet.unfold(forum.origin()).getText()).contains("standard sign-in");
        assertThat(wallet.isTicked("plainOidc")).isTrue();
        wallet.toggle("plainOidc");
        assertThat(ada.signOn(forum).mode()).isNotEqualTo("oidc");
    }

    private void openHome() {
        browser.open(realm.walletUrl());
        wallet.on(HOME);
    }

    private List<String> listedSites() {
        return browser.findAll(By.cssSelector("[data-origin]")).stream()
                .map(site -> site.getDomAttribute("data-origin"))
                .toList();
    }
}
