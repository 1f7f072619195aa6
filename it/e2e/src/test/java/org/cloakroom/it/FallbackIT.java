package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.cloakroom.it.pages.Screen.CANNOT_SATISFY;
import static org.cloakroom.it.pages.Screen.CONSENT;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.NEEDS_LOGIN;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.adapter.Policy;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.AccessLog;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;

/** Plain OIDC beside private sign-on: the ways into it, and that Keycloak learns the site only by the user's choice. */
@Isolated
class FallbackIT {
    private static final By STANDARD_SIGN_IN =
            By.xpath("//main//*[self::a or self::button][contains(., 'standard sign-in')]");
    private static final By PLAIN_OIDC_SCREEN = By.cssSelector("main[data-screen=plain-oidc]");

    @RegisterExtension
    final Stage stage = new Stage();

    private final AccessLog accessLog = TestKeycloak.running().accessLog();
    private final LiveRealm realm = LiveRealm.shared();
    private final TestSite shop = stage.siteWithOidc(Site.SHOP, realm);
    private final Browser browser = stage.browser();
    private final Visitor ada = new Visitor(browser, realm.newAccount());

    @Test
    void theOidcLinkGivesTheSameKindOfPrincipalAndOnlyTheClaimsAskedFor() {
        ada.site().open(shop.origin()).signInWithOidc();

        browser.find(LoginPage.SUBMIT);
        assertThat(browser.url()).contains("code_challenge_method=S256");
        Me me = logInAtKeycloak(ada);
        assertThat(me.claims())
                .containsOnlyKeys("firstName", "email", "membership")
                .contains(entry("firstName", "Ada"));
        assertAccessible("shop-oidc");
    }

    @Test
    void aMinorIsTurnedAwayOnBothPaths() {
        String birthdate = LocalDate.now(ZoneOffset.UTC).minusYears(13).toString();
        Visitor minor = new Visitor(browser, realm.newAccount("Bo", Map.of("birthdate", birthdate)));

        minor.beginSignOn(shop);
        minor.enrol();
        minor.wallet().on(CANNOT_SATISFY).proceed();
        assertThat(minor.refusal()).isEqualTo("DECLINED");

        browser.clearStorage(TestKeycloak.running().url());
        minor.site().open(shop.origin()).signInWithOidc();
        new LoginPage(browser).logIn(minor.account());
        assertThat(minor.refusal()).isEqualTo("UNMET_CONDITION");
        assertThat(minor.isSignedInAt(shop)).isFalse();
    }

    @Test
    void aRealmWithoutCloakroomLeadsToAnOffer() {
        LiveRealm plain = LiveRealm.withoutCloakroom();
        TestSite forum = stage.siteWithOidc(Site.FORUM, plain);
        Visitor visitor = new Visitor(browser, plain.newAccount());

        assertThat(accessLog.during(() -> {
                    visitor.beginSignOn(forum);
                    browser.find(By.cssSelector("main[data-offer=oidc]"));
                }))
                .isEmpty();
        assertAccessible("oidc-offer");

        browser.find(STANDARD_SIGN_IN).click();
        logInAtKeycloak(visitor);
    }

    @Test
    void theWalletOffersItToAUserWhoPrefersIt() {
        assertSiteUnnamedDuring(() -> ada.beginSignOn(shop).on(NEEDS_LOGIN));

        browser.find(STANDARD_SIGN_IN).click();
        assertThat(browser.find(PLAIN_OIDC_SCREEN).getText()).contains("your date of birth");
        assertAccessible("plain-oidc-conditions");
        ada.wallet().proceed();
        logInAtKeycloak(ada);
    }

    @Test
    void alwaysUsePlainOidcStillTakesAClick() {
        browser.open(realm.walletUrl());
        ada.wallet().on(HOME).toggle("plainOidc");

        assertSiteUnnamedDuring(() -> {
            ada.beginSignOn(shop);
            browser.find(PLAIN_OIDC_SCREEN);
        });

        ada.wallet().proceed();
        logInAtKeycloak(ada);
    }

