package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cloakroom.adapter.KeyHolder;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.holderofkey.Attempt;
import org.cloakroom.it.holderofkey.Forger;
import org.cloakroom.it.holderofkey.Payroll;
import org.cloakroom.it.holderofkey.Payroll.Protocol;
import org.cloakroom.it.holderofkey.TokenEndpoint;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.OtpPage;
import org.cloakroom.it.pbc.PasswordPages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;

class HolderOfKeyIT extends HolderOfKeyFixture {
    @ParameterizedTest
    @CsvSource({"OIDC,false", "OIDC,true", "SAML,false", "SAML,true"})
    void theHolderGetsInAndNoThiefDoes(Protocol protocol, boolean isPrivate) throws Exception {
        Payroll site = site(protocol).withMapper(isPrivate);
        logIn(site.signIn());
        KeyHolder user = site.awaitUser(browser);
        assertThat(user.subject()).isEqualTo(protocol == Protocol.OIDC ? ada.id() : ada.username());
        assertThat(user.device().isEmpty()).isEqualTo(isPrivate);

        // With both the assertion and its proof, the attempt's owner gets in: the refusals below are for what they
        // lack.
        Attempt owner = new Attempt(site, relay);
        String brought = site.intercept(browser, () -> logIn(owner.url()));
        String presentPage = Http.location(owner.bring(brought, UnaryOperator.identity()));
        String assertion = owner.assertionIn(brought);
        String proof = site.intercept(browser, () -> browser.open(presentPage));
        assertThat(Http.location(owner.follow(owner.post(proof)))).isEqualTo("/app/");
        assertFormat(assertion, protocol, user);
        assertThat(assertion + relay.requests()).doesNotContain(Attempt.field(proof, "possession"));

        assertRefused(owner.post(proof), "UNKNOWN_REQUEST", "used up");
        assertRefused(owner.bring(brought, replayed -> assertion), "UNKNOWN_REQUEST", "used up");
        assertRefused(new Attempt(site, relay).bring(brought, replayed -> assertion), "INVALID_TOKEN", "");

        Attempt withOldProof = new Attempt(site, relay);
        String challenge = steal(site, withOldProof).split("#", 2)[1];
        assertRefused(
                withOldProof.post("challenge=" + challenge + "&possession=" + Attempt.field(proof, "possession")),
                "NOT_HOLDER",
                "proof of possession");

        browser.open(steal(site, new Attempt(site, relay)));
        assertThat(refusal())
                .as("the victim's browser answers for the thief's login")
                .isEqualTo("WRONG_BROWSER");

        String other = Forger.confirmationIn(assertion);
        String subject = protocol == Protocol.OIDC ? "\"sub\":\"" : "unspecified\">";
        assertForgeryFails(
                site,
                content -> content.replace(subject + user.subject(), subject + "boss"),
                "INVALID_TOKEN",
                "proof is not for");
        assertForgeryFails(
                site,
                content -> content.replaceFirst("(onfirmation(=|\":)\")[^\"]+", "$1" + other),
                "INVALID_TOKEN",
                "proof is not for");
        assertForgeryFails(
                site,
                content -> content.replace("\"cnf\"", "\"was\"")
                        .replace("cm:holder-of-key", "cm:bearer")
                        .replaceFirst("<ds:KeyInfo.*</ds:KeyInfo>", ""),
                "UNCONFIRMED",
                "confirms no key");
    }

    @ParameterizedTest
    @EnumSource
    void anotherSiteCannotPassOnItsUsersLogin(Protocol protocol) {
        Payroll site = site(protocol).withMapper(false);
        Payroll rogue = site(protocol).withMapper(false);
        if (protocol == Protocol.OIDC) {
            rogue.withMapper(
                    "oidc-hardcoded-claim-mapper",
                    Map.of("claim.name", "aud", "claim.value", site.clientId(), "id.token.claim", "true"));
        }
        Attempt attempt = new Attempt(site, relay);
        String brought = rogue.intercept(browser, () -> logIn(attempt.urlFor(rogue)));
        String assertion = protocol == Protocol.SAML
                ? attempt.assertionIn(brought)
                : new TokenEndpoint(realm.live(), rogue).redeem(brought, rogue.callback());

        assertThat(Forger.confirmationIn(assertion)).isNotEmpty();
        assertRefused(attempt.bring(brought, own -> assertion), "INVALID_TOKEN", "");
    }

