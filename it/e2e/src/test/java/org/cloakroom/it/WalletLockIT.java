package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.LOCK_SETUP;
import static org.cloakroom.it.pages.Screen.NEEDS_LOGIN;
import static org.cloakroom.it.pages.Screen.REPLACE_SECRET;
import static org.cloakroom.it.pages.Screen.RESTORE;
import static org.cloakroom.it.pages.Screen.SAVE_RECOVERY_KEY;
import static org.cloakroom.it.pages.Screen.UNLOCK;

import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Authenticator;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.OidcApp;
import org.cloakroom.it.harness.Profile;
import org.cloakroom.it.harness.ReminderCookie;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.DeviceOwner;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletPage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;

/** The passkey lock, with real WebAuthn and real profile folders. It is one story, since launching browsers is slow. */
class WalletLockIT {
    private static final String LOGIN_PASSKEY = "ada at Keycloak";

    @RegisterExtension
    final Stage stage = new Stage();

    private final LiveRealm realm = LiveRealm.shared();
    private final TestSite shop = stage.site(Site.SHOP, realm);
    private final Browser browser = stage.browser();
    private final Visitor ada = new Visitor(browser, realm.newAccount());
    private final WalletPage wallet = ada.wallet();

    @AutoClose
    private final OidcApp app = new OidcApp(realm);

    @Test
    void aLockedWalletServesItsOwnerAndNotACopyOfItsProfile() {
        ada.beginSignOn(shop);
        String recoveryKey = ada.enrol();
        Me me = ada.consent();
        browser.open(realm.walletUrl());
        List<byte[]> secrets = storedSecrets();
        assertThat(secrets)
                .hasSize(3)
                .allMatch(
                        secret -> !browser.profile().filesWith(List.of(secret)).isEmpty());
        assertThat(walletFilesNamingTheShop(browser.profile())).isNotEmpty();

        anAuthenticatorWithoutPrfIsTurnedDown();
        Authenticator authenticator = Authenticator.plugInto(browser, true);
        lockBesideALoginPasskey(authenticator);
        Profile profile = browser.profile();
        // Chromium merges its files in the background.
        await().untilAsserted(() -> {
            assertThat(profile.filesWith(secrets)).isEmpty();
            assertThat(walletFilesNamingTheShop(profile)).isEmpty();
        });
        assertThat(profile.filesWith(List.of(recoveryKey.getBytes(UTF_8)))).isEmpty();
        Visitor withCopy = new Visitor(stage.browser(profile.copy()), ada.account());

        assertThat(signOnOnlyWithVerification(authenticator)).isEqualTo(me);
        aLoginToAnAppAsksForNoPasskey(authenticator);
        aCopyCanOnlyDecline(withCopy);
        assertThat(signOnAfterErasing(withCopy, recoveryKey)).isEqualTo(me);
        replacingTheSecretTakesOneUnlockAndLeavesNoTrace();

        wallet.unfold("Passkey lock: on");
        assertThat(wallet.choose("Turn the lock off").notice()).contains("The lock is off");
        browser.until(
                "the lock's passkey to go", () -> authenticator.passkeyNames().equals(List.of(LOGIN_PASSKEY)));
        authenticator.unplug();
        browser.open(realm.walletUrl());
        assertThat(wallet.on(HOME).text()).contains("Valid until", shop.origin());
    }

    private void anAuthenticatorWithoutPrfIsTurnedDown() {
        Authenticator unsuitable = Authenticator.plugInto(browser, false);
        wallet.unfold("Passkey lock: off");
        wallet.choose("Lock with a passkey").on(LOCK_SETUP).proceed();
        assertThat(wallet.alert()).contains("cannot encrypt", "still off");
        audit(browser, "lock-setup");
        unsuitable.unplug();
    }

    private void lockBesideALoginPasskey(Authenticator authenticator) {
        browser.run("""
                const [name, id] = arguments;
                return navigator.credentials.create({ publicKey: {
                  rp: { name: 'Keycloak' },
                  user: { id: new TextEncoder().encode(id), name, displayName: name },
                  challenge: new Uint8Array(32),
                  pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
                  authenticatorSelection: { residentKey: 'required' },
                } }).then(() => null);""", LOGIN_PASSKEY, ada.account().id());
        wallet.on(LOCK_SETUP).proceed();
        assertThat(wallet.notice()).contains("The lock is on", "Replace your secret");
        assertThat(authenticator.passkeyNames())
                .hasSize(2)
                .contains(LOGIN_PASSKEY)
                .anyMatch(name -> name.startsWith("Cloakroom wallet lock, not for logging in"));
        wallet.unfold("Passkey lock: on");
        audit(browser, "home-locked");
    }