    @Test
    void aBrowserWithoutWebAssemblyIsOfferedIt() {
        browser.runInEveryPage("delete window.WebAssembly");

        assertSiteUnnamedDuring(() -> {
            ada.beginSignOn(shop).on(Screen.ERROR);
            browser.find(STANDARD_SIGN_IN).click();
            browser.find(PLAIN_OIDC_SCREEN);
        });

        ada.wallet().proceed();
        logInAtKeycloak(ada);
    }

    @Test
    void anotherSiteCannotSendTheUserIntoIt() {
        ada.site().open(stage.site(Site.FORUM, realm).origin());

        assertSiteUnnamedDuring(() -> {
            browser.run("location = arguments[0]", shop.origin() + "/cloakroom/oidc");
            browser.find(By.cssSelector("main[data-offer=oidc]"));
        });

        browser.find(STANDARD_SIGN_IN).click();
        logInAtKeycloak(ada);
    }

    @Test
    void aSiteMayForbidIt() {
        Site strict = new Site(
                "club", "The Club", "Private only.", Policy.pseudonymous().privateOnly(), Optional.empty());
        TestSite club = stage.siteWithOidc(strict, realm);
        browser.open(realm.walletUrl());
        ada.wallet().on(HOME).toggle("plainOidc");

        assertSiteUnnamedDuring(() -> {
            ada.site().open(club.origin()).signInWithOidc();
            assertThat(ada.refusal()).isEqualTo("NOT_ALLOWED");

            ada.beginSignOn(club);
            ada.enrol();
            ada.wallet().on(CONSENT);
            assertThat(browser.findAll(STANDARD_SIGN_IN)).isEmpty();
            assertThat(ada.consent().mode()).isEqualTo("private");
        });
    }

    @Test
    void aLinkedPseudonymReachesTheOidcAccount() {
        Me privately = ada.firstSignOn(shop);
        assertThat(browser.findAll(By.id("linked"))).isEmpty();
        ada.site().signOutIfSignedIn();
        ada.site().signInWithOidc();
        proceedThroughLoginIfAsked();

        browser.find(By.xpath("//button[.='Link my private ID']")).click();
        assertThat(ada.wallet().on(CONSENT).text())
                .contains("Link your private ID")
                .doesNotContain("Your account name");
        assertAccessible("consent-link");
        assertThat(ada.consent().mode()).as("the session after linking").isEqualTo("oidc");
        assertAccessible("shop-linked");

        assertThat(accessLog.during(() -> assertThat(ada.signOn(shop)).isEqualTo(privately)))
                .isEmpty();
        assertThat(browser.find(By.id("linked")).getText())
                .contains(ada.account().id());
    }

    @Test
    void aSiteMayTrustSeveralIssuers() {
        LiveRealm partner = LiveRealm.create(Map.of());
        TestSite forum = stage.siteTrusting(Site.FORUM, realm, partner);
        Visitor atPartner = new Visitor(browser, partner.newAccount());
        Me first = ada.firstSignOn(forum);

        browser.open(forum.origin() + "/cloakroom/sign-in?issuer=" + partner.name());
        atPartner.enrol();

        assertThat(atPartner.consent().subject()).isNotNull().isNotEqualTo(first.subject());
        assertThat(ada.signOn(forum)).isEqualTo(first);
    }

    private void proceedThroughLoginIfAsked() {
        browser.find(By.cssSelector("#kc-login, main[data-signed-in=true]"));
        if (!browser.findAll(LoginPage.SUBMIT).isEmpty()) {
            new LoginPage(browser).logIn(ada.account());
        }
    }

    private Me logInAtKeycloak(Visitor visitor) {
        new LoginPage(browser).logIn(visitor.account());
        Me me = visitor.site().awaitSignedIn();
        assertThat(me.mode()).isEqualTo("oidc");
        assertThat(me.subject()).isEqualTo(visitor.account().id());
        return me;
    }

    private void assertSiteUnnamedDuring(Runnable steps) {
        assertThat(accessLog.during(steps))
                .noneMatch(line -> line.contains(".localhost") || line.contains("client_id=site-"));
    }

    private void assertAccessible(String page) {
        browser.saveScreenshot(page);
        assertThat(Axe.violations(browser)).as(page).isEmpty();
    }
}
