package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.testing.TestPbcDevice;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.AtOnce;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.QuickRealm;
import org.cloakroom.it.pbc.PasswordRealm;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Clients that cheat at device passwords, over HTTP. */
class PasswordGuardsIT {
    private static final String PASSWORD = "correct horse";
    private static final String WRONG = "Invalid username or password.";
    private static final Randomness RANDOM = Randomness.secure();

    private static PasswordRealm realm;

    private final Account ada = realm.live().newAccount();
    private final String name = ada.username();
    private final TestPbcDevice laptop = Tab.enrol(realm, ada, PASSWORD);

    @BeforeAll
    static void createRealm() {
        realm = PasswordRealm.create();
    }

    @AfterEach
    void restoreSettings() {
        realm.set(Map.of(
                "bruteForceProtected",
                false,
                "passwordPolicy",
                QuickRealm.settings().get("passwordPolicy")));
        realm.configureAction(Map.of());
    }

    @Test
    void aTokenServesOneAttemptOfOneLoginForOneNameAndPurpose() {
        Tab tab = login();
        Bytes token = tab.token(laptop, PASSWORD, "login", name);
        assertThat(login().send("login", name, token).outcome()).isEqualTo(WRONG);
        assertThat(tab.send("login", ada.email(), token).outcome()).isEqualTo(WRONG);
        assertThat(tab.send("login", name, token).outcome()).isEqualTo(WRONG);
        assertThat(tab.send("login", name, tab.token(laptop, PASSWORD, "check", name))
                        .outcome())
                .isEqualTo(WRONG);
        Bytes elsewhere = laptop.logIn(PASSWORD, RANDOM).token(tab.request("login", "another realm", name), RANDOM);
        assertThat(tab.send("login", name, elsewhere).outcome()).isEqualTo(WRONG);

        Bytes check = tab.token(laptop, PASSWORD, "check", name);
        assertThat(tab.send("check", name, check).outcome()).isEqualTo("answered");
        assertThat(tab.send("check", name, check).outcome()).isEqualTo(WRONG);
        assertThat(tab.post("step=finish").outcome()).isEqualTo("Keycloak's form");
        assertThat(login().logIn(name, laptop, PASSWORD).outcome()).isEqualTo("in");
    }

    @Test
    void ofCopiesSentAtOnceOneCounts() {
        for (int round = 0; round < 5; round++) {
            Tab tab = login();
            Bytes token = tab.token(laptop, PASSWORD, "check", name);
            List<Callable<String>> copies = Stream.generate(tab::copy)
                    .limit(6)
                    .<Callable<String>>map(
                            copy -> () -> copy.send("check", name, token).outcome())
                    .toList();
            assertThat(AtOnce.run(copies)).containsOnlyOnce("answered");
        }
    }

    @Test
    void neitherThePasswordNorTheUidNorAnothersCredentialIsEnough() {
        TestPbcDevice mallorys = Tab.enrol(realm, realm.live().newAccount(), PASSWORD);
        Tab tab = login();
        for (TestPbcDevice forged : List.of(
                mallorys,
                new TestPbcDevice(laptop.uid(), mallorys.wrapped()),
                new TestPbcDevice(laptop.uid(), P256Point.GENERATOR))) {
            assertThat(tab.logIn(name, forged, PASSWORD).outcome()).isEqualTo(WRONG);
        }
        Bytes identity = TestPbcDevice.encode(laptop.uid(), Bytes.of(new byte[33]), Bytes.of(new byte[48]));
        assertThat(tab.send("login", name, identity).outcome()).isEqualTo(WRONG);
        for (String rest : List.of("", "&token=", "&token=%00!", "&password=" + ada.password())) {
            assertThat(tab.post("step=login&username=" + name + rest).outcome()).isEqualTo(WRONG);
        }
    }

    @Test
    void aRequestHoldsOneGuessAndEachKindOfRequestCounts() {
        realm.lockOutAfter(3);
        Tab tab = login();
        Bytes[] guesses = {tab.token(laptop, "wrong", "check", name), tab.token(laptop, PASSWORD, "check", name)};
        assertThat(tab.send("check", name, guesses).outcome()).isEqualTo(WRONG);
        await().until(() -> realm.failures(ada) == 1);
        assertThat(tab.attempt("confirm", name, laptop, PASSWORD).outcome()).isEqualTo(WRONG);
        await().until(() -> realm.failures(ada) == 2);
        String wrong = pageOf(tab.logIn(name, laptop, "wrong"), name);
        await().until(() -> realm.failures(ada) == 3);

        assertThat(pageOf(tab.logIn(name, laptop, PASSWORD), name)).isEqualTo(wrong);
        assertThat(pageOf(tab.logIn("nobody", laptop, PASSWORD), "nobody")).isEqualTo(wrong);
        assertThat(tab.attempt("check", name, laptop, PASSWORD).outcome()).isEqualTo(WRONG);
    }

