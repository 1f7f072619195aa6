package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.AdminLogin;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.core.credential.Attribute;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.RealmCli;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The three ways to manage Cloakroom: the command line, the stock console and the admin routes. */
class RealmAdminIT {
    @RegisterExtension
    final Stage stage = new Stage();

    private final TestKeycloak keycloak = TestKeycloak.running();
    private final AdminClient admin = keycloak.admin();
    private final LiveRealm realm = LiveRealm.withoutCloakroom();
    private final String base = "/" + realm.name();
    private final RealmCli cli = new RealmCli(realm);

    @Test
    void enablingAgainChangesOnlyWhatIsNamed() {
        assertThat(cli.succeed("enable", "--attribute=", "--attribute=email, birthdate:date", "--period=12h"))
                .contains("Cloakroom is enabled", "birthdate (date), email (text, self-asserted)");
        KeyId first = key().id();

        assertThat(cli.succeed("enable", "--issuances-per-hour=5"))
                .contains("still enabled")
                .doesNotContain("has changed");
        RealmCli.Run mistyped = cli.run("enable", "--attribute=birthdate:day");
        assertThat(mistyped.status()).isEqualTo(1);
        assertThat(mistyped.output())
                .contains("in \"birthdate:day\", the type must be")
                .hasLineCount(1);
        assertThat(key().id()).isEqualTo(first);

        assertThat(cli.succeed("enable", "--attribute=")).contains("no attributes", "The key has changed");
        assertThat(key().schema().attributes()).isEmpty();
        assertThat(key().schema().period().seconds()).isEqualTo(12 * 3600);
    }

    @Test
    void disablingKeepsWhatTheAdminSetOnTheWalletsClient() {
        assertThat(cli.succeed("disable")).contains("no Cloakroom to disable");
        realm.enableCloakroom(Map.of());
        String client = base + "/clients/"
                + admin.get(base + "/clients?clientId=cloakroom-wallet")
                        .requiredAt("/0/id")
                        .asText();
        admin.put(client, ((ObjectNode) admin.get(client)).put("consentRequired", true));

        cli.succeed("disable");
        assertThat(admin.get(client).get("enabled").asBoolean()).isFalse();
        assertThat(cli.run("rotate").output()).contains("is not enabled");

        cli.succeed("enable");
        assertThat(admin.get(client).get("enabled").asBoolean()).isTrue();
        assertThat(admin.get(client).get("consentRequired").asBoolean()).isTrue();
    }

    @Test
    void rotationWaitsForTheBoundaryUnlessToldOtherwise() {
        realm.enableCloakroom(Map.of());
        KeyId first = key().id();

        assertThat(cli.succeed("rotate")).contains("signs from", "old key work until");
        assertThat(keyIds()).hasSize(2).startsWith(first);
        List<KeyId> announced = keyIds();

        cli.succeed("rotate", "--now");
        assertThat(keyIds()).hasSize(1).doesNotContainAnyElementsOf(announced);

        KeyId replaced = key().id();
        assertThat(cli.run("rotate", "--all").output()).contains("--all goes with --now");
        for (String query : List.of("keys=all", "when=immediate&keys=some")) {
            assertThat(admin.send("POST", base + "/cloakroom/rotate?" + query, null)
                            .statusCode())
                    .isEqualTo(400);
        }
        assertThat(keyIds()).containsExactly(replaced);
        assertThat(cli.succeed("rotate", "--now", "--all"))
                .contains("restart its gateway", "approve pending cases again");
        assertThat(keyIds()).hasSize(1).doesNotContain(replaced);
    }

