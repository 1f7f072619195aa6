package org.cloakroom.it.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.pages.Screen.CONFIRM_PAIRING;
import static org.cloakroom.it.pages.Screen.DEVICES;
import static org.cloakroom.it.pages.Screen.ENTER_CODE;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.REPLACE_SECRET;
import static org.cloakroom.it.pages.Screen.RESTORE;
import static org.cloakroom.it.pages.Screen.SAVE_RECOVERY_KEY;
import static org.cloakroom.it.pages.Screen.SHOW_CODE;

import org.cloakroom.it.harness.Browser;
import org.openqa.selenium.By;

/** A visitor's journeys that add, list and shut out devices. Each logs in at Keycloak if it is asked to. */
public record DeviceOwner(Visitor visitor, String walletUrl) {
    private static final By CODE_FIELD = By.id("pairing-code");

    public Browser browser() {
        return visitor.browser();
    }

    public WalletPage wallet() {
        return visitor.wallet();
    }

    public WalletPage openHome() {
        browser().open(walletUrl);
        return wallet().on(HOME);
    }

    /** Sets up or renews from the home page. In a new browser that leads to {@code RESTORE}. */
    public WalletPage logInFromHome(Screen next) {
        openHome().setUpOrRenew();
        return passLogin(next);
    }

    /** Waits for a screen that comes after a trip to Keycloak. */
    public WalletPage passLogin(Screen next) {
        By screenOrLogin = By.cssSelector("main[data-screen='" + next.id() + "'], #kc-login");
        browser().find(screenOrLogin);
        if (!browser().findAll(LoginPage.SUBMIT).isEmpty()) {
            new LoginPage(browser()).logIn(visitor.account());
        }
        return wallet().on(next);
    }

    /**
     * Gives the secret to a device that is on its {@code RESTORE} screen. That one goes on to the site's consent or to
     * its home page.
     */
    public void addDevice(Visitor newDevice) {
        typeCode(beginAdding(newDevice));
        assertThat(wallet().notice()).contains("Code accepted");
        newDevice.wallet().on(CONFIRM_PAIRING).proceed();
    }

    /** Takes both devices as far as the code, and returns it. */
    public String beginAdding(Visitor newDevice) {
        newDevice.wallet().on(RESTORE).choose("Use another device");
        openHome().choose("Add a device");
        passLogin(ENTER_CODE);
        return shownCode(newDevice);
    }

    public static String shownCode(Visitor newDevice) {
        newDevice.wallet().on(SHOW_CODE);
        return newDevice.browser().find(By.tagName("code")).getText();
    }

    public void typeCode(String code) {
        browser().find(CODE_FIELD).clear();
        browser().find(CODE_FIELD).sendKeys(code);
        wallet().proceed();
    }

    public DevicesPage openDevices() {
        openHome().choose("See or remove devices");
        passLogin(DEVICES);
        return new DevicesPage(browser());
    }

    /** Ends on the home page, and returns the new recovery key. */
    public String replaceSecret() {
        openHome().choose("Replace my secret").on(REPLACE_SECRET).proceed();
        String key = passLogin(SAVE_RECOVERY_KEY).recoveryKey();
        wallet().proceed();
        assertThat(wallet().notice()).contains("Your secret was replaced");
        return key;
    }

    /** From the {@code RESTORE} screen of a browser whose secret a thief has replaced. Returns the new recovery key. */
    public String takeAccountsBack() {
        wallet().on(RESTORE).choose("Take my accounts back").on(REPLACE_SECRET).proceed();
        String key = wallet().on(SAVE_RECOVERY_KEY).recoveryKey();
        wallet().proceed();
        return key;
    }
}