    @Test
    void onlyTheRightPasswordLearnsThatAUserIsDisabled() {
        realm.setEnabled(ada, false);
        assertThat(login().logIn(name, laptop, "wrong").outcome()).isEqualTo(WRONG);
        assertThat(login().logIn(name, laptop, PASSWORD).outcome()).startsWith("Account is disabled");
    }

    @Test
    void aCredentialIsLiveOnlyOnceItsDeviceHasConfirmedIt() {
        Tab tab = login().logIn(name, laptop, PASSWORD).open("app&kc_action=" + PasswordRealm.ACTION);
        String old = laptop.uid().encode().toBase64Url();
        TestPbcDevice unconfirmed = tab.issue("new", old);
        assertThat(login().logIn(name, unconfirmed, "new").outcome()).isEqualTo(WRONG);
        assertThat(tab.confirm(unconfirmed, "not it", "").outcome()).startsWith("That did not work");
        assertThat(tab.confirm(unconfirmed, "new", "").outcome()).startsWith("That did not work");
        tab.issue("new", old);
        assertThat(tab.confirm(laptop, PASSWORD, "").outcome()).startsWith("That did not work");
        assertThat(tab.confirm(tab.issue("new", old), "new", "&label=%07").outcome())
                .startsWith("Give this device a name");
        assertThat(tab.post("step=finish").outcome()).isEqualTo("enrolment");
        assertThat(login().logIn(name, laptop, PASSWORD).outcome()).isEqualTo("in");

        TestPbcDevice changed = tab.issue("new", old);
        tab.confirm(changed, "new", "");
        assertThat(login().logIn(name, laptop, PASSWORD).outcome()).isEqualTo(WRONG);
        assertThat(login().logIn(name, changed, "new").outcome()).isEqualTo("in");
        assertThat(tab.confirm(tab.issue("stale", old), "stale", "").outcome()).contains("Reload the page");
        assertThat(realm.labels(ada)).hasSize(1);
        assertThat(login().post("step=issue").body()).doesNotContain("issued");
    }

    @Test
    void aMoveToANewKeyTakesThePasswordAndALiveCredential() {
        Account bob = realm.live().newAccount();
        TestPbcDevice bobs = Tab.enrol(realm, bob, PASSWORD);
        Account carol = realm.live().newAccount();
        TestPbcDevice carols = Tab.enrol(realm, carol, PASSWORD);
        realm.addKey(1);
        moveOnlyWhileEnabled(carol, carols);
        assertThat(login().attempt("check", name, laptop, "wrong").answer().has("issued"))
                .isFalse();
        Tab tab = login();
        TestPbcDevice renewed = tab.attempt("check", name, laptop, PASSWORD).wrap(PASSWORD);
        assertThat(tab.attempt("confirm", bob.username(), renewed, PASSWORD).outcome())
                .isEqualTo(WRONG);
        assertThat(tab.logIn(name, renewed, PASSWORD).outcome()).isEqualTo(WRONG);

        renewed = tab.attempt("check", name, laptop, PASSWORD).wrap(PASSWORD);
        String id =
                realm.credentials(ada, PasswordRealm.TYPE).get(0).required("id").asText();
        realm.admin().delete(realm.path("/users/" + ada.id() + "/credentials/" + id));
        assertThat(tab.attempt("confirm", name, renewed, PASSWORD).outcome()).isEqualTo(WRONG);
        assertThat(realm.labels(ada)).isEmpty();

        assertThat(login().logIn(bob.username(), bobs, PASSWORD).outcome()).isEqualTo("in");
        realm.disableFirstKey();
        assertThat(login().logIn(bob.username(), bobs, PASSWORD).outcome()).isEqualTo(WRONG);
    }

    private static void moveOnlyWhileEnabled(Account user, TestPbcDevice device) {
        String update = "UPDATE_CREDENTIAL cloakroom-password";
        Tab tab = login();
        TestPbcDevice renewed =
                tab.attempt("check", user.username(), device, PASSWORD).wrap(PASSWORD);
        realm.setEnabled(user, false);
        assertThat(tab.attempt("confirm", user.username(), renewed, PASSWORD).outcome())
                .isEqualTo(WRONG);
        realm.setEnabled(user, true);
        assertThat(realm.events(user)).containsOnlyOnce(update);

        renewed = tab.attempt("check", user.username(), device, PASSWORD).wrap(PASSWORD);
        assertThat(tab.attempt("confirm", user.username(), renewed, PASSWORD).outcome())
                .isEqualTo("answered");
        assertThat(realm.events(user)).filteredOn(update::equals).hasSize(2);
    }

