package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.pages.Screen.CONSENT;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.ExampleApp;
import org.cloakroom.it.harness.ExampleApp.Framework;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.pages.ExamplePage;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.RefusalPage;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The packaged Spring and Quarkus examples, with a real browser and Keycloak. */
class BindingsIT {
    private static final String FORBIDDEN = "You lack the role for this page";
    private static final Map<Framework, ExampleApp> APPS = new EnumMap<>(Framework.class);

    /** Not the shared one, where another class's revocation could overtake a sign-on at the app's next poll. */
    private static LiveRealm realm;

    @RegisterExtension
    final Stage stage = new Stage();

    @BeforeAll
    static void startExamples() {
        realm = LiveRealm.create(Map.of());
        for (Framework framework : Framework.values()) {
            APPS.put(framework, new ExampleApp(framework, realm));
        }
    }

    @AfterAll
    static void stopExamples() {
        APPS.values().forEach(ExampleApp::close);
    }

    @ParameterizedTest
    @EnumSource
    void aMemberSignsOnPrivatelyGainsRolesAndSignsOut(Framework framework) {
        String origin = APPS.get(framework).origin();
        Browser browser = stage.browser();
        Visitor visitor = new Visitor(browser, realm.newAccount("Zoë", member("1990-05-17")));
        ExamplePage page = new ExamplePage(browser);

        browser.open(origin + "/account?q=a%26b");
        visitor.enrol();
        visitor.wallet().on(CONSENT).proceed();
        String name = page.on("Your account").shown("name");
        assertThat(browser.url()).startsWith(origin + "/account?q=a%26b");
        assertThat(name).matches("[a-z2-7]{77}");
        assertThat(page.shown("mode")).isEqualTo("PRIVATE");
        assertThat(page.shown("claims")).isEqualTo("{firstName=Zoë}");
        page.follow("Lounge").on(FORBIDDEN);
        browser.open(origin + "/bar");
        page.on(FORBIDDEN);
        browser.saveScreenshot(framework.id() + "-forbidden");

        page.follow("Prove your age");
        visitor.wallet().on(CONSENT).toggle("membership").proceed();
        assertThat(page.on("The bar").shown("name")).isEqualTo(name);
        assertThat(page.shown("roles")).contains("adult", "gold");
        assertThat(browser.text()).doesNotContain("1990");
        browser.saveScreenshot(framework.id() + "-bar");
        page.follow("Lounge").on("The gold lounge");

        page.signOut();
        browser.saveScreenshot(framework.id() + "-signed-out");
        page.follow("Account");
        visitor.wallet().on(CONSENT).proceed();
        page.on("Your account");

        String cookie = browser.cookie(framework.sessionCookie());
        browser.setCookie(
                framework.sessionCookie(),
                cookie.substring(0, 20) + (cookie.charAt(20) == 'A' ? 'B' : 'A') + cookie.substring(21));
        browser.open(origin + "/account");
        visitor.wallet().on(CONSENT).cancel();
        assertThat(visitor.refusal()).isEqualTo("DECLINED");
    }

    @ParameterizedTest
    @EnumSource
    void plainOidcGivesTheSamePrincipalAndIsNoWayRoundACondition(Framework framework) {
        String origin = APPS.get(framework).origin();
        Browser browser = stage.browser();
        Account minor = realm.newAccount(
                "Kim", member(LocalDate.now(ZoneOffset.UTC).minusYears(13).toString()));
        ExamplePage page = new ExamplePage(browser);

        browser.open(origin + "/");
        page.follow("Sign in with OIDC");
        new LoginPage(browser).logIn(minor);
        assertThat(page.shown("mode")).isEqualTo("OIDC");
        assertThat(page.shown("name")).isEqualTo(minor.id());
        page.follow("Lounge").on("The gold lounge");
        browser.saveScreenshot(framework.id() + "-oidc");
        page.follow("Bar").on(FORBIDDEN);

        browser.open(origin + "/cloakroom/oidc?policy=bar");
        page.follow("Continue with standard sign-in");
        assertThat(new RefusalPage(browser).reason()).isEqualTo("UNMET_CONDITION");
    }

    @ParameterizedTest
    @EnumSource
    void aConditionWithoutARoleStopsTheStartAndIsNamed(Framework framework) {
        try (ExampleApp app = new ExampleApp(framework, realm, "cloakroom.conditions=age(birthdate) >= 18")) {
            assertThat(app.startupFailure()).contains("cloakroom.conditions");
        }
    }

    private static Map<String, String> member(String birthdate) {
        return Map.of("birthdate", birthdate, "membership", "gold");
    }
}
