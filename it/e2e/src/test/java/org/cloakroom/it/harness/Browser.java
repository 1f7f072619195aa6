package org.cloakroom.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.demo.Checkout;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** One browser profile. Look-ups wait for their element, and say what the page showed if it never comes. */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Path SCREENSHOTS = Checkout.current().root().resolve("it/e2e/target/screenshots");

    private final Profile profile;
    private final List<Path> extensions;
    private final String hostRules;
    private ChromeDriver driver;

    Browser(Profile profile) {
        this(profile, List.of(), Chromium.THIS_MACHINE_ONLY);
    }

    private Browser(Profile profile, List<Path> extensions, String hostRules) {
        this.hostRules = hostRules;
        this.profile = profile;
        this.extensions = extensions;
        driver = Chromium.launch(profile.folder(), extensions, hostRules);
    }

    /** An empty profile with the unpacked extension in {@code folder}. The caller closes it. */
    public static Browser withExtension(Path folder) {
        return new Browser(Profile.empty(), List.of(folder), Chromium.THIS_MACHINE_ONLY);
    }

    /** An empty profile that finds every address under {@code .localhost} at one port. The caller closes it. */
    public static Browser behind(int port, Path... extensions) {
        String rules = "MAP *.localhost 127.0.0.1:" + port + ", MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
        return new Browser(Profile.empty(), List.of(extensions), rules);
    }

    public Profile profile() {
        return profile;
    }

    /** Quits the browser and starts it again with the same profile. */
    public void restart() {
        driver.quit();
        driver = Chromium.launch(profile.folder(), extensions, hostRules);
    }

    /** Does now what the browser does to a service worker that has been idle for half a minute. */
    public void stopServiceWorkers() {
        driver.executeCdpCommand("ServiceWorker.enable", Map.of());
        driver.executeCdpCommand("ServiceWorker.stopAllWorkers", Map.of());
        driver.executeCdpCommand("ServiceWorker.disable", Map.of());
    }

    /** Loads {@code url} as if typed, even when it differs from the current address only in its fragment. */
    public void open(String url) {
        if (url.contains("#")) {
            driver.get("about:blank");
        }
        driver.get(url);
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public String window() {
        return driver.getWindowHandle();
    }

    public void switchTo(String window) {
        driver.switchTo().window(window);
    }

    /** Waits for some window to be at that origin, goes there, and returns it. */
    public String switchToWindowAt(String origin) {
        return until(
                "a window at " + origin,
                () -> driver.getWindowHandles().stream()
                        .filter(window ->
                                driver.switchTo().window(window).getCurrentUrl().startsWith(origin))
                        .findFirst()
                        .orElse(null));
    }

    /** The windows whose address starts so. Looking brings none of them to the front. */
    public List<String> windowsAt(String prefix) {
        return ((List<?>) devTools("Target.getTargets", Map.of()).get("targetInfos"))
                .stream()
                        .map(target -> (Map<?, ?>) target)
                        .filter(target ->
                                "page".equals(target.get("type")) && ((String) target.get("url")).startsWith(prefix))
                        .map(target -> (String) target.get("targetId"))
                        .toList();
    }

    public String switchToNewTab() {
        return driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
    }

    public void closeWindow(String window, String next) {
        driver.switchTo().window(window).close();
        switchTo(next);
    }

    public WebElement find(By locator) {
        return until(locator.toString(), () -> driver.findElement(locator));
    }

    /** The elements that are there now. */
    public List<WebElement> findAll(By locator) {
        return driver.findElements(locator);
    }

    /** Waits for a value that is neither null nor false. Errors count as "not yet": pages change under a look-up. */
    public <T> T until(String expected, Supplier<T> condition) {
        return new WebDriverWait(driver, PATIENCE, POLL)
                .ignoring(WebDriverException.class)
                .withMessage(() -> "%s, but %s shows:%n%s%n".formatted(expected, url(), text()))
                .until(ignored -> condition.get());
    }

    public String text() {
        return (String) run("return document.body?.innerText ?? ''");
    }

    /** Runs the body of a JavaScript function in the page, and waits for the promise if it returns one. */
    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Runs {@code script} in every page from now on, before the page's own scripts. */
    public void runInEveryPage(String script) {
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
    }

    /** Sends a command of the DevTools protocol. */
    public Map<String, Object> devTools(String command, Map<String, Object> parameters) {
        return driver.executeCdpCommand(command, parameters);
    }

    /** The host and port at which this browser takes the DevTools protocol. */
    public String debuggerAddress() {
        return (String)
                ((Map<?, ?>) driver.getCapabilities().getCapability("goog:chromeOptions")).get("debuggerAddress");
    }

    public void press(CharSequence keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** A cookie of the current page's host, even one that scripts cannot read. */
    public String cookie(String name) {
        return driver.manage().getCookieNamed(name).getValue();
    }

    public void setCookie(String name, String value) {
        driver.manage().addCookie(new Cookie(name, value));
    }

    /** Deletes all cookies and what {@code origin} has stored, as clearing the browsing data would. */
    public void clearStorage(String origin) {
        driver.get("about:blank");
        driver.executeCdpCommand("Storage.clearDataForOrigin", Map.of("origin", origin, "storageTypes", "all"));
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    public void emulate(Display display) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", display.colorScheme()))));
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", display.width(), "height", display.height(), "deviceScaleFactor", 1, "mobile", false));
        run("return Promise.allSettled(document.getAnimations().map(animation => animation.finish()))");
    }

    /** Saves the whole page as {@code target/screenshots/name.png}. */
    public void saveScreenshot(String name) {
        Map<String, Object> shot = driver.executeCdpCommand(
                "Page.captureScreenshot", Map.of("captureBeyondViewport", true, "optimizeForSpeed", true));
        savePicture(name, (String) shot.get("data"));
    }

    static void savePicture(String name, String base64) {
        byte[] png = Base64.getDecoder().decode(base64);
        Unchecked.run(() -> Files.write(Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), png));
    }

    @Override
    public void close() {
        driver.quit();
        FileUtils.deleteQuietly(profile.folder().toFile());
    }
}
