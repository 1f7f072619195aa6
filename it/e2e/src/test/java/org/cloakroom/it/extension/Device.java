package org.cloakroom.it.extension;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Authenticator;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.pages.LoginPage;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** A browser with the vault's extension: the vault's tab, a window for sites, and the windows that the extension opens. */
public final class Device implements AutoCloseable {
    public static final String PASSPHRASE = "four words of passphrase";

    public static final Path EXTENSION = Checkout.current().root().resolve("authenticator-js/dist/extension");
    /** The key in the manifest fixes it. */
    private static final String ID = "opgkajlmobfacdiooaoemddbcmckcipl";

    private static final String ORIGIN = "chrome-extension://" + ID;
    private static final String SETTLED = "body:not(:has(dialog)) main[data-screen=%s][aria-busy=false]";

    private static final Display TAB = new Display("desktop", 900, 700, "light");
    private static final Display SMALL = new Display("small", 400, 560, "light");
    private static final Display NARROW = new Display("narrow", 320, 640, "dark");

    private final Browser browser;
    private final String name;
    private final Account owner;
    private final String issuer;
    private final String vaultTab;
    private final String siteTab;
    private final Object siteTabId;

    public Device(String name, Account owner, String issuer) {
        this(EXTENSION, name, owner, issuer);
    }

    public Device(Path extension, String name, Account owner, String issuer) {
        this(Browser.withExtension(extension), name, owner, issuer);
    }

    /** Takes over a browser that has the extension. */
    public Device(Browser browser, String name, Account owner, String issuer) {
        this.browser = browser;
        this.name = name;
        this.owner = owner;
        this.issuer = issuer;
        vaultTab = browser.window();
        browser.until("the extension", () -> {
            browser.open(ORIGIN + "/vault.html");
            return browser.url().startsWith(ORIGIN) && browser.run("return chrome.runtime?.id") != null;
        });
        // In a window of its own, where it is always the active tab.
        siteTabId =
                browser.run("return chrome.windows.create({ url: 'about:blank#site' }).then(({ tabs }) => tabs[0].id)");
        siteTab = awaitWindow("about:blank#site");
    }

    public Browser browser() {
        return browser;
    }

    /** Fills in the first screen and logs in. The vault then asks about the recovery key. */
    public Device beginSetUp(String logUrl) {
        return fillSetUp(logUrl).click("setUp.action").logIn();
    }

    public Device fillSetUp(String logUrl) {
        return type("log", logUrl)
                .type("device", name)
                .type("passphrase", PASSPHRASE)
                .type("repeated", PASSPHRASE);
    }

    /** Goes to a section of the vault's tab, and waits until that has heard from the log. */
    public Device section(String section) {
        toVault().browser.open(ORIGIN + "/vault.html#" + section);
        return settled(section);
    }

    /** Waits for the section with no dialog and nothing more to load. */
    public Device settled(String section) {
        find(SETTLED.formatted(section));
        return this;
    }

    public boolean isSettled(String section) {
        return !texts(SETTLED.formatted(section)).isEmpty();
    }

    public Device toVault() {
        browser.switchTo(vaultTab);
        return this;
    }

    public Device toSite() {
        browser.switchTo(siteTab);
        return this;
    }

    public Device visit(String url) {
        toSite().browser.open(url);
        return this;
    }

    /** Opens the popup for the site's tab, as a field's context menu does. */
    public Device openPopup() {
        toVault();
        browser.run(
                "return chrome.windows.create({ url: `popup.html?tab=${arguments[0]}`, type: 'popup' })", siteTabId);
        return toWindow(ORIGIN + "/popup.html");
    }

    /** Opens the popup under the toolbar of the site's window, as a click on the icon does. It sets its own size. */
    public Device openToolbarPopup() {
        toVault();
        browser.run("""
                const { windowId } = await chrome.tabs.get(arguments[0]);
                await chrome.windows.update(windowId, { focused: true });
                await chrome.action.openPopup({ windowId });""", siteTabId);
        return toWindow(ORIGIN + "/popup.html");
    }

    /** Clicks the icon in the site's window, which also lets the popup take a picture of the tab. */
    public Device clickIcon() {
        Toolbar.clickIcon(toSite().browser, ID);
        // The buttons move when the log has answered, and a click could land beside one.
        toWindow(ORIGIN + "/popup.html").find("main[data-screen=popup]:not(:has([aria-busy=true]))");
        return this;
    }

    /** Closes the popup or the prompt that is in front. */
    public Device dismiss() {
        browser.closeWindow(browser.window(), siteTab);
        return backAtSite();
    }

    /** Waits for the popup and the prompt to have closed. */
    public Device backAtSite() {
        toVault();
        browser.until(
                "no popup or prompt", () -> browser.windowsAt(ORIGIN + "/p").isEmpty());
        return toSite();
    }

    public Device toPrompt() {
        return toWindow(ORIGIN + "/prompt.html");
    }

