package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Federation;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.RealmCli;
import org.cloakroom.it.harness.Slapd;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.OtpPage;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;

/** Cloakroom comes to, and leaves, a realm that is in use: with users, a client, OTP, its own theme and OpenLDAP. */
class AdoptionIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Account LOCAL = new Account(null, "adult", "demo");
    private static final Account STAFF = new Account(null, "staff", "demo");
    private static final String THEME_TITLE = "Example staff login";
    private static final List<String> CLAIMS_OF_ONE_LOGIN = List.of("jti", "sid", "iat", "exp", "auth_time", "at_hash");

    @RegisterExtension
    final Stage stage = new Stage();

    @RegisterExtension
    final Slapd directory = new Slapd();

    private final AdminClient admin = TestKeycloak.running().admin();
    private final LiveRealm realm = LiveRealm.withoutCloakroom();
    private final String base = "/" + realm.name();
    private final RealmCli cli = new RealmCli(realm);
    private final Browser office = stage.browser();

    /** Any page will do as the client's callback, because the test reads the code from the address. */
    private final String callback = realm.issuer() + "/protocol/openid-connect/certs";

    private String otpSecret;

    @BeforeEach
    void putTheRealmToUse() throws IOException {
        Path theme = TestKeycloak.running().themes().resolve("example/login");
        Files.createDirectories(theme.resolve("messages"));
        Files.writeString(theme.resolve("theme.properties"), "parent=keycloak.v2");
        Files.writeString(theme.resolve("messages/messages_en.properties"), "loginAccountTitle=" + THEME_TITLE);
        // Otherwise each login would have to wait for the next code.
        admin.put(
                base,
                ((ObjectNode) admin.get(base)).put("loginTheme", "example").put("otpPolicyCodeReusable", true));
        admin.post(
                base + "/clients",
                Map.of("clientId", "intranet", "secret", "intranet", "redirectUris", List.of(callback)));
        new Federation(realm, directory, "READ_ONLY")
                .map("dateOfBirth", "birthdate")
                .mapGroups(Map.of());

        beginOidcLogin(STAFF, "&kc_action=CONFIGURE_TOTP");
        otpSecret = new OtpPage(office).setUp();
        tokens();
    }

    @Test
    void theRealmGainsPrivateSignOnAndNothingElseChanges() throws IOException {
        List<JsonNode> logins = oidcLogins();
        Set<String> configuration = configuration();
        assertThat(logins.get(1).at("/id_token/given_name").asText()).isEqualTo("Zoë");

        cli.succeed(
                "enable", "--attribute=firstName", "--attribute=birthdate:date", "--attribute=teams groups=Research");
        assertThat(cli.succeed("doctor", "--check-user=staff")).contains("No problems found.");
        assertThat(oidcLogins()).isEqualTo(logins);
        assertThat(configuration()).containsAll(configuration);
        assertThat(addedTo(configuration)).isNotEmpty().allMatch(line -> line.contains("cloakroom"));

        TestSite shop = stage.site(Site.SHOP, realm, Duration.ofSeconds(1));
        Visitor staff = new Visitor(stage.browser(), STAFF);
        Me first = firstSignOnWithOtp(staff, shop);
        assertThat(first.mode()).isEqualTo("private");
        assertThat(first.claims()).contains(entry("firstName", "Zoë")).doesNotContainKey("birthdate");

        cli.succeed("disable");
        awaitPrivateSignOn(shop, false);
        assertThat(oidcLogins()).isEqualTo(logins);

        cli.succeed("enable");
        awaitPrivateSignOn(shop, true);
        assertThat(staff.signOn(shop)).as("with the credential from before").isEqualTo(first);

        String credentials = base + "/users/"
                + admin.get(base + "/users?exact=true&username=staff")
                        .requiredAt("/0/id")
                        .asText() + "/credentials";
        assertThat(admin.get(credentials).findValuesAsText("type")).contains("cloakroom-device");
        cli.succeed("disable", "--remove");
        await().untilAsserted(() ->
                assertThat(admin.get(credentials).findValuesAsText("type")).containsOnly("password", "otp"));
        assertThat(oidcLogins()).isEqualTo(logins);
        assertThat(configuration()).containsAll(configuration);
        assertThat(addedTo(configuration)).singleElement().asString().startsWith("/attributes/cloakroom.realmId=");
    }

    private Me firstSignOnWithOtp(Visitor visitor, TestSite site) {
        visitor.beginSignOn(site).on(Screen.NEEDS_LOGIN).proceed();
        logInUnderTheTheme(visitor.browser(), visitor.account());
        new OtpPage(visitor.browser()).answer(otpSecret);
        visitor.wallet().on(Screen.SAVE_RECOVERY_KEY).proceed();
        return visitor.consent();
    }

    private void awaitPrivateSignOn(TestSite site, boolean offered) {
        await().until(() -> site.get("/cloakroom/sign-in")
                        .headers()
                        .firstValue("Location")
                        .orElse("")
                        .startsWith(realm.walletUrl())
                == offered);
    }

    /** What the existing client gets for a local user, and for one from the directory who has OTP. */
    private List<JsonNode> oidcLogins() throws IOException {
        beginOidcLogin(LOCAL, "");
        JsonNode local = tokens();
        beginOidcLogin(STAFF, "");
        new OtpPage(office).answer(otpSecret);
        return List.of(local, tokens());
    }

    private void beginOidcLogin(Account account, String parameters) {
        office.clearStorage(TestKeycloak.running().url());
        office.open(realm.issuer() + "/protocol/openid-connect/auth?client_id=intranet&response_type=code&scope=openid"
                + "&redirect_uri=" + callback + parameters);
        logInUnderTheTheme(office, account);
    }

    private static void logInUnderTheTheme(Browser browser, Account account) {
        assertThat(browser.find(By.id("kc-page-title")).getText()).isEqualTo(THEME_TITLE);
        new LoginPage(browser).logIn(account);
    }

    /** The claims of both tokens, without those that differ at every login. */
    private JsonNode tokens() throws IOException {
        office.until("the callback", () -> office.url().startsWith(callback));
        JsonNode answer = JSON.readTree(Http.postForm(
                        realm.issuer() + "/protocol/openid-connect/token",
                        "grant_type=authorization_code&client_id=intranet&client_secret=intranet&redirect_uri="
                                + callback + "&code=" + office.url().replaceFirst(".*[?&]code=([^&]*).*", "$1"))
                .body());
        ObjectNode tokens = JSON.createObjectNode();
        for (String name : List.of("id_token", "access_token")) {
            String claims = answer.required(name).asText().split("\\.", -1)[1];
            tokens.set(
                    name,
                    ((ObjectNode) JSON.readTree(Bytes.fromBase64Url(claims).toArray())).remove(CLAIMS_OF_ONE_LOGIN));
        }
        return tokens;
    }

    private List<String> addedTo(Set<String> earlier) throws IOException {
        return configuration().stream().filter(line -> !earlier.contains(line)).toList();
    }

    /** Every setting of the realm, and all that it publishes for OIDC, as lines of path=value. */
    private Set<String> configuration() throws IOException {
        String export = base + "/partial-export?exportClients=true&exportGroupsAndRoles=true";
        Set<String> lines = new TreeSet<>();
        for (String document : List.of(
                admin.send("POST", export, null).body(),
                Http.get(realm.issuer() + "/.well-known/openid-configuration").body(),
                Http.get(realm.issuer() + "/protocol/openid-connect/certs").body())) {
            flatten("", JSON.readTree(document)).forEach(lines::add);
        }
        return lines;
    }

    /** Keycloak's lists come in any order, so an element goes by its name. */
    private static Stream<String> flatten(String path, JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream().flatMap(member -> flatten(path + "/" + member.getKey(), member.getValue()));
        }
        if (node.isArray()) {
            return node.valueStream().flatMap(element -> flatten(path + "/" + nameOf(element), element));
        }
        return Stream.of(path + "=" + node);
    }

    private static String nameOf(JsonNode element) {
        return Stream.of("clientId", "alias", "name", "kid", "priority")
                .filter(element::has)
                .map(field -> element.get(field).asText())
                .findFirst()
                .orElse("");
    }
}
