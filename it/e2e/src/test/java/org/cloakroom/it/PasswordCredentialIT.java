package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.testing.TestPbcDevice;
import org.cloakroom.demo.Site;
import org.cloakroom.it.audit.Wiretap;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Device passwords as people use them. {@link PasswordGuardsIT} has the clients that cheat. */
class PasswordCredentialIT {
    private static final String WRONG = "Invalid username or password.";
    private static final String FAILED = "That did not work. Check your connection, and try again.";
    private static final String COMPOSED = "Zebracaf\u00e9-17";
    private static final String DECOMPOSED = "Zebracafe\u0301-17";
    private static final String SECOND = "Zebrahorse-18";

    @RegisterExtension
    final Stage stage = new Stage();

    private final PasswordRealm realm = PasswordRealm.create();
    private final Account ada = realm.live().newAccount();
    private final Browser browser = stage.browser();
    private final PasswordPages pages = new PasswordPages(browser, realm);

    @Test
    void aDevicesWholeLifePutsNoPasswordOnTheWire() throws Exception {
        realm.lockOutAfter(2);
        realm.set(Map.of(
                "passwordPolicy",
                "length(10) and digits(2) and notContainsUsername and hashIterations(1)",
                "rememberMe",
                true,
                "registrationAllowed",
                true,
                "resetPasswordAllowed",
                true));
        realm.admin()
                .post(realm.path("/identity-provider/instances"), Map.of("alias", "github", "providerId", "github"));
        try (Wiretap wire = new Wiretap(URI.create(realm.server()).getPort())) {
            realm.live().moveTo(wire.url());
            enrolUnderThePolicy();
            mistypeUntilLockedOut();
            changeThePassword();
            removeTheDevice();

            assertThat(wire.traffic())
                    .contains("step=confirm", "step=login", "password=demo")
                    .doesNotContain("Zebra");
        }
        assertThat(realm.events(ada))
                .contains(
                        "UPDATE_CREDENTIAL cloakroom-password",
                        "LOGIN cloakroom-password",
                        "LOGIN_ERROR invalid_user_credentials cloakroom-password",
                        "LOGIN_ERROR user_temporarily_disabled",
                        "REMOVE_CREDENTIAL cloakroom-password");
    }

    private void enrolUnderThePolicy() {
        pages.open("app")
                .useOrdinaryPassword(ada)
                .awaitEnrolment()
                .click("cloakroom-decline")
                .awaitIn();
        pages.open("app").useOrdinaryPassword(ada);
        assertThat(pages.choose(COMPOSED, SECOND).error()).isEqualTo("Passwords don't match.");
        assertThat(pages.choose("Zebra1").error()).contains("minimum length 10", "at least 2 numerical digits");
        pages.audit("set")
                .type("cloakroom-label", "Ada's <i>laptop</i>")
                .choose(COMPOSED)
                .awaitIn();
        assertThat(realm.labels(ada)).containsExactly("Ada's <i>laptop</i>");
    }

    private void mistypeUntilLockedOut() {
        assertThat(pages.open("app").logIn("nobody", COMPOSED).error()).isEqualTo(WRONG);
        assertThat(pages.logIn(ada.username(), SECOND).error()).isEqualTo(WRONG);
        awaitFailures(1);
        pages.audit("login")
                .click("rememberMe")
                .logIn(" " + ada.email().toUpperCase(Locale.ROOT), DECOMPOSED)
                .awaitIn();
        awaitFailures(0);
        assertThat(pages.openChange().awaitEnrolment().browser().cookie("KEYCLOAK_REMEMBER_ME"))
                .isNotEmpty();

        pages.open("app");
        for (int failures = 1; failures <= 2; failures++) {
            assertThat(pages.logIn(ada.username(), SECOND).error()).isEqualTo(WRONG);
            awaitFailures(failures);
        }
        assertThat(pages.logIn(ada.username(), COMPOSED).error()).isEqualTo(WRONG);
        realm.admin().delete(realm.path("/attack-detection/brute-force/users/" + ada.id()));
        pages.logIn(ada.username(), COMPOSED).awaitIn();
    }

    private void changeThePassword() {
        TestPbcDevice phone = Tab.enrol(realm, ada, "on the phone");
        TestPbcDevice copy = storedDevice(pages.openChange().awaitEnrolment().stored());
        pages.click("remove-others").audit("change").choose(SECOND).awaitIn();

        assertThat(realm.labels(ada)).containsExactly("Ada's <i>laptop</i>");
        assertThat(pages.open("app").logIn(ada.username(), COMPOSED).error()).isEqualTo(WRONG);
        realm.set(Map.of("bruteForceProtected", false));
        assertThat(new Tab(realm, "app").logIn(ada.username(), copy, COMPOSED).outcome())
                .isEqualTo(WRONG);
        assertThat(new Tab(realm, "app")
                        .logIn(ada.username(), phone, "on the phone")
                        .outcome())
                .isEqualTo(WRONG);
        pages.logIn(ada.username(), SECOND).awaitIn();
    }

    private void removeTheDevice() {
        browser.open(realm.live().issuer() + "/account/account-security/signing-in");
        WebElement row = browser.find(By.xpath("//li[.//*[contains(text(), '<i>laptop</i>')]]"));
        assertThat(browser.text()).contains("Set up Device password");
        browser.saveScreenshot("password-account-console");
        row.findElement(By.cssSelector("[data-testrole=remove]")).click();
        pages.click("kc-accept");
        await().until(() -> realm.labels(ada).isEmpty());

        assertThat(pages.open("app").logIn(ada.username(), SECOND).error()).isEqualTo(WRONG);
        pages.click("try-another-way");
        WebElement ordinary = browser.find(By.xpath("//*[normalize-space(text()) = 'Username and password']"));
        browser.saveScreenshot("password-another-way");
        ordinary.click();
        pages.useOrdinaryPassword(ada).choose(COMPOSED).awaitIn();
        assertThat(pages.openChange().awaitEnrolment().stored()).hasSize(1);
    }

