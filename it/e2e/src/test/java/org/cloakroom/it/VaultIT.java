package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.extension.PasskeyRealm;
import org.cloakroom.it.extension.VaultSite;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Authenticator;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One user's life with the browser extension, against Keycloak and the log. Each test goes on from the one before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class VaultIT {
    private final List<Device> devices = new ArrayList<>();

    @RegisterExtension
    final AfterEachCallback recovery = test -> test.getExecutionException()
            .ifPresent(failure -> devices.forEach(
                    device -> device.recover(test.getRequiredTestMethod().getName())));

    private Path folder;
    private LiveRealm realm;
    private Account owner;
    private LogProcess log;
    private VaultSite site;
    private PasskeyRealm keycloak;
    private Device laptop;
    private Device desktop;
    private String recoveryKey;
    private String password;

    @BeforeAll
    void start(@TempDir Path folder) {
        this.folder = folder;
        realm = LiveRealm.withoutCloakroom();
        owner = realm.newAccount();
        log = new LogProcess(realm, folder.resolve("log")).launch();
        site = new VaultSite();
        laptop = newDevice("Laptop");
        log.awaitReady();
    }

    @AfterAll
    void stop() {
        devices.forEach(Device::close);
        site.close();
        log.close();
    }

    @Test
    @Order(1)
    void setsUpAVault() {
        laptop.openPopup().find("[data-screen=not-set-up]");
        laptop.audit("popup-not-set-up").dismiss();

        laptop.toVault().auditNarrowToo("set-up").beginSetUp(log.url());
        recoveryKey = laptop.text("dialog code");
        laptop.audit("recovery-key").clickAt("[name=kept]").click("action.continue");

        assertThat(laptop.settled("entries").audit("empty").text("main")).contains("Nothing here yet");
    }

    @Test
    @Order(2)
    void generatesAPasswordToTheSitesRulesAndLogsInWithIt() {
        laptop.visit(site.origin() + "/?sign-up").type("username", "ada");
        laptop.openPopup().find("details[open]");
        laptop.audit("popup-new").click("popup.generate").text(".notice[role=status]");
        laptop.audit("popup-generated").dismiss();
        password = submit(laptop).replace("Signed up ada with ", "");
        assertThat(password).matches("[A-Z0-9]{14}").containsPattern("[A-Z]").containsPattern("[0-9]");

        laptop.visit(site.origin() + "/?log-in").openToolbarPopup().find("[data-action='popup.fill']");
        laptop.browser().saveScreenshot("vault-popup");
        assertThat(Axe.violations(laptop.browser())).isEmpty();
        laptop.click("popup.fill").backAtSite();
        assertThat(submit(laptop)).isEqualTo("Welcome, ada");

        laptop.visit(site.origin() + "/?two-steps").openPopup().click("popup.fillUsername");
        laptop.backAtSite().clickAt("#submit").find("[name=password]");
        laptop.openPopup().click("popup.fill").backAtSite();
        assertThat(submit(laptop)).isEqualTo("Welcome, ada");
    }

    @Test
    @Order(3)
    void fillsNothingElsewhere() {
        for (String host : List.of("other.localhost", "login." + VaultSite.HOST)) {
            laptop.visit(site.originOn(host) + "/?log-in").openPopup().find("details[open]");
            assertThat(laptop.text("main")).contains(host, "No password is saved");
            assertThat(laptop.texts("[data-action='popup.fill']")).isEmpty();
            laptop.dismiss();
        }

        laptop.visit(site.origin() + "/traps").openPopup();
        assertThat(laptop.text(".rows li")).contains("ada");
        assertThat(laptop.text("main")).contains("no login form");
        assertThat(laptop.texts(".rows button")).isEmpty();
        laptop.audit("popup-no-form").dismiss();

        laptop.visit(site.origin() + "/?log-in").openPopup().find("[data-action='popup.fill']");
        String popup = laptop.browser().window();
        laptop.visit(site.originOn("other.localhost") + "/?log-in").browser().switchTo(popup);
        assertThat(laptop.click("popup.fill").text("[role=alert]")).contains("nothing was filled");
        assertThat(laptop.dismiss().find("[name=password]").getDomProperty("value"))
                .isEmpty();
    }

    @Test
    @Order(4)
    void registersAndUsesAPasskeyOnSimpleWebAuthn() {
        laptop.visit(site.origin() + "/?username=ada").clickAt("#register").toPrompt();
        laptop.find("[data-state=create]");
        // The prompt needs no worker once it is open.
        laptop.audit("prompt-create").browser().stopServiceWorkers();
        assertThat(laptop.confirm("prompt.createAction").text("output")).isEqualTo("Registered ada");
        assertThat(laptop.browser().run("""
                const { response } = credential;
                const key = await crypto.subtle.importKey(
                  'spki', response.getPublicKey(), { name: 'ECDSA', namedCurve: 'P-256' }, false, ['verify']);
                return [
                  credential instanceof PublicKeyCredential, response instanceof AuthenticatorAttestationResponse,
                  credential.rawId instanceof ArrayBuffer, response.getAuthenticatorData() instanceof ArrayBuffer,
                  key.type, response.getPublicKeyAlgorithm(), response.getTransports(), credential.authenticatorAttachment,
                  credential.getClientExtensionResults().credProps.rk,
                  await PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable(),
                  (await PublicKeyCredential.getClientCapabilities()).userVerifyingPlatformAuthenticator,
                ].join(' ')"""))
                .isEqualTo("true true true true public -7 internal platform true true true");

        laptop.clickAt("#register").toPrompt().find("[data-state=excluded]");
        laptop.audit("prompt-excluded").confirm("prompt.excludedAction");
        assertThat(laptop.text("output")).isEqualTo("InvalidStateError");

        laptop.clickAt("#log-in").toPrompt().find("[data-state=get]");
        assertThat(laptop.dismiss().text("output")).isEqualTo("NotAllowedError");

        laptop.toVault().browser().run("""
                const { session } = await chrome.storage.session.get('session');
                await chrome.storage.session.set({ session: { ...session, lockAt: Date.now() } });
                await chrome.alarms.create('lock', { when: Date.now() });""");
        laptop.find("[data-screen=unlock]");
        laptop.audit("locked").toSite().clickAt("#log-in").toPrompt().find("[data-screen=unlock]");
        laptop.audit("prompt-locked").unlock().find("[data-state=get]");
        laptop.audit("prompt-get").confirm("prompt.getAction");
        assertThat(laptop.text("output")).isEqualTo("Welcome, ada (verified)");
    }

    @Test
    @Order(5)
    void vouchesForTheUserOnlyAfterThePassphrase() {
        laptop.forgetVerification();
        laptop.visit(site.origin() + "/?verification=preferred").clickAt("#log-in");
        laptop.toPrompt().click("prompt.getAction").backAtSite();
        assertThat(laptop.text("output")).isEqualTo("Welcome, ada (present)");

        laptop.visit(site.origin() + "/?verification=required").clickAt("#log-in");
        assertThat(laptop.toPrompt().click("prompt.getAction").text("[role=alert]"))
                .contains("Enter your passphrase");
        laptop.audit("prompt-verify").confirm("prompt.getAction");
        assertThat(laptop.text("output")).isEqualTo("Welcome, ada (verified)");
    }

    @Test
    @Order(6)
    void refusesAForeignRpId() {
        laptop.visit(site.originOn("other.localhost") + "/");
        // The browser resolves no name outside localhost.
        assertThat(laptop.browser().run("""
                return navigator.credentials.get({ publicKey: { rpId: 'bank.invalid', challenge: new Uint8Array(16) } })
                  .catch(error => error.name)""")).isEqualTo("SecurityError");
        laptop.assertNoPrompt();

        laptop.browser().run("navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })");
        laptop.toPrompt().find("[data-state=none]");
        laptop.audit("prompt-none").click("action.cancel").backAtSite();
    }

    @Test
    @Order(7)
    void letsTheUserChooseTheBrowsersOwnAuthenticator() {
        laptop.visit(site.origin() + "/?username=grace");
        Authenticator own = Authenticator.plugInto(laptop.browser(), false);
        laptop.clickAt("#register").toPrompt().find("[data-state=create]");
        laptop.click("prompt.browser").backAtSite();
        assertThat(laptop.text("output")).isEqualTo("Registered grace");

        laptop.clickAt("#log-in").toPrompt().find("[data-state=get] .primary:enabled");
        assertThat(laptop.browser().run("""
                        dispatchEvent(new Event('focus'));
                        await Promise.resolve();
                        return document.querySelector('.primary').disabled;"""))
                .as("consent waits a moment when the window comes to the front")
                .isEqualTo(true);
        laptop.click("prompt.browser").backAtSite();
        assertThat(laptop.text("output")).isEqualTo("Welcome, grace (verified)");
        assertThat(own.passkeyNames()).containsExactly("grace");
        own.unplug();
    }

    @Test
    @Order(8)
    void registersAndUsesAPasskeyOnKeycloaksOwnLogin() {
        String landing = site.originOn("app.localhost") + "/";
        keycloak = new PasskeyRealm(realm, landing);
        laptop.forgetVerification().visit(keycloak.registrationUrl());
        new LoginPage(laptop.browser()).logIn(owner);
        laptop.find("#registerWebAuthn");
        // Keycloak asks for the passkey's label in a dialog.
        laptop.browser().run("window.prompt = () => 'Vault'");
        laptop.clickAt("#registerWebAuthn").toPrompt().confirm("prompt.createAction");
        assertThat(arrival(landing)).contains("kc_action_status=success");

        laptop.visit(keycloak.loginUrl()).clickAt("#authenticateWebAuthnButton");
        laptop.toPrompt().confirm("prompt.getAction");
        assertThat(arrival(landing)).contains("code=");
    }

    @Test
    @Order(9)
    void importsEditsAndExports() throws IOException {
        Path file = Files.writeString(folder.resolve("chrome.csv"), """
                name,url,username,password,note
                Bank,https://bank.example/login,ada,"comma, ""quote\"" ü",
                <b>Mail</b>,https://mail.example/,ada@mail.example,used-twice-over,"two
                lines"
                Forum,https://forum.example/,ada,used-twice-over,
                Empty,https://empty.example/,ada,,
                """);
        laptop.section("transfer").find("[name=file]").sendKeys(file.toString());
        assertThat(laptop.text("[data-report=skipped]")).contains("Line 6", "Empty");
        assertThat(laptop.text("[data-report=warnings]")).contains("Lines 3, 5");
        laptop.auditNarrowToo("import").click("import.action");
        assertThat(laptop.text(".notice[role=status]")).contains("imported: 3");

        laptop.visit(site.originOn("typed.localhost") + "/?log-in");
        laptop.type("username", "ada")
                .type("password", "typed by hand")
                .openPopup()
                .find("details[open]");
        assertThat(laptop.click("popup.saveTyped").text(".notice[role=status]")).isEqualTo("Saved.");
        laptop.dismiss().section("entries").click("entries.add");
        laptop.type("url", "news.example").type("username", "ada").click("entry.generate");
        laptop.audit("add").click("action.save").settled("entries");
        assertThat(laptop.texts(".rows .value")).contains("<b>Mail</b>", "Bank", "Forum", "news.example");
        laptop.type("search", "forum").click("entry.change").type("password", "a new one");
        laptop.click("action.save").settled("entries");
        laptop.click("entry.remove").audit("remove").click("entry.remove").settled("entries");
        assertThat(laptop.texts(".rows li")).isEmpty();
        laptop.click("entries.showRemoved").audit("removed").click("entry.restore");
        laptop.browser()
                .until("one removed entry", () -> laptop.texts(".rows li").size() == 1);
        laptop.section("entries").clickAt(".rows li:nth-child(2) [data-action='entry.reveal']");
        assertThat(laptop.text(".revealed code")).isEqualTo("comma, \"quote\" ü");
        laptop.auditNarrowToo("entries").click("entry.hide");

        assertThat(laptop.browser().profile().filesWith(List.of(password.getBytes(UTF_8), password.getBytes(UTF_16LE))))
                .isEmpty();
        assertThat((String) laptop.browser().run("return JSON.stringify(await chrome.storage.session.get())"))
                .doesNotContain(password);

        laptop.section("transfer").downloadTo(folder);
        laptop.click("export.action").audit("export").click("export.action").logIn();
        Path exported = folder.resolve("cloakroom-passwords.csv");
        laptop.browser().until("the download", () -> Files.exists(exported));
        assertThat(exported)
                .content()
                .contains(password, "\"comma, \"\"quote\"\" ü\"", "a new one", "typed by hand", "two\nlines");
    }

    @Test
    @Order(10)
    void showsEveryLoginInTheHistoryOfBothDevices() {
        desktop = newDevice("Desktop").beginSetUp(log.url());
        desktop.type("recovery-key", "not the key").click("action.continue").text("dialog [role=alert]");
        assertThat(desktop.find("[name=recovery-key]").getDomProperty("value")).isEqualTo("not the key");
        desktop.audit("join").type("recovery-key", recoveryKey).click("action.continue");
        desktop.settled("entries");

        desktop.visit(site.origin() + "/?log-in")
                .openPopup()
                .click("popup.fill")
                .backAtSite();
        assertThat(submit(desktop)).isEqualTo("Welcome, ada");
        desktop.visit(site.origin() + "/").clickAt("#log-in").toPrompt().confirm("prompt.getAction");
        assertThat(desktop.text("output")).startsWith("Welcome, ada");

        // The fill that found another page had fetched its password too.
        Map<String, Long> laptops = Map.of(
                "password for " + site.origin(), 3L, "passkey for " + VaultSite.HOST, 3L, "passkey for localhost", 1L);
        Map<String, Long> desktops = Map.of("password for " + site.origin(), 1L, "passkey for " + VaultSite.HOST, 1L);
        assertLogins(desktop, "other-device", "Laptop", laptops);
        assertLogins(desktop, "this-device", "Desktop", desktops);
        assertLogins(laptop, "this-device", "Laptop", laptops);
        assertLogins(laptop, "other-device", "Desktop", desktops);
        laptop.audit("history-logins").clickAt("[name=filter][value=all]").auditNarrowToo("history");
        assertThat(laptop.text("main")).contains("Replaced a password for https://forum.example", "Exported all");
    }

    @Test
    @Order(11)
    void revokesADeviceFromTheHistory() {
        laptop.section("history").click("revoke.that");
        assertThat(laptop.text("dialog h2")).isEqualTo("Revoke Desktop?");
        laptop.audit("revoke").click("revoke.action").logIn().settled("history");
        assertThat(laptop.text(".timeline li")).contains("Revoked Desktop");

        // The worker finds out by itself, at its next checkup.
        desktop.toVault().browser().run("return chrome.alarms.create('checkup', { when: Date.now() })");
        desktop.browser()
                .until("the badge", () -> "!".equals(desktop.browser().run("return chrome.action.getBadgeText({})")));
        desktop.visit(site.origin() + "/?log-in").openPopup().click("popup.fill");
        assertThat(desktop.text("[role=status] + [role=alert]")).contains("revoked");
        assertThat(desktop.audit("popup-revoked")
                        .dismiss()
                        .find("[name=password]")
                        .getDomProperty("value"))
                .isEmpty();
        desktop.visit(site.origin() + "/").clickAt("#log-in").toPrompt().click("prompt.getAction");
        assertThat(desktop.text("[role=alert]")).contains("revoked");
        desktop.audit("prompt-revoked").dismiss();

        laptop.visit(site.origin() + "/?log-in").openPopup().click("popup.fill").backAtSite();
        assertThat(submit(laptop)).isEqualTo("Welcome, ada");

        laptop.section("settings")
                .click("recovery.replace")
                .audit("replace-key")
                .click("action.continue");
        assertThat(laptop.text("dialog code")).isNotEqualTo(recoveryKey);
        recoveryKey = laptop.text("dialog code");
        laptop.clickAt("[name=kept]").clickAt("[data-dialog=keep-recovery-key] [type=submit]");
        laptop.logIn().settled("settings");

        assertThat(desktop.section("entries").text("[data-alert=revoked] p")).contains("recovery key");
        desktop.audit("revoked").click("rejoin.action").click("rejoin.action").logIn();
        desktop.type("recovery-key", recoveryKey).click("action.continue").settled("entries");
        desktop.visit(site.origin() + "/?log-in")
                .openPopup()
                .click("popup.fill")
                .backAtSite();
        assertThat(submit(desktop)).isEqualTo("Welcome, ada");
    }

    @Test
    @Order(12)
    void objectsToAnotherDevicesBatch() {
        // The spare batches went with the old recovery key, so the device that came back has dealt its own.
        desktop.visit(site.origin() + "/").clickAt("#log-in").toPrompt().click("prompt.getAction");
        assertThat(desktop.text("[role=alert]")).contains("wait for objections");
        desktop.dismiss();

        assertThat(laptop.section("history").text("[data-alert=waiting-batch]")).contains("Desktop");
        laptop.audit("batch").click("object.action").audit("object").click("object.action");
        assertThat(laptop.logIn().settled("history").text(".timeline li")).contains("Objected");
        assertThat(laptop.texts("[data-alert]")).isEmpty();
    }

    @Test
    @Order(13)
    void cancelsADeletionByLoggingInWithTheVaultsOwnPasskey() {
        desktop.section("settings").click("deletion.action").audit("delete");
        desktop.click("deletion.action").logIn().settled("settings");

        assertThat(laptop.section("history").text(".timeline li")).contains("Asked to delete", "Signed by no device");
        keycloak.requirePasskey("cloakroom-vault", () -> {
            laptop.forgetVerification().audit("deletion").click("keep.action").click("keep.action");
            laptop.logInWithPasskey().settled("history");
        });
        assertThat(laptop.texts("[data-alert=deletion]")).isEmpty();
    }

    @Test
    @Order(14)
    void showsTheVerifiedHistoryInAnOutageAndAcceptsARestore() {
        log.stop();
        laptop.section("history").find("[data-head=stale]");
        assertThat(laptop.audit("outage").text("main")).contains("not answering", "Revoked Desktop");

        String backup = folder.resolve("backup").toString();
        assertThat(log.run("backup", backup).status()).isZero();
        assertThat(log.moveTo(folder.resolve("restored")).run("restore", backup).status())
                .isZero();
        log.start();
        laptop.section("history").find("[data-alert=suspended]");
        laptop.audit("restored").click("restore.action").audit("restore").click("restore.action");
        laptop.logIn().settled("history").find("[data-head=verified]");
        assertThat(laptop.text("main")).contains("The log was restored from a backup");
        laptop.visit(site.origin() + "/?log-in").openPopup().click("popup.fill").backAtSite();
        assertThat(submit(laptop)).isEqualTo("Welcome, ada");
    }

    @Test
    @Order(15)
    void setsALimitWithAHardwareKey() {
        laptop.section("devices").click("keys.add").click("action.continue").logIn();
        List<?> key = laptop.touchHardwareKey(log.url(), List.of(), "new-hardware-key");
        assertThat(laptop.settled("devices").texts("[data-hardware-key]")).hasSize(1);
        laptop.auditNarrowToo("devices");

        laptop.section("settings").click("limits.change").type("86400", "1");
        laptop.audit("limits").click("action.save").logIn();
        laptop.touchHardwareKey(log.url(), key, "hardware-key");
        assertThat(laptop.settled("settings").text("[data-limits]")).contains("1 day: at most 1");
        laptop.auditNarrowToo("settings");

        laptop.section("entries").click("entry.reveal").click("entry.hide").click("entry.reveal");
        assertThat(laptop.text(".rows [role=alert]")).contains("rate");
    }

    @Test
    @Order(16)
    void changesThePassphraseAndLeavesABrowser() {
        desktop.section("settings").click("passphrase.change").type("current", "not the passphrase");
        desktop.type("passphrase", "another passphrase").type("repeated", "another passphrase");
        assertThat(desktop.click("action.save").text("dialog [role=alert]")).contains("passphrase");
        desktop.audit("passphrase").type("current", Device.PASSPHRASE).click("action.save");
        desktop.settled("settings").click("lock.action").find("[data-screen=unlock]");
        assertThat(desktop.unlock().text("[role=alert]")).contains("passphrase");
        desktop.type("passphrase", "another passphrase").click("unlock.action");

        desktop.settled("settings").click("forget.action").audit("forget").click("forget.action");
        // The old page shows the same screen, just before it loads the address without the section.
        desktop.browser().until("the new page", () -> desktop.browser().url().endsWith("/vault.html"));
        desktop.find("[data-screen=set-up]");
        assertThat(desktop.browser().run("return chrome.storage.session.getKeys()"))
                .asInstanceOf(LIST)
                .doesNotContain("session");
    }

    private Device newDevice(String name) {
        Device device = new Device(name, owner, realm.issuer());
        devices.add(device);
        return device;
    }

    private static String submit(Device device) {
        return device.clickAt("#submit").text("output");
    }

    private String arrival(String landing) {
        laptop.browser().until("the redirect", () -> laptop.browser().url().startsWith(landing));
        return laptop.browser().url();
    }

    private static void assertLogins(Device viewer, String doneBy, String device, Map<String, Long> expected) {
        viewer.section("history").clickAt("[name=filter][value=logins]").find("[data-head=verified]");
        List<String> rows = viewer.texts(".timeline [data-done-by=%s]".formatted(doneBy));
        expected.forEach((login, count) -> assertThat(rows)
                .filteredOn(row -> row.contains(login))
                .as(login)
                .hasSize(count.intValue()));
        assertThat(rows).allSatisfy(row -> {
            assertThat(row).contains(device, "127.0.0.1").containsPattern("\\d:\\d\\d");
            assertThat(row.contains("Not this device")).isEqualTo(doneBy.equals("other-device"));
        });
    }
}