    @Test
    void theRealmsSettingsHold() {
        assertThat(realm.configureAction(Map.of("maxDevices", "many"))).isEqualTo(400);
        realm.configureAction(Map.of("maxDevices", "2", "prompt", "require"));
        Tab.enrol(realm, ada, PASSWORD);
        assertThat(realm.labels(ada)).containsExactly("Laptop", "Laptop (2)");
        Tab tab = login().fallBack(ada);
        assertThat(tab.post("cancel-aia=true").outcome()).isEqualTo("enrolment");
        assertThat(tab.confirm(tab.issue(PASSWORD, ""), PASSWORD, "").outcome()).startsWith("You have too many");
        TestPbcDevice only = tab.enrol(PASSWORD, "&remove-others=on");
        assertThat(realm.labels(ada)).containsExactly("Laptop");

        realm.configureAction(Map.of("prompt", "never", "deleteHash", "true"));
        assertThat(login().fallBack(ada).outcome()).isEqualTo("in");
        Tab session = login().logIn(name, only, PASSWORD);
        assertThat(realm.credentials(ada, "password")).isEmpty();

        realm.set(Map.of("passwordPolicy", "maxAuthAge(0) and forceExpiredPasswordChange(0)"));
        await().until(() ->
                session.open("app&kc_action=" + PasswordRealm.ACTION).outcome().equals("login"));
        assertThat(login().logIn(name, only, PASSWORD).post("step=finish").outcome())
                .isEqualTo("enrolment");
    }

    @Test
    void aNameAloneSetsUpNothingAndARequiredStepIsNotSkipped() {
        realm.addClientRequiring("by-name", "auth-username-form", "cloakroom-password");
        String bare = realm.live().newAccount().username();
        assertThat(new Tab(realm, "by-name").submit("username=" + bare).outcome())
                .startsWith("status 4");

        Tab tab = new Tab(realm, "by-name").submit("username=" + name);
        assertThat(tab.post("step=absent").outcome()).isEqualTo("login");
        Account mallory = realm.live().newAccount();
        TestPbcDevice mallorys = Tab.enrol(realm, mallory, PASSWORD);
        assertThat(tab.logIn(mallory.username(), mallorys, PASSWORD).outcome()).isEqualTo("Invalid password.");
        assertThat(tab.logIn("", laptop, PASSWORD).outcome()).isEqualTo("in");
    }

    @Test
    void addingADeviceTakesTheLevelThatADeviceGives() {
        String flow = realm.addFlow("levels", true);
        realm.addStep(realm.addLevel(flow, 1), "auth-username-password-form", "REQUIRED");
        realm.addStep(realm.addLevel(flow, 2), "cloakroom-password", "REQUIRED");
        realm.addClient("levels", Map.of("browser", flow));

        assertThat(new Tab(realm, "levels").typePassword(ada).outcome()).isEqualTo("in");
        Tab tab = new Tab(realm, "levels&kc_action=" + PasswordRealm.ACTION).typePassword(ada);
        assertThat(tab.outcome()).isEqualTo("login");
        assertThat(tab.logIn("", laptop, PASSWORD).outcome()).isEqualTo("enrolment");
    }

    @Test
    void noOfferIsMadeBelowTheHighestLevelThatADeviceGives() {
        String flow = realm.addFlow("offers", true);
        String choice = realm.addSubflow(realm.addLevel(flow, 1), "either", "REQUIRED");
        realm.addStep(choice, "cloakroom-username-password", "ALTERNATIVE");
        realm.addStep(choice, "auth-username-password-form", "ALTERNATIVE");
        realm.addClient("offers", Map.of("browser", flow));
        assertThat(new Tab(realm, "offers").fallBack(ada).outcome()).isEqualTo("enrolment");

        realm.addStep(realm.addLevel(flow, 2), "cloakroom-password", "REQUIRED");
        assertThat(new Tab(realm, "offers").fallBack(ada).outcome()).isEqualTo("in");
    }

    @Test
    void noOfferIsMadeToASessionCookie() {
        String flow = realm.addFlow("cookie-second", true);
        for (String step : List.of("cloakroom-username-password", "auth-cookie", "auth-username-password-form")) {
            realm.addStep(flow, step, "ALTERNATIVE");
        }
        realm.addClient("cookie-second", Map.of("browser", flow));

        Tab tab = login().logIn(name, laptop, PASSWORD).open("cookie-second");
        assertThat(tab.outcome()).isEqualTo("login");
        assertThat(tab.post("step=absent").outcome()).isEqualTo("in");
    }

    @Test
    void thePageThatPresentsAProofCannotBeFramed() {
        String page = realm.live().issuer() + "/cloakroom-holder-of-key/present?client_id=app";
        assertThat(new HttpBrowser(realm.live()).open(page).headers().allValues("Content-Security-Policy"))
                .singleElement()
                .asString()
                .contains("frame-ancestors 'none'");
    }

    private static Tab login() {
        return new Tab(realm, "app");
    }

    /** Without what is random, or was typed. */
    private static String pageOf(Tab tab, String typed) {
        return tab.body().replace("\"" + typed + "\"", "").replaceAll("[\\w-]{43}", "");
    }
}
