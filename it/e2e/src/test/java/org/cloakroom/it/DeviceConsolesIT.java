package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Devices in Keycloak's stock account console and admin console. */
class DeviceConsolesIT {
    @RegisterExtension
    final Stage stage = new Stage();

    private final LiveRealm realm = LiveRealm.shared();

    @Test
    void theUserAndAnAdminSeeDevicesAndRemoveThem() {
        HttpDevice laptop = HttpDevice.enrol(realm);
        HttpDevice tablet = laptop.addAnother();
        HttpDevice phone = laptop.addAnother();
        phone.rename("Ada's <i>phone</i>");
        Browser browser = stage.browser();
        browser.emulate(new Display("desktop", 1280, 1300, "light"));

        browser.open(realm.issuer() + "/account/account-security/signing-in");
        new LoginPage(browser).logIn(laptop.account());
        WebElement phoneRow = browser.find(By.xpath("//li[.//*[contains(text(), '<i>phone</i>')]]"));
        assertThat(browser.text())
                .contains("Private sign-in devices", "Firefox on Linux (2)", "Created", "Last renewed");
        browser.saveScreenshot("account-console-devices");
        phoneRow.findElement(By.cssSelector("[data-testrole=remove]")).click();
        WebElement confirm = browser.find(By.id("kc-accept"));
        browser.saveScreenshot("account-console-delete-device");
        confirm.click();
        browser.until("the list again", () -> browser.text().contains("Firefox on Linux (2)"));

        assertThat(browser.text()).doesNotContain("phone");
        assertThat(phone.isRevoked()).isTrue();
        assertThat(phone.wallet().holder().outcome()).isEqualTo("401 invalid_token");
        assertThat(laptop.listed("id")).containsExactly(laptop.id(), tablet.id());

        browser.open("%s/admin/master/console/#/%s/users/%s/credentials"
                .formatted(
                        TestKeycloak.running().url(),
                        realm.name(),
                        laptop.account().id()));
        new LoginPage(browser).logIn(new Account(null, LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD));
        browser.find(By.cssSelector(".kc-expandRow-btn button")).click();
        WebElement tabletRow = browser.find(By.xpath("//tr[contains(., 'Firefox on Linux (2)')]"));
        browser.saveScreenshot("admin-console-devices");
        tabletRow.findElement(By.cssSelector("[aria-label='Kebab toggle']")).click();
        browser.find(By.cssSelector("[data-testid=deleteDropdownItem] button, button[data-testid=deleteDropdownItem]"))
                .click();
        browser.find(By.cssSelector("[data-testid=confirm]")).click();
        browser.until("the removal", tablet::isRevoked);

        // Keycloak publishes the revocation during the console's request, and ends the sessions after it has committed.
        await().untilAsserted(
                        () -> assertThat(tablet.wallet().holder().outcome()).isEqualTo("401 invalid_token"));
        assertThat(laptop.listed("id")).containsExactly(laptop.id());
        assertThat(laptop.isRevoked()).isFalse();
    }

    @Test
    void theOlderAccountRouteRemovesADeviceAndSparesTheCallersSession() {
        HttpDevice laptop = HttpDevice.enrol(realm);
        String mirror = mirrorOf(laptop);
        String console = realm.issuer() + "/account/";
        String token = laptop.cookies().accessToken("account-console", console, laptop.account());

        HttpResponse<String> answer = Http.send(HttpRequest.newBuilder(URI.create(console + "credentials/" + mirror))
                .headers("Authorization", "Bearer " + token, "Accept", "application/json")
                .DELETE());

        assertThat(answer.statusCode()).isEqualTo(204);
        assertThat(laptop.isRevoked()).isTrue();
        assertThat(laptop.listed("id")).isEmpty();
    }

    @Test
    void deletingTheDeviceInUseLetsThatLoginFinish() {
        HttpDevice laptop = HttpDevice.enrol(realm);
        HttpBrowser same = new HttpBrowser(realm);
        same.cookies().putAll(laptop.cookies().cookies());

        same.submit(
                same.open(realm.issuer() + "/protocol/openid-connect/auth?response_type=code&client_id=account"
                        + "&kc_action=delete_credential:" + mirrorOf(laptop)),
                "accept=");

        assertThat(laptop.isRevoked()).isTrue();
        assertThat(laptop.listed("id")).isEmpty();
    }

    private static String mirrorOf(HttpDevice only) {
        return TestKeycloak.running()
                .admin()
                .get(only.userPath() + "/credentials")
                .valueStream()
                .filter(credential -> credential.path("type").asText().equals("cloakroom-device"))
                .findFirst()
                .orElseThrow()
                .required("id")
                .asText();
    }
}