    @Test
    void aThiefsBrowserHasNoProofAndTheHoldersGivesItOnce() {
        Payroll site = site(Protocol.SAML).withMapper(true);
        String presentPage = steal(site, new Attempt(site, relay));
        try (Browser thief = new Stage().browser()) {
            thief.open(presentPage);
            assertThat(thief.text()).contains("in the browser tab where you typed your password");
            assertThat(thief.find(By.linkText("Back to the application")).getDomAttribute("href"))
                    .isEqualTo(site.home());
            assertThat(thief.find(By.tagName("main")).getCssValue("border-radius"))
                    .isEqualTo("16px");
            Axe.audit(thief, "holder-missing-proof", DISPLAYS);
        }

        browser.open(presentPage + "x");
        assertThat(browser.text()).contains("works only once");
        String proof = site.intercept(browser, () -> browser.open(presentPage));
        browser.open(presentPage);
        assertThat(browser.text()).contains("works only once");
        assertThat(browser.run("return sessionStorage.getItem('cloakroom.possession')"))
                .isNull();

        browser.run(
                "sessionStorage.setItem('cloakroom.possession', JSON.stringify(arguments[0]))",
                Map.of(
                        "challenge",
                        Attempt.field(proof, "challenge"),
                        "possession",
                        "AQ",
                        "destination",
                        site.callback()));
        browser.open(presentPage);
        assertThat(refusal()).isEqualTo("NOT_HOLDER");
        browser.saveScreenshot("holder-wrong-proof");
    }

    @ParameterizedTest
    @EnumSource
    void theProofOutlastsAMistypedPasswordAndLaterPagesAndCoversAnyText(Protocol protocol) {
        Payroll site = site(protocol).withMapper(true).with("consentRequired", true);
        if (protocol == Protocol.SAML) {
            site.with("attributes", Map.of("saml.assertion.signature", "true", "saml.onetimeuse.condition", "true"))
                    .withMapper(
                            "saml-user-attribute-mapper",
                            Map.of("user.attribute", "membership", "attribute.name", "odd"));
        } else {
            site.withMapper(
                    "oidc-usermodel-attribute-mapper",
                    Map.of("user.attribute", "membership", "claim.name", "odd", "id.token.claim", "true"));
        }
        realm.admin().put(realm.path("/users/" + ada.id()), Map.of("requiredActions", List.of("CONFIGURE_TOTP")));
        realm.admin()
                .put(
                        realm.path(""),
                        ((ObjectNode) realm.admin().get(realm.path(""))).put("otpPolicyCodeReusable", true));
        browser.devTools("Network.clearBrowserCookies", Map.of());
        browser.open(site.signIn());

        pages.logIn(ada.username(), "wrong").error();
        pages.logIn(ada.username(), PASSWORD);
        String secret = new OtpPage(browser).setUp();
        browser.find(By.name("accept")).click();
        site.awaitUser(browser);
        logIn(site.signIn());
        new OtpPage(browser).answer(secret);

        // XML has one kind of line break.
        assertThat(site.awaitUser(browser).claims().get("odd"))
                .isIn(ODD_NAME, List.of(ODD_NAME), List.of(ODD_NAME.replace("\r", "")));
    }

    @Test
    void onlyTheLoginThatVerifiedATokenIsConfirmed() throws Exception {
        Payroll site = site(Protocol.OIDC)
                .withMapper(false)
                .with("attributes", Map.of("standard.token.exchange.enabled", "true"));
        TokenEndpoint tokens = new TokenEndpoint(realm.live(), site);
        String singleSignOn = tokens.loginUrl("same", site.callback());
        String fresh = singleSignOn + "&prompt=login";

        JsonNode first = JSON.readTree(tokens.redeemWithDpop(site.intercept(browser, () -> logIn(fresh))));
        assertThat(Forger.confirmationIn(first.toString())).isNotEmpty();
        assertThat(JSON.readTree(Forger.claimsOf(first.toString(), "access_token"))
                        .path("cnf")
                        .toString())
                .contains("jkt")
                .doesNotContain("cloakroom", "jwk");

        String early = site.intercept(browser, () -> browser.open(singleSignOn));
        String alsoEarly = site.intercept(browser, () -> browser.open(tokens.loginUrl("other", site.callback())));
        String elsewhere = site.callback() + "/other";
        site.intercept(browser, () -> logIn(tokens.loginUrl("same", elsewhere) + "&prompt=login"));
        String bearer = tokens.redeem(early, site.callback());
        assertUnconfirmed(bearer);

        // A confirmation now waits, for a code that is not redeemed.
        site.intercept(browser, () -> logIn(fresh));
        assertUnconfirmed(tokens.redeem(alsoEarly, site.callback()));
        JsonNode held = JSON.readTree(bearer);
        assertUnconfirmed(tokens.grant("grant_type=refresh_token&refresh_token="
                + held.get("refresh_token").asText()));
        assertThat(Forger.claimsOf(
                        tokens.grant("grant_type=urn:ietf:params:oauth:grant-type:token-exchange&scope=openid"
                                + "&requested_token_type=urn:ietf:params:oauth:token-type:id_token"
                                + "&subject_token_type=urn:ietf:params:oauth:token-type:access_token&subject_token="
                                + held.get("access_token").asText()),
                        "access_token"))
                .doesNotContain("cnf");
        assertUnconfirmed(tokens.redeem(site.intercept(browser, () -> browser.open(singleSignOn)), site.callback()));

        site.intercept(browser, () -> logIn(fresh));
        assertUnconfirmed(tokens.redeem(site.intercept(browser, () -> takeTheAlternative(fresh)), site.callback()));
    }

