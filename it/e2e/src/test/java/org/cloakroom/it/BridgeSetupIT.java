package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;

/** What {@code realm bridge} makes of a realm, and what its users' accounts then hold. */
class BridgeSetupIT {
    private static final String[] SHOP = {
        "--require=firstName",
        "--optional=email, membership",
        "--condition=adult=age(birthdate) >= 18",
        "--role=buyer=adult",
        "--role=vip=membership:gold",
        "--role=vip=membership:platinum"
    };

    /** Not the shared one, where another class's revocation could overtake a sign-on at the bridge's next poll. */
    private static LiveRealm realm;

    private final AdminClient admin = TestKeycloak.running().admin();
    private final Bridge bridge = Bridge.onSharedKeycloak();

    @RegisterExtension
    final Stage stage = new Stage();

    @BeforeAll
    static void createRealm() {
        realm = LiveRealm.create(Map.of());
    }

    @AfterEach
    void tearDown() {
        bridge.close();
    }

    @Test
    void anAccountHoldsWhatTheLatestSignOnShowedAndNothingOlder() {
        assertThat(bridge.setUp(realm.issuer(), SHOP)).contains("Created the realm");
        Account account = realm.newAccount();
        TestCredential ada = pass(account);

        JsonNode first = new Visit(bridge).signOn(ada, "email", "membership");
        assertThat(first.path("email").asText()).isEqualTo(account.email());
        assertThat(first.path("membership").asText()).isEqualTo("gold");
        assertThat(roles(first)).contains("buyer", "vip");

        JsonNode withheld = new Visit(bridge).signOn(ada);
        assertThat(withheld.required("sub")).isEqualTo(first.required("sub"));
        assertThat(withheld.fieldNames())
                .toIterable()
                .contains("adult", "given_name")
                .doesNotContain("email", "membership");
        assertThat(roles(withheld)).contains("buyer").doesNotContain("vip");

        // Users edit their own address and name at the issuer, so neither earns trust.
        bridge.edit(Bridge.PROVIDER, provider -> provider.put("trustEmail", true));
        addMapper(
                "cloakroom-role-mapper",
                Map.of("role", "account.delete-account", "claim", "firstName", "claim.value", "Ada"));
        JsonNode trusting = new Visit(bridge).signOn(ada, "email", "membership");
        assertThat(trusting.required("email_verified").booleanValue()).isFalse();
        assertThat(bridge.get("/users/" + first.path("sub").asText() + "/role-mappings")
                        .toString())
                .doesNotContain("delete-account");

        bridge.setUp(realm.issuer(), "--optional=membership");
        JsonNode later = new Visit(bridge).signOn(ada, "membership");
        assertThat(later.required("sub")).isEqualTo(first.required("sub"));
        assertThat(later.fieldNames())
                .toIterable()
                .contains("membership")
                .doesNotContain("adult", "given_name", "email");
        assertThat(roles(later)).doesNotContain("buyer", "vip");

        Visit withPassword = new Visit(bridge);
        withPassword.signOn(ada);
        assertThat(Http.location(withPassword.authorize("&kc_action=UPDATE_PASSWORD")))
                .contains("kc_action_status=error");
    }

    @Test
    void aSecondRunOrASaveInTheConsoleChangesNothing() {
        bridge.setUp(realm.issuer(), SHOP);
        JsonNode before = export();
        assertThat(bridge.setUp(realm.issuer(), SHOP)).doesNotContain("Created");
        assertThat(export()).isEqualTo(before);

        Browser browser = stage.browser();
        browser.open("%s/admin/master/console/#/%s/identity-providers/cloakroom/cloakroom/settings"
                .formatted(TestKeycloak.running().url(), bridge.name()));
        new LoginPage(browser).logIn(new Account("", LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD));
        browser.find(By.cssSelector("input[value='age(birthdate) >= 18']"));
        browser.saveScreenshot("bridge-console");
        browser.find(By.name("displayName")).sendKeys("!");
        browser.find(By.xpath("//button[normalize-space()='Save']")).click();
        browser.until(
                "the change",
                () -> bridge.get(Bridge.PROVIDER).path("displayName").asText().contains("!"));
        browser.run(
                "document.querySelector(\"input[value='age(birthdate) >= 18']\").scrollIntoView({block: 'center'})");
        browser.saveScreenshot("bridge-console-saved");

        // A value that breaks the profile's rules must not bring up a form either.
        bridge.edit(
                "/users/profile",
                profile -> profile.withArrayProperty("attributes").forEach(attribute -> {
                    if (attribute.path("name").asText().equals("firstName")) {
                        attribute.withObject("/validations/length").put("max", 2);
                    }
                }));
        JsonNode claims = new Visit(bridge).signOn(pass(realm.newAccount()), "membership");
        assertThat(claims.path("membership").asText()).isEqualTo("gold");
        assertThat(claims.path("adult").booleanValue()).isTrue();
    }