    @Test
    void theDeviceKeepsNoHintOfThePasswordAndOutlivesLostAnswersAndKeys() {
        pages.open("app").useOrdinaryPassword(ada).choose(COMPOSED).awaitIn();
        JsonNode stored = pages.openChange().awaitEnrolment().stored();
        assertThat(stored.required(0).fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("account", "names", "realm", "credential", "storedAt");
        assertThat(stored.requiredAt("/0/credential").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("keyId", "uid", "wrapped");
        assertThat(browser.run("return localStorage.length + sessionStorage.length"))
                .isEqualTo(0L);
        TestPbcDevice stolen = storedDevice(stored);
        assertThat(IntStream.range(0, 50)
                        .mapToObj(guess -> P256Point.decode(
                                        stolen.unwrap("guess " + guess).encode())
                                .encode()))
                .doesNotHaveDuplicates();
        assertThat(new Tab(realm, "app").logIn(ada.username(), stolen, COMPOSED).outcome())
                .isEqualTo("in");

        assertThat(pages.loseConfirmation(false).choose(SECOND).error()).isEqualTo(FAILED);
        pages.open("app").logIn(ada.username(), COMPOSED).awaitIn();
        assertThat(pages.openChange().loseConfirmation(true).choose(SECOND).error())
                .isEqualTo(FAILED);
        assertThat(pages.stored()).hasSize(2);
        pages.open("app").logIn(ada.username(), SECOND).awaitIn();

        realm.addKey(1);
        assertThat(realm.command("--status").output())
                .contains(ada.username() + ": HeadlessChrome", "older key", "active key: 0");
        assertThat(pages.open("app")
                        .loseConfirmation(true)
                        .logIn(ada.username(), SECOND)
                        .error())
                .isEqualTo(FAILED);
        realm.disableFirstKey();
        pages.logIn(ada.username(), SECOND);
        browser.until("a fresh page", () -> browser.run("return String(fetch).includes('native')"));
        pages.logIn(ada.username(), SECOND).awaitIn();

        realm.addKey(2);
        realm.set(Map.of("editUsernameAllowed", true));
        ObjectNode user = (ObjectNode) realm.admin().get(realm.path("/users/" + ada.id()));
        realm.admin().put(realm.path("/users/" + ada.id()), user.put("username", "countess"));
        pages.open("app").logIn("countess", SECOND).awaitIn();
        assertThat(realm.command("--status").output()).contains("active key: 1").doesNotContain("older key");
        assertThat(pages.openChange().awaitEnrolment().stored())
                .singleElement()
                .asString()
                .contains("countess");
    }

    @Test
    void aPageWaitsForOtherTabsAndBlanksItsPasswordsWhenLeft() {
        pages.open("app").useOrdinaryPassword(ada).awaitEnrolment();
        pages.type("password-new", SECOND).type("password-confirm", SECOND);
        assertThat(browser.run("""
                        const fields = [...document.querySelectorAll('[type=password]')];
                        fields[0].type = 'text';
                        dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
                        return fields.map(field => field.value).join();""")).isEqualTo(",");

        browser.run(
                "navigator.locks.request('cloakroom-device-passwords', () => new Promise(end => window.release = end))");
        pages.choose(SECOND);
        browser.until(
                "a wait", () -> browser.run("return navigator.locks.query().then(locks => locks.pending.length > 0)"));
        assertThat(realm.labels(ada)).isEmpty();
        browser.run("release()");
        pages.awaitIn();
    }

    @Test
    void itIsASecondFactorAndTheLoginThatIssuesTheAnonymousCredential() {
        realm.addClientRequiring("strict", "auth-username-password-form", "cloakroom-password");
        pages.open("strict").useOrdinaryPassword(ada).choose(COMPOSED).awaitIn();
        assertThat(pages.open("strict").useOrdinaryPassword(ada).logIn(SECOND).error())
                .isEqualTo("Invalid password.");
        pages.audit("second-factor").logIn(COMPOSED).awaitIn();

        realm.live().enableCloakroom(Map.of());
        browser.devTools("Network.clearBrowserCookies", Map.of());
        Visitor visitor = new Visitor(browser, ada);
        visitor.beginSignOn(stage.site(Site.SHOP, realm.live()))
                .on(Screen.NEEDS_LOGIN)
                .proceed();
        pages.logIn(ada.username(), COMPOSED);
        visitor.wallet().on(Screen.SAVE_RECOVERY_KEY).proceed();
        assertThat(visitor.consent().mode()).isEqualTo("private");

        browser.clearStorage(realm.server());
        pages.open("strict").useOrdinaryPassword(ada);
        browser.until("a dead end", () -> browser.text().contains("ask your administrator"));
        pages.audit("absent");
    }

    private void awaitFailures(int count) {
        await().until(() -> realm.failures(ada) == count);
    }

    private static TestPbcDevice storedDevice(JsonNode records) {
        assertThat(records).hasSize(1);
        return new TestPbcDevice(
                P256Scalar.decode(Bytes.fromBase64Url(
                        records.requiredAt("/0/credential/uid").asText())),
                P256Point.decode(Bytes.fromBase64Url(
                        records.requiredAt("/0/credential/wrapped").asText())));
    }
}