    /** Answers the prompt for a passkey, with the passphrase if it asks, and goes back to the site. */
    public Device confirm(String action) {
        find("main:not([data-state=loading]) [data-action='%s']".formatted(action));
        browser.findAll(By.name("passphrase")).forEach(field -> field.sendKeys(PASSPHRASE));
        return click(action).backAtSite();
    }

    /** As if the passphrase had last been entered three minutes ago. */
    public Device forgetVerification() {
        toVault().browser.run("""
                const { session } = await chrome.storage.session.get('session');
                await chrome.storage.session.set({ session: { ...session, verifiedAt: Date.now() - 180_000 } });""");
        return this;
    }

    /** How many one-time codes are prepared. Ask in the vault's tab. */
    public long preparations() {
        return (Long) browser.run("""
                const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
                const database = await done(indexedDB.open('cloakroom preparations'));
                return done(database.transaction('blobs').objectStore('blobs').count()).finally(() => database.close());""");
    }

    public Device unlock() {
        return type("passphrase", PASSPHRASE).click("unlock.action");
    }

    /** Logs in to Keycloak in the window that the vault has opened. */
    public Device logIn() {
        toWindow(issuer);
        new LoginPage(browser).logIn(owner);
        return toVault();
    }

    /** The same with the vault's own passkey, where Keycloak takes nothing else. */
    public Device logInWithPasskey() {
        toWindow(issuer).clickAt("#authenticateWebAuthnButton");
        return toPrompt().confirm("prompt.getAction").toVault();
    }

    /** Waits for the log's page, and answers it with a key that holds {@code credentials}. Returns what it holds then. */
    public List<?> touchHardwareKey(String logUrl, List<?> credentials, String picture) {
        toWindow(logUrl + "/hardware-key");
        Authenticator key = Authenticator.plugInto(browser, false);
        credentials.forEach(key::add);
        // The page closes as soon as it has an answer, so that is held back until the key has been read.
        browser.runInEveryPage("""
                for (const method of ['create', 'get']) {
                  const call = navigator.credentials[method].bind(navigator.credentials);
                  navigator.credentials[method] = options =>
                    call(options).then(answer => new Promise(resolve => window.release = () => resolve(answer)));
                }""");
        browser.run("location.reload()");
        browser.until("the key's answer", () -> (Boolean) browser.run("return 'release' in window"));
        audit(picture, SMALL);
        List<?> held = key.credentials();
        browser.run("setTimeout(release)");
        toVault();
        return held;
    }

    /** Clicks the button with that label's key: in the dialog if one is open, or else the first. */
    public Device click(String action) {
        String button = "[data-action='%s']:enabled".formatted(action);
        return clickAt("dialog[open] %1$s, body:not(:has(dialog[open])) %1$s".formatted(button));
    }

    public Device clickAt(String selector) {
        find(selector).click();
        return this;
    }

    public Device type(String field, String text) {
        WebElement input = find("[name='%s']".formatted(field));
        input.clear();
        input.sendKeys(text);
        return this;
    }

    public WebElement find(String selector) {
        return browser.find(By.cssSelector(selector));
    }

    /** Waits for the element to say something. */
    public String text(String selector) {
        return browser.until("text in " + selector, () -> {
            String text = browser.findAll(By.cssSelector(selector)).stream()
                    .map(WebElement::getText)
                    .findFirst()
                    .orElse("");
            return text.isEmpty() ? null : text;
        });
    }

    /** Of the elements that are there now. */
    public List<String> texts(String selector) {
        Object texts = browser.run(
                "return [...document.querySelectorAll(arguments[0])].map(({ innerText }) => innerText)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    /** Saves a picture of the window in front, in which axe must find nothing. */
    public Device audit(String picture) {
        return audit(picture, browser.window().equals(vaultTab) ? TAB : SMALL);
    }

    /** The same, also in a narrow window with dark colours. */
    public Device auditNarrowToo(String picture) {
        return audit(picture, NARROW).audit(picture);
    }

    /** Saves what the browser downloads in {@code folder}. */
    public void downloadTo(Path folder) {
        browser.devTools("Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    public void assertNoPrompt() {
        assertThat(browser.windowsAt(ORIGIN + "/prompt.html")).isEmpty();
    }

    /** Saves a picture of every window, and closes those that a failed test has left open. */
    public void recover(String test) {
        toVault();
        int count = 0;
        for (String window : browser.windowsAt("")) {
            browser.switchTo(window);
            browser.saveScreenshot("failed-%s-%s-%d".formatted(test, name, count++));
            if (!window.equals(vaultTab) && !window.equals(siteTab)) {
                browser.closeWindow(window, vaultTab);
            }
        }
    }

    @Override
    public void close() {
        browser.close();
    }

    private Device audit(String picture, Display display) {
        Axe.audit(browser, "vault-" + picture, List.of(display));
        return this;
    }

    private Device toWindow(String prefix) {
        browser.switchTo(awaitWindow(prefix));
        return this;
    }

    private String awaitWindow(String prefix) {
        return browser.until(
                "a window at " + prefix,
                () -> browser.windowsAt(prefix).stream()
                        .filter(window -> !window.equals(siteTab))
                        .findFirst()
                        .orElse(null));
    }
}
