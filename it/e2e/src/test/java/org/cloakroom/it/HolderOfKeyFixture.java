package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cloakroom.adapter.KeyHolder;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.pbc.Confirmation;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.holderofkey.Attempt;
import org.cloakroom.it.holderofkey.Forger;
import org.cloakroom.it.holderofkey.Payroll;
import org.cloakroom.it.holderofkey.Payroll.Protocol;
import org.cloakroom.it.holderofkey.Relay;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.By;

/** One user with one enrolled browser, and thieves who get hold of what that browser carries. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HolderOfKeyFixture {
    static final String PASSWORD = "correct horse";
    static final String ODD_NAME = "Zoë 😀 <b>&\"'\t]]>\r\nAda";
    static final List<Display> DISPLAYS = List.of(Display.ALL.get(0), Display.ALL.get(3));
    static final ObjectMapper JSON = new ObjectMapper();

    final PasswordRealm realm = PasswordRealm.create();
    final Relay relay = new Relay(realm.server());
    final Forger forger = new Forger(realm.live());
    final Account ada = realm.live().newAccount("Ada", Map.of("membership", ODD_NAME));
    final Browser browser = new Stage().browser();
    final PasswordPages pages = new PasswordPages(browser, realm);
    final List<Payroll> sites = new ArrayList<>();

    @BeforeAll
    void theLoginThatSetsUpTheBrowserAlreadyCounts() {
        realm.live().moveTo(relay.url());
        Payroll site = site(Protocol.OIDC).withMapper(false);
        browser.open(site.signIn());
        pages.useOrdinaryPassword(ada).choose(PASSWORD);

        assertThat(site.awaitUser(browser).subject()).isEqualTo(ada.id());
    }

    @AfterEach
    void tidy() {
        sites.forEach(Payroll::close);
        sites.clear();
        realm.credentials(ada, "otp")
                .forEach(otp -> realm.admin()
                        .delete(realm.path("/users/" + ada.id() + "/credentials/"
                                + otp.get("id").asText())));
    }

    @AfterAll
    void close() {
        browser.close();
        relay.close();
    }

    static void assertFormat(String assertion, Protocol protocol, KeyHolder user) throws Exception {
        String content = Forger.contentOf(assertion);
        Confirmation confirmation = Confirmation.decode(Bytes.fromBase64Url(Forger.confirmationIn(assertion)));
        assertThat(confirmation.uid().map(uid -> uid.encode().toBase64Url())).isEqualTo(user.device());
        if (protocol == Protocol.SAML) {
            assertThat(content)
                    .containsOnlyOnce("Method=\"urn:oasis:names:tc:SAML:2.0:cm:holder-of-key\"")
                    .doesNotContain("bearer");
        } else {
            assertThat(JSON.readTree(content).at("/cnf/jwk/x").asText())
                    .isEqualTo(
                            user.device().isPresent() ? confirmation.point().x().toBase64Url() : "");
            assertThat(Forger.claimsOf(assertion, "access_token")).doesNotContain("cnf");
        }
    }

    void assertForgeryFails(Payroll site, UnaryOperator<String> edit, String reason, String message) {
        Attempt attempt = new Attempt(site, relay);
        assertRefused(
                attempt.bring(site.intercept(browser, () -> logIn(attempt.url())), forger.changing(edit)),
                reason,
                message);
    }

    static void assertRefused(HttpResponse<String> response, String reason, String message) {
        assertThat(response.headers().firstValue("Cloakroom-Refusal"))
                .as("%s %s", response, response.body())
                .contains(reason);
        assertThat(response.body()).contains(message);
    }

    static void assertUnconfirmed(String tokenResponse) {
        assertThat(Forger.contentOf(tokenResponse)).doesNotContain("\"cnf\"");
        assertThat(tokenResponse).doesNotContain("cloakroom_id_token_proof");
    }

    /** The victim finishes the thief's login, and the thief brings the site its assertion. Returns the page that the site sends them to. */
    String steal(Payroll site, Attempt attempt) {
        return Http.location(
                attempt.bring(site.intercept(browser, () -> logIn(attempt.url())), UnaryOperator.identity()));
    }

    /** The realm's session stays, so this also shows that a site asks for the password anew. */
    void logIn(String url) {
        browser.open(url);
        browser.find(By.id("cloakroom-submit"));
        browser.findAll(By.id("username")).forEach(field -> field.sendKeys(ada.username()));
        pages.logIn(PASSWORD);
    }

    void takeTheAlternative(String url) {
        browser.open(url);
        browser.find(By.cssSelector("#cloakroom-submit:enabled"));
        pages.click("try-another-way");
        browser.find(By.name("authenticationExecution"));
        browser.run("[...document.querySelectorAll('[name=authenticationExecution]')].at(-1).form.submit()");
        pages.useOrdinaryPassword(ada).click("cloakroom-decline");
    }

    Payroll site(Protocol protocol) {
        Payroll site = new Payroll(realm.live(), protocol);
        sites.add(site);
        return site;
    }

    String refusal() {
        return browser.find(By.cssSelector("main[data-reason]")).getDomAttribute("data-reason");
    }
}