    private Me signOnOnlyWithVerification(Authenticator authenticator) {
        authenticator.skipVerification(true);
        ada.beginSignOn(shop).on(UNLOCK).proceed();
        assertThat(wallet.alert()).contains("answered without the wallet’s key");
        authenticator.skipVerification(false);
        wallet.proceed();
        return ada.consent();
    }

    private void aLoginToAnAppAsksForNoPasskey(Authenticator authenticator) {
        List<String> uses = authenticator.signatureCounts();
        ReminderCookie.makeDue(browser, realm);
        Optional<String> due = ReminderCookie.read(browser, realm);

        app.logIn(browser, ada.account());

        assertThat(ReminderCookie.read(browser, realm))
                .as("Keycloak tried, and will try again")
                .isPresent()
                .isNotEqualTo(due);
        assertThat(authenticator.signatureCounts()).isEqualTo(uses);
    }

    private void aCopyCanOnlyDecline(Visitor thief) {
        Authenticator.plugInto(thief.browser(), true);
        thief.beginSignOn(shop).on(UNLOCK).proceed();
        assertThat(thief.wallet().alert()).contains("not found");
        assertThat(thief.wallet().text()).doesNotContain(ada.account().username());
        thief.wallet().cancel();
        assertThat(thief.refusal()).isEqualTo("DECLINED");
    }

    /** The copy is also just what its owner has after losing the passkey. */
    private Me signOnAfterErasing(Visitor owner, String recoveryKey) {
        WalletPage page = owner.beginSignOn(shop).on(UNLOCK);
        assertThat(page.unfold("I lost the passkey").getText()).contains("cannot be undone");
        audit(owner.browser(), "unlock");
        page.choose("Erase this browser’s wallet").on(NEEDS_LOGIN).proceed();
        new DeviceOwner(owner, realm.walletUrl())
                .passLogin(RESTORE)
                .typeRecoveryKey(recoveryKey)
                .proceed();
        return owner.consent();
    }

    private void replacingTheSecretTakesOneUnlockAndLeavesNoTrace() {
        browser.open(realm.walletUrl());
        wallet.on(UNLOCK).proceed();
        wallet.on(HOME).choose("Replace my secret").on(REPLACE_SECRET).proceed();
        new DeviceOwner(ada, realm.walletUrl()).passLogin(SAVE_RECOVERY_KEY);
        assertThat(browser.findAll(By.cssSelector("input[type=password]"))).isEmpty();
        String newKey = browser.find(By.tagName("code")).getText();
        audit(browser, "save-recovery-key-locked");
        wallet.proceed();
        assertThat(wallet.notice()).contains("Your secret was replaced");
        assertThat(storedSecrets()).isEmpty();
        assertThat(browser.profile().filesWith(List.of(newKey.getBytes(UTF_8)))).isEmpty();
    }

    /** The user secret, the recovery key and the device secret of each account that is stored in the clear. */
    private List<byte[]> storedSecrets() {
        wallet.on(HOME);
        List<?> encoded = (List<?>) browser.run("""
                const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
                return result(indexedDB.open(arguments[0]))
                  .then((database) => result(database.transaction('accounts').objectStore('accounts').getAll()))
                  .then((all) => all.flatMap(({ secret, deviceSecret }) => [secret.value, secret.recoveryKey, deviceSecret]))
                  .then((all) => all.map((bytes) => btoa(String.fromCharCode(...bytes))));
                """, "cloakroom " + realm.issuer());
        return encoded.stream()
                .map(secret -> Base64.getDecoder().decode((String) secret))
                .toList();
    }

    /** The browser's history and cookies name the shop too, and are beyond the wallet's reach. */
    private List<String> walletFilesNamingTheShop(Profile profile) {
        String host = URI.create(shop.origin()).getHost();
        return profile.filesWith(List.of(host.getBytes(UTF_8), host.getBytes(UTF_16BE))).stream()
                .filter(file -> file.contains("IndexedDB"))
                .toList();
    }

    private static void audit(Browser browser, String page) {
        for (Display display : List.of(Display.ALL.get(0), Display.ALL.get(Display.ALL.size() - 1))) {
            browser.emulate(display);
            browser.saveScreenshot(page + "-" + display.name());
            assertThat(Axe.violations(browser)).as(page).isEmpty();
            assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(display.width());
        }
    }
}