    @Test
    void aRealmWithLoginsOfItsOwnKeepsThemAndItsUsersCanLink() {
        Map<String, Object> local = Map.of(
                "username", "local",
                "enabled", true,
                "firstName", "Lo",
                "lastName", "Cal",
                "email", "local@example.org",
                "realmRoles", List.of("default-roles-" + bridge.name()),
                "credentials", List.of(Map.of("type", "password", "value", "secret")));
        bridge.existing(Map.of("users", List.of(local)));
        bridge.addVisitClient();
        assertThat(bridge.setUp(realm.issuer(), SHOP)).contains("Made email optional");

        Visit owner = new Visit(bridge);
        HttpResponse<String> form = owner.authorize("");
        assertThat(form.body()).contains("Sign in privately");
        JsonNode ownClaims = owner.claims(owner.submit(form, "username=local&password=secret"));

        Account namesake = realm.newAccount();
        String route = "/" + realm.name() + "/users/" + namesake.id();
        admin.put(route, admin.get(route).withObject("").put("email", "local@example.org"));
        JsonNode stranger = new Visit(bridge).signOn(pass(namesake), "email");
        assertThat(stranger.required("sub")).isNotEqualTo(ownClaims.required("sub"));
        assertThat(stranger.has("email")).isFalse();

        String link = "&kc_action=idp_link:cloakroom";
        HttpResponse<String> declined =
                owner.post(TestCredential.decline(Visit.request(owner.submit(owner.authorize(link), "continue="))));
        assertThat(Http.location(owner.follow(Visit.link(declined, "Back to the application"))))
                .contains("kc_action_status=cancelled");
        TestCredential ownersPass = pass(realm.newAccount());
        owner.follow(owner.answer(Visit.request(owner.submit(owner.authorize(link), "continue=")), ownersPass));

        bridge.setUp(
                realm.issuer(),
                "--optional=email,firstName",
                "--condition=adult=age(birthdate) >= 18",
                "--app=" + Visit.CLIENT);
        assertThat(Http.location(new Visit(bridge).authorize(""))).startsWith(realm.walletUrl());
        JsonNode linked = new Visit(bridge).signOn(ownersPass, "firstName");
        assertThat(linked.path("adult").booleanValue()).isTrue();
        for (String claim : List.of("sub", "preferred_username", "email", "given_name")) {
            assertThat(linked.path(claim)).isEqualTo(ownClaims.required(claim));
        }
        assertThat(bridge.get("").path("browserFlow").asText()).isEqualTo("browser");

        String user = "/users/" + ownClaims.path("sub").asText();
        admin.delete("/" + bridge.name() + user + "/federated-identity/cloakroom");
        assertThat(bridge.get(user).path("attributes").has("adult")).isFalse();
        assertThat(bridge.get(user).path("email").asText()).isEqualTo("local@example.org");
        assertThat(bridge.run(realm.issuer(), "--condition=age(birthdate) >= 18")
                        .text())
                .contains("Name the condition");
    }

    @Test
    void accountsFollowAnIssuerThatMovesOnlyIfTheAdminSaysSo() {
        LiveRealm moving = LiveRealm.create(Map.of());
        bridge.existing(Map.of()).setUp(moving.issuer());
        HttpWallet wallet = HttpWallet.logIn(moving, moving.newAccount());
        TestCredential ada = wallet.issue(wallet.newSecrets());
        JsonNode account = new Visit(bridge).signOn(ada).required("sub");

        admin.put("/" + moving.name(), Map.of("realm", moving.name() + "-moved"));
        String moved = moving.issuer() + "-moved";
        Bridge.Outcome refused = bridge.run(moved);
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.text()).contains("--former-issuer " + moving.issuer());

        bridge.edit(
                Bridge.PROVIDER,
                provider -> provider.withObjectProperty("config").put("issuerUrl", moved));
        bridge.awaitReady();
        Visit unannounced = new Visit(bridge);
        assertThat(unannounced
                        .follow(unannounced.answer(unannounced.begin(), ada))
                        .statusCode())
                .isEqualTo(409);
        bridge.edit(
                Bridge.PROVIDER,
                provider -> provider.withObjectProperty("config").put("issuerUrl", moving.issuer()));

