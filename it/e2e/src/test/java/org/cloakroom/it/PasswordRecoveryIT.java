package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.pbc.Mailbox;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** A realm moves off password hashes, and its users still get back in. */
class PasswordRecoveryIT {
    private static final String WRONG = "Invalid username or password.";
    private static final String COMPOSED = "Zebracaf\u00e9-17";
    private static final String SECOND = "Zebrahorse-18";

    @RegisterExtension
    final Stage stage = new Stage();

    private final PasswordRealm realm = PasswordRealm.create();
    private final Account ada = realm.live().newAccount();

    @Test
    void aRealmWithoutHashesRecoversByEmailInTheOlderTheme() {
        Browser browser = stage.browser();
        PasswordPages pages = new PasswordPages(browser, realm);
        assertThat(realm.command("--hashes=delete").output()).contains("first set up Email");
        try (Mailbox mail = new Mailbox(realm)) {
            realm.set(Map.of("loginTheme", "keycloak", "rememberMe", true));
            assertThat(realm.command("--hashes=delete").status()).isZero();
            pages.open("app")
                    .useOrdinaryPassword(ada)
                    .awaitEnrolment()
                    .audit("older-set")
                    .choose(COMPOSED)
                    .awaitIn();
            assertThat(new Tab(realm, "app").fallBack(ada).outcome()).isEqualTo("Keycloak's form");
            assertThat(pages.open("app").logIn(ada.username(), SECOND).error()).isEqualTo(WRONG);
            pages.audit("older-login");

            assertThat(realm.command("--hashes=refuse").status()).isZero();
            browser.clearStorage(realm.server());
            pages.open("app");
            WebElement link = browser.find(By.linkText("E-mail me a link"));
            pages.audit("older-absent");
            link.click();
            pages.askForLink(ada);
            browser.open(mail.linkInMessage(0));
            pages.awaitEnrolment();
            assertThat(browser.findAll(By.id("cloakroom-decline"))).isEmpty();
            pages.choose(SECOND).awaitIn();

            realm.admin()
                    .put(realm.path("/users/" + ada.id() + "/execute-actions-email"), List.of(PasswordRealm.ACTION));
            browser.clearStorage(realm.server());
            browser.open(mail.linkInMessage(1));
            browser.find(By.partialLinkText("proceed")).click();
            pages.awaitEnrolment().click("remove-others").choose(COMPOSED);
            browser.until("the end", () -> browser.text().contains("Your account has been updated"));
        }
        pages.open("app").logIn(ada.username(), COMPOSED).awaitIn();
        assertThat(realm.labels(ada)).hasSize(1);
        assertThat(realm.credentials(ada, "password")).isEmpty();
    }

    @Test
    void theCommandLeavesAPasswordThatAnAdminHasMadeRequired() {
        String route = realm.path("/authentication/flows/device-password-browser/executions");
        JsonNode form = realm.admin()
                .get(route)
                .valueStream()
                .filter(step -> step.path("providerId").asText().equals("auth-username-password-form"))
                .findFirst()
                .orElseThrow();
        realm.admin().put(route, ((ObjectNode) form).put("requirement", "REQUIRED"));
        assertThat(realm.command("--hashes=keep").output()).contains("Change it in the admin console");
    }
}
