package org.cloakroom.it.harness;

import static java.util.stream.Collectors.joining;

import com.sun.security.auth.module.UnixSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Launches the machine's own Chromium. Naming both programs keeps Selenium from downloading any. */
final class Chromium {
    static final String THIS_MACHINE_ONLY =
            "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1";

    /** Spares work that pages cannot notice but that changes how long they take, so the benchmark goes without. */
    private static final boolean FRUGAL = Boolean.getBoolean("browser.frugal");

    private static final Path MEMORY = Path.of("/dev/shm");
    /** A container has only 64 MB there unless it is given more. */
    private static final boolean IN_MEMORY = FRUGAL && MEMORY.toFile().getUsableSpace() > 2_000_000_000L;

    private static final int OPEN_STARTUP_URLS = 4;

    private Chromium() {}

    /** In memory where there is room, because a new profile is dozens of databases that each wait for the disk. */
    static Path newProfileFolder() {
        Path parent = IN_MEMORY ? MEMORY : Path.of(System.getProperty("java.io.tmpdir"));
        return Unchecked.get(() -> Files.createTempDirectory(parent, "cloakroom-browser"));
    }

    static ChromeDriver launch(Path profile, List<Path> extensions, String hostRules) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--user-data-dir=" + profile,
                        "--hide-scrollbars",
                        "--window-size=1100,900",
                        "--lang=en-US",
                        "--disable-gpu",
                        "--disable-quic",
                        // Preparing the toolbar's own pages takes two thirds of a launch.
                        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
                                + "InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--ignore-certificate-errors-spki-list=" + TestCertificate.publicKeyHash(),
                        "--host-resolver-rules=" + hostRules)
                .setExperimentalOption("prefs", preferences());
        if (!extensions.isEmpty()) {
            options.addArguments(
                    extensions.stream().map(Path::toString).collect(joining(",", "--load-extension=", "")));
            options.setExperimentalOption("enableExtensionTargets", true);
        }
        if (FRUGAL) {
            // Saves a third of the work of each navigation. Sites stay isolated from each other.
            options.addArguments("--process-per-site");
            // Even a headless browser draws its tabs and bars, unless the page fills the screen.
            options.addArguments("--start-fullscreen", "--screen-info={1100x900}", "--disable-infobars");
        }
        if (!IN_MEMORY) {
            options.addArguments("--disable-dev-shm-usage");
        }
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("CHROMEDRIVER", "chromedriver"))
                // Selenium's own choice could be the port of a server that is stopped, or has yet to start.
                .usingPort(FreePort.next())
                .build();
        return new ChromeDriver(service, options);
    }

    private static Map<String, Object> preferences() {
        // The password manager's prompts would take the keyboard focus.
        Map<String, Object> preferences = new HashMap<>(
                Map.of("credentials_enable_service", false, "profile.password_manager_leak_detection", false));
        if (FRUGAL) {
            // The new tab page is a web app with a process of its own.
            preferences.put("session.restore_on_startup", OPEN_STARTUP_URLS);
            preferences.put("session.startup_urls", List.of("about:blank"));
        }
        return preferences;
    }
}