    @Test
    void theStockConsoleEnablesAndEditsIt() {
        Browser browser = stage.browser();
        browser.emulate(new Display("desktop", 1280, 1100, "light"));
        String keys = keycloak.url() + "/admin/master/console/#/" + realm.name() + "/realm-settings/keys";
        browser.open(keys + "/providers");
        new LoginPage(browser).logIn(new Account(null, LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD));

        browser.find(testId("addProviderDropdown")).click();
        browser.find(testId("option-cloakroom")).click();
        browser.find(attributeRow(0)).sendKeys("birthdate:date");
        browser.find(By.cssSelector("[data-testid$=addValue]")).click();
        browser.find(attributeRow(1)).sendKeys("teams groups=\"sales|Night Shift\"");
        browser.saveScreenshot("console-add-provider");
        save(browser);
        assertThat(key().schema().attributes()).extracting(Attribute::name).containsExactly("birthdate", "teams");
        KeyId first = key().id();

        browser.find(By.linkText("cloakroom")).click();
        browser.until(
                "the saved form",
                () -> !browser.find(attributeRow(1)).getDomProperty("value").isEmpty());
        browser.find(testId("issuancesPerHour")).sendKeys(Keys.END, "0");
        browser.saveScreenshot("console-edit-provider");
        browser.find(testId("add-provider-button")).click();
        browser.until(
                "the new limit",
                () -> provider().at("/config/issuancesPerHour/0").asText().equals("300"));
        assertThat(key().id()).as("the key after saving the form").isEqualTo(first);

        browser.find(attributeRow(0)).sendKeys(Keys.END, " form=dob");
        browser.find(testId("add-provider-button")).click();
        browser.until("the mistake", () -> browser.text().contains("form is not one of the options"));

        browser.open(keys + "/list");
        browser.until("the key in the list", () -> browser.text().contains("CLOAKROOM-PS"));
    }

    @Test
    void everyAdminRouteChecksItsPermission() {
        realm.enableCloakroom(Map.of());
        String user = base + "/cloakroom/users/" + realm.newAccount().id();
        KeyId before = key().id();
        Map<List<String>, List<Integer>> statuses = Map.of(
                List.of(), List.of(403, 403, 403, 403),
                List.of("view-users", "manage-clients"), List.of(403, 403, 403, 403),
                List.of("view-realm"), List.of(200, 403, 403, 403),
                List.of("view-realm", "view-users"), List.of(200, 200, 404, 403));

        statuses.forEach((roles, expected) -> {
            AdminClient caller = withRoles(roles);
            assertThat(List.of(
                            caller.send("GET", base + "/cloakroom", null).statusCode(),
                            caller.send("GET", user, null).statusCode(),
                            caller.send("GET", base + "/cloakroom/users/nobody", null)
                                    .statusCode(),
                            caller.send("POST", base + "/cloakroom/rotate?when=immediate", null)
                                    .statusCode()))
                    .as("with %s", roles)
                    .isEqualTo(expected);
        });
        assertThat(key().id()).isEqualTo(before);

        AdminClient manager = withRoles(List.of("manage-realm"));
        assertThat(manager.send("POST", base + "/cloakroom/rotate?when=soon", null)
                        .body())
                .contains("when must be");
        manager.post(base + "/cloakroom/rotate?when=immediate", Map.of());
        assertThat(key().id()).isNotEqualTo(before);
        assertThat(manager.send("GET", "/" + LiveRealm.shared().name() + "/cloakroom", null)
                        .statusCode())
                .isEqualTo(403);
    }

    private AdminClient withRoles(List<String> roles) {
        Account account = realm.newAccount();
        String client = "/clients/"
                + admin.get(base + "/clients?clientId=realm-management")
                        .requiredAt("/0/id")
                        .asText();
        admin.post(
                base + "/users/" + account.id() + "/role-mappings" + client,
                roles.stream()
                        .map(role -> admin.get(base + client + "/roles/" + role))
                        .toList());
        return new AdminClient(keycloak.url(), AdminLogin.user(realm.name(), account.username(), account.password()));
    }

    private static void save(Browser browser) {
        browser.find(testId("add-provider-button")).click();
        browser.until("the console's confirmation", () -> browser.text().contains("saved successfully"));
    }

    private static By testId(String id) {
        return By.cssSelector("[data-testid='" + id + "']");
    }

    private static By attributeRow(int index) {
        return By.cssSelector("input[data-testid$='attributes" + index + "']");
    }

    private JsonNode provider() {
        return admin.get(base + "/components?name=cloakroom").required(0);
    }

    private IssuerPublicKey key() {
        return HttpWallet.metadata(realm).currentKey();
    }

    private List<KeyId> keyIds() {
        return HttpWallet.metadata(realm).keys().stream()
                .map(IssuerPublicKey::id)
                .toList();
    }
}