    @Test
    void settingUpCountsAfterTheLoginFlowButNotWhenTheAddressAsksForIt() {
        Payroll saml = site(Protocol.SAML).withMapper(true);
        Payroll oidc = site(Protocol.OIDC).withMapper(false);
        Account bob = realm.live().newAccount();
        try (Browser fresh = new Stage().browser()) {
            PasswordPages his = new PasswordPages(fresh, realm);
            Attempt attempt = new Attempt(oidc, relay);
            String brought = oidc.intercept(fresh, () -> {
                fresh.open(attempt.url() + "&kc_action=cloakroom-set-password");
                his.useOrdinaryPassword(bob).choose(PASSWORD);
            });
            assertRefused(attempt.bring(brought, UnaryOperator.identity()), "UNCONFIRMED", "");
        }
        try (Browser fresh = new Stage().browser()) {
            fresh.open(saml.signIn());
            new PasswordPages(fresh, realm).useOrdinaryPassword(bob).choose(PASSWORD);
            assertThat(saml.awaitUser(fresh).subject()).isEqualTo(bob.username());
        }
    }

    @Test
    void samlFailsClosedWithoutTheMapperOrTheCredentialAndWhenEncrypted() {
        Payroll site = site(Protocol.SAML);
        logIn(site.signIn());
        assertThat(refusal()).isEqualTo("UNCONFIRMED");

        takeTheAlternative(site.withMapper(false).signIn());
        assertThat(refusal()).isEqualTo("UNCONFIRMED");
        Axe.audit(browser, "holder-unconfirmed", DISPLAYS);

        String certificate =
                realm.admin().get(realm.path("/keys")).findValue("certificate").asText();
        logIn(site.with("attributes", Map.of("saml.encrypt", "true", "saml.encryption.certificate", certificate))
                .signIn());
        assertThat(refusal()).isEqualTo("INVALID_TOKEN");
        browser.find(By.tagName("summary")).click();
        assertThat(browser.text()).contains("turn off \"Encrypt assertions\"");
        browser.saveScreenshot("holder-encrypted");
    }

    @Test
    void aSiteFollowsARotationOfTheRealmsKey() throws Exception {
        Payroll site = site(Protocol.OIDC).withMapper(false);
        logIn(site.signIn());
        String before = site.awaitUser(browser).device().orElseThrow();

        realm.addKey(100);
        logIn(site.signIn());
        assertThat(site.awaitUser(browser).device().orElseThrow()).isNotEqualTo(before);

        realm.disableFirstKey();
        assertThat(JSON.readTree(Http.get(realm.live().issuer() + "/cloakroom-holder-of-key/keys")
                                .body())
                        .get("keys"))
                .hasSize(1);
    }

    @Test
    void anAdminAddsTheMapperInTheConsole() {
        Payroll site = site(Protocol.SAML);
        try (Browser admin = new Stage().browser()) {
            admin.open("%s/admin/master/console/#%s/clientScopes/dedicated/mappers"
                    .formatted(realm.server(), site.clientPath()));
            new LoginPage(admin).logIn(new Account(null, LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD));
            admin.find(By.xpath("//button[contains(., 'Configure a new mapper')]"))
                    .click();
            admin.find(By.xpath("//*[@role='dialog']//*[text()='Cloakroom holder of key']"))
                    .click();
            admin.find(By.cssSelector("input[name=name]")).sendKeys("holder");
            admin.find(By.xpath("//label[input[contains(@id, 'private')]]")).click();
            admin.saveScreenshot("holder-mapper");
            admin.find(By.cssSelector("form button[type=submit]")).click();
            admin.until(
                    "the mapper",
                    () -> !realm.admin()
                            .get(site.clientPath() + "/protocol-mappers/models")
                            .isEmpty());
        }

        logIn(site.signIn());
        assertThat(site.awaitUser(browser).device()).isEmpty();
    }
}
