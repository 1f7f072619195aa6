package org.cloakroom.it.pbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.pages.LoginPage;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The two pages for device passwords, in one browser. */
public record PasswordPages(Browser browser, PasswordRealm realm) {
    private static final By READY = By.cssSelector("#cloakroom-submit:enabled");
    private static final By RESET_FORM = By.id("kc-reset-password-form");
    private static final List<Display> DISPLAYS = List.of(Display.ALL.get(0), Display.ALL.get(3));

    /** Starts a login with no session. */
    public PasswordPages open(String client) {
        // A page that is still loading, such as the account console, could bring the cookies back.
        browser.open("about:blank");
        browser.devTools("Network.clearBrowserCookies", Map.of());
        browser.open(realm.loginUrl(client));
        return this;
    }

    /** Starts from this browser's session, as the account console's link does. */
    public PasswordPages openChange() {
        browser.open(realm.loginUrl("app") + "&kc_action=" + PasswordRealm.ACTION);
        return this;
    }

    public PasswordPages useOrdinaryPassword(Account account) {
        new LoginPage(browser).logIn(account);
        return this;
    }

    public PasswordPages logIn(String name, String password) {
        browser.find(READY);
        type("username", name);
        return logIn(password);
    }

    public PasswordPages logIn(String password) {
        browser.find(READY);
        type("password", password);
        return submit();
    }

    public PasswordPages choose(String password) {
        return choose(password, password);
    }

    public PasswordPages choose(String password, String again) {
        awaitEnrolment().type("password-new", password).type("password-confirm", again);
        return submit();
    }

    /** Fills in "Forgot password?", and waits for the answer: Keycloak sends the e-mail before it has stored that step. */
    public PasswordPages askForLink(Account account) {
        // The login page has a field of the same id.
        browser.find(RESET_FORM);
        type("username", account.email() + Keys.ENTER);
        browser.until("the next page", () -> browser.findAll(RESET_FORM).isEmpty());
        return this;
    }

    public PasswordPages awaitEnrolment() {
        browser.find(By.cssSelector("[data-page=enrolment] #cloakroom-submit:enabled"));
        return this;
    }

    public PasswordPages type(String id, String text) {
        WebElement field = browser.find(By.id(id));
        field.clear();
        field.sendKeys(text);
        return this;
    }

    public PasswordPages click(String id) {
        browser.find(By.id(id)).click();
        return this;
    }

    public String error() {
        return browser.until("an error", () -> {
            String text = browser.find(By.id("cloakroom-error")).getText();
            return text.isBlank() ? null : text;
        });
    }

    public PasswordPages awaitIn() {
        browser.until("the client", () -> browser.url().startsWith(realm.landing()));
        assertThat(browser.url()).contains("code=");
        return this;
    }

    /** The next confirmation fails in the page, before or after Keycloak has had it. */
    public PasswordPages loseConfirmation(boolean arrives) {
        browser.find(READY);
        browser.run("""
                const [arrives, send] = [arguments[0], fetch];
                window.fetch = async (url, options) => {
                  if (options.body.get('step') !== 'confirm') return send(url, options);
                  if (arrives) await send(url, options);
                  throw new TypeError('Failed to fetch');
                };""", arrives);
        return this;
    }

    /** Every record of every database of the page's origin, with bytes in base64url. */
    public JsonNode stored() {
        String json = (String) browser.run("""
                const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
                return (async () => {
                  const records = [];
                  for (const { name } of await indexedDB.databases()) {
                    const database = await done(indexedDB.open(name));
                    for (const store of database.objectStoreNames) {
                      records.push(...await done(database.transaction(store).objectStore(store).getAll()));
                    }
                  }
                  return JSON.stringify(records, (_, value) =>
                    value instanceof Uint8Array ? value.toBase64({ alphabet: 'base64url', omitPadding: true }) : value);
                })();""");
        return Unchecked.get(() -> new ObjectMapper().readTree(json));
    }

    /** The layout around our part of a page is Keycloak's, and so are its faults, and the older theme's pale links. */
    public PasswordPages audit(String name) {
        browser.find(By.id("cloakroom-page"));
        Axe.violations(browser);
        for (Display display : DISPLAYS) {
            browser.emulate(display);
            browser.saveScreenshot("password-" + name + "-" + display.name());
            assertThat((List<?>) browser.run("""
                            return axe.run({ include: '#cloakroom-page', exclude: '.card-pf .cloakroom-options a' }, { preload: false }).then(result => result.violations.flatMap(rule =>
                              rule.nodes.map(node => `${rule.id} at ${node.target}: ${node.failureSummary}`)));"""))
                    .as(name + " on " + display.name())
                    .isEmpty();
            assertThat((Long) browser.run("const page = document.getElementById('cloakroom-page');"
                            + " return Math.ceil(page.getBoundingClientRect().left + page.scrollWidth)"))
                    .isLessThanOrEqualTo(display.width());
        }
        return this;
    }

    /** Clears the last error, which would otherwise pass for the next one while the page is replaced. */
    private PasswordPages submit() {
        browser.run("document.getElementById('cloakroom-error').textContent = ''");
        browser.find(READY).click();
        return this;
    }
}