        bridge.setUp(moved, "--former-issuer=" + moving.issuer());
        assertThat(new Visit(bridge).signOn(ada).required("sub")).isEqualTo(account);
    }

    @Test
    void aValueThatUsersCanNowEditStopsReachingApps() {
        LiveRealm lax = LiveRealm.create(Map.of());
        Account account = lax.newAccount();
        bridge.existing(Map.of()).addVisitClient();
        bridge.setUp(lax.issuer(), "--require=membership,email", "--app=" + Visit.CLIENT);
        JsonNode profile = admin.get("/" + lax.name() + "/users/profile");
        profile.findParents("permissions")
                .forEach(attribute -> attribute
                        .withObject("/permissions")
                        .putArray("edit")
                        .add("admin")
                        .add("user"));
        admin.put("/" + lax.name() + "/users/profile", profile);
        // Switching it off and on spares the wait for its next fetch of the metadata.
        bridge.edit(Bridge.PROVIDER, provider -> provider.put("enabled", false));
        HttpWallet wallet = HttpWallet.logIn(lax, account);
        TestCredential ada = wallet.issue(wallet.newSecrets());
        bridge.edit(Bridge.PROVIDER, provider -> provider.put("enabled", true));
        bridge.awaitReady();
        await().atMost(Duration.ofMinutes(2))
                .until(() ->
                        new Visit(bridge).begin().keyIds().contains(ada.key().id()));

        JsonNode claims = new Visit(bridge).signOn(ada);

        assertThat(claims.fieldNames()).toIterable().contains("sub").doesNotContain("membership", "email");
    }

    @Test
    void claimsKeepTheirTypesAndAGroupGrantsARole() {
        LiveRealm staff = LiveRealm.withoutCloakroom();
        Account account = staff.newAccount("Ada", Map.of("membership", "7"));
        for (String group : List.of("sales", "research")) {
            String id = admin.post("/" + staff.name() + "/groups", Map.of("name", group));
            admin.put("/%s/users/%s/groups/%s".formatted(staff.name(), account.id(), id), Map.of());
        }
        JsonNode profile = admin.get("/" + staff.name() + "/users/profile");
        profile.findParents("permissions")
                .forEach(attribute ->
                        attribute.withObject("/permissions").putArray("edit").add("admin"));
        admin.put("/" + staff.name() + "/users/profile", profile);
        staff.enableCloakroom(
                Map.of("attributes", List.of("email", "membership:integer", "teams:set groups=sales|research")));
        bridge.existing(Map.of()).addVisitClient();
        bridge.setUp(
                staff.issuer(),
                "--require=email,membership,teams",
                "--role=seller=teams:sales",
                "--app=" + Visit.CLIENT);
        HttpWallet wallet = HttpWallet.logIn(staff, account);
        TestCredential ada = wallet.issue(wallet.newSecrets());

        JsonNode claims = new Visit(bridge).signOn(ada);
        assertThat(claims.path("membership").numberValue()).isEqualTo(7);
        assertThat(claims.path("teams")).extracting(JsonNode::asText).containsExactlyInAnyOrder("sales", "research");
        assertThat(roles(claims)).contains("seller");
        assertThat(claims.required("email_verified").booleanValue()).isFalse();

        bridge.edit(Bridge.PROVIDER, provider -> provider.put("trustEmail", true));
        assertThat(new Visit(bridge).signOn(ada).required("email_verified").booleanValue())
                .isTrue();

        bridge.edit("/users/" + claims.path("sub").asText(), user -> user.put("email", "former@example.org"));
        bridge.post("/users", Map.of("username", "holder", "email", account.email()));
        assertThat(new Visit(bridge).signOn(ada).has("email")).isFalse();
    }

    private TestCredential pass(Account account) {
        HttpWallet wallet = HttpWallet.logIn(realm, account);
        return wallet.issue(wallet.newSecrets());
    }

    private void addMapper(String kind, Map<String, String> config) {
        bridge.post(
                Bridge.PROVIDER + "/mappers",
                Map.of(
                        "name",
                        kind,
                        "identityProviderAlias",
                        "cloakroom",
                        "identityProviderMapper",
                        kind,
                        "config",
                        config));
    }

    private JsonNode export() {
        String route = "/" + bridge.name() + "/partial-export?exportClients=true&exportGroupsAndRoles=true";
        return Unchecked.get(() ->
                new ObjectMapper().readTree(admin.send("POST", route, null).body()));
    }

    private static List<String> roles(JsonNode claims) {
        return claims.at("/realm_access/roles")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
