package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.eatthepath.otp.TimeBasedOneTimePasswordGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.extension.FreshSteps;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The extension's one-time codes, in a vault with two logs of which one dies. Each test goes on from the one before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class VaultCodesAndLogsIT {
    private static final Path PICTURES = Checkout.current().root().resolve("it/e2e/src/test/resources/extension");
    /** RFC 6238's, which {@code key.svg} holds for 8 digits. */
    private static final String BANK_KEY = "12345678901234567890";

    private static final String WAIT = "cloakroom.log.objection-period=4s";

    private final List<Device> devices = new ArrayList<>();

    private boolean hasFailed;

    @RegisterExtension
    final AfterEachCallback recovery = test -> {
        if (!hasFailed && test.getExecutionException().isPresent()) {
            hasFailed = true;
            devices.forEach(
                    device -> device.recover(test.getRequiredTestMethod().getName()));
        }
    };

    private Path folder;
    private LiveRealm realm;
    private Account owner;
    private FreshSteps user;
    private LogProcess first;
    private LogProcess second;
    private LogProcess third;
    /** Another realm, with Keycloak's own OTP pages and policy, is the site. */
    private LiveRealm site;

    private Account siteUser;
    private String siteLogin;
    private String landing;
    private long confirmedInPeriod;
    private Device laptop;
    private Device desktop;

    @BeforeAll
    void start(@TempDir Path folder) {
        this.folder = folder;
        realm = LiveRealm.withoutCloakroom();
        first = new LogProcess(realm, folder.resolve("first"), WAIT).launch();
        second = new LogProcess(realm, folder.resolve("second"), WAIT).launch();
        third = new LogProcess(realm, folder.resolve("third"), WAIT);
        owner = realm.newAccount();
        user = new FreshSteps(owner, realm.issuer());
        site = LiveRealm.withoutCloakroom();
        siteUser = site.newAccount();
        landing = site.issuer() + "/.well-known/openid-configuration";
        Map<String, Object> client = Map.of("clientId", "app", "publicClient", true, "redirectUris", List.of(landing));
        TestKeycloak.running().admin().post("/" + site.name() + "/clients", client);
        siteLogin = "%s/protocol/openid-connect/auth?response_type=code&prompt=login&client_id=app&redirect_uri=%s"
                .formatted(site.issuer(), landing);
        laptop = newDevice("Laptop");
        first.awaitReady();
        second.awaitReady();
    }

    @BeforeEach
    void stopAfterAFailure() {
        assumeFalse(hasFailed);
    }

    @AfterAll
    void stop() {
        devices.forEach(Device::close);
        List.of(first, second, third).forEach(LogProcess::close);
    }

    @Test
    @Order(1)
    void setsUpWithTwoLogs() {
        laptop.toVault().fillSetUp(first.url()).click("setUp.severalLogs");
        laptop.find(".field + .field [name=log]").sendKeys(second.url());
        assertThat(laptop.text("#threshold-hint")).contains("One-time codes need it to be 1");
        laptop.auditNarrowToo("set-up-logs").click("setUp.action");

        assertThat(user.finish(laptop, "entries")).containsExactlyInAnyOrder(first.url(), second.url());
        assertThat(laptop.section("settings").texts("[data-logs] [data-state=ok]"))
                .hasSize(2);
        assertThat(laptop.text("main")).contains("takes 1 of your 2 logs");
    }

    @Test
    @Order(2)
    void readsTheQrCodeOnKeycloaksSetUpPageAndConfirmsIt() {
        laptop.visit(siteLogin + "&kc_action=CONFIGURE_TOTP").find("#password");
        laptop.clickIcon().click("code.add").click("code.scan");
        assertThat(laptop.text("[role=alert]")).contains("No QR code is in view");
        auditPopup("code-read");
        laptop.dismiss();

        new LoginPage(laptop.browser()).logIn(siteUser);
        String key = laptop.find("#totpSecret").getDomProperty("value");
        laptop.browser().run("document.querySelector('#kc-totp-secret-qr-code').scrollIntoView()");
        laptop.clickIcon().click("code.add").click("code.scan");
        assertThat(List.of(valueOf("username"), valueOf("url")))
                .containsExactly(siteUser.username(), TestKeycloak.running().url());
        assertThat(valueOf("name")).isNotBlank();
        auditPopup("code-confirm");
        laptop.type("name", "Keycloak").click("action.save").click("code.show").find("progress");
        laptop.browser().saveScreenshot("vault-code-preparing");
        assertThat(laptop.text(".one-time code")).isIn(recentCodes(key, 6));
        auditPopup("code-first");
        laptop.click("code.fill").backAtSite().find("#totp").sendKeys(Keys.ENTER);
        confirmedInPeriod = period();
        assertThat(arrival()).contains("kc_action_status=success");

        assertThat(laptop.browser().profile().filesWith(List.of(key.getBytes(UTF_8), key.getBytes(UTF_16LE))))
                .isEmpty();
    }

    @Test
    @Order(3)
    void addsCodesFromPicturesAndImports() throws IOException {
        laptop.section("entries").click("code.add");
        assertRefused(Files.writeString(folder.resolve("notes.png"), "no picture"), "no picture");
        assertRefused(blankPicture("blank.svg", 100), "No QR code was found");
        assertRefused(blankPicture("huge.svg", 9000), "64 megapixels");
        assertRefused(PICTURES.resolve("link.svg"), "holds no key");
        laptop.audit("code-add").type("key", "gezd gnbv gy3t qojq").click("action.continue");
        assertThat(laptop.text("[data-step=confirm]")).contains("6 digits every 30 seconds");
        laptop.click("action.cancel").click("code.add").find("[name=key]:focus");

        String picture = Files.readString(PICTURES.resolve("key.svg"));
        String paste = """
                const clipboardData = new DataTransfer();
                clipboardData.items.add(new File([arguments[0]], 'pasted', { type: 'image/svg+xml' }));
                const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true });
                document.activeElement.dispatchEvent(event);
                return event.defaultPrevented;""";
        // The dialog listens only from the frame after the one in which its field takes the focus.
        laptop.browser()
                .until("the dialog to take the paste", () -> laptop.browser().run(paste, picture));
        assertThat(List.of(valueOf("name"), valueOf("url")))
                .as("the QR code's issuer is no address")
                .containsExactly("bank.example", "");
        laptop.click("action.save").click("action.done").settled("entries").click("code.show");
        assertThat(laptop.text(".one-time code")).isIn(recentCodes(BANK_KEY, 8));
        assertThat(laptop.click("code.copy").text(".rows .notice")).isEqualTo("Copied.");
        laptop.auditNarrowToo("codes");

        Path file = Files.writeString(folder.resolve("export.csv"), """
                Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes
                Mail,https://mail.example,ada,a long password,JBSWY3DPEHPK3PXP,false,false,,
                Games,https://games.example,ada,another password,steam://JBSWY3DP,false,false,,
                """);
        laptop.section("transfer").find("[name=file]").sendKeys(file.toString());
        assertThat(laptop.text("[data-report=skippedCodes]")).contains("Line 3", "Steam");
        laptop.audit("import-codes").click("import.action");
        assertThat(laptop.text(".notice[role=status]")).contains("imported: 2", "codes: 1");
    }

    @Test
    @Order(4)
    void joinsALogThatWasMissed() {
        desktop = newDevice("Desktop").toVault().fillSetUp(first.url()).click("setUp.action");
        user.finishWithout(desktop, "entries", second.url());
        assertThat(desktop.section("settings").text("[data-state=not-joined]")).contains(second.url());
        desktop.audit("not-joined").click("logs.catchUp").click("action.continue");

        assertThat(user.finish(desktop, "settings")).containsOnly(second.url());
        assertThat(desktop.texts("[data-logs] [data-state=ok]")).hasSize(2);
    }

    @Test
    @Order(5)
    void logsInToKeycloaksOtpFormWhileALogIsDown() {
        laptop.toVault().browser().until("two codes that the worker has prepared", () -> laptop.preparations() == 2);
        second.kill();
        third.launch();
        laptop.visit(siteLogin);
        new LoginPage(laptop.browser()).logIn(siteUser);
        laptop.find("#otp");
        // Keycloak takes no code twice.
        laptop.browser().until("the next code", () -> period() > confirmedInPeriod);
        laptop.openPopup().clickAt("[data-codes=others] summary");
        assertThat(laptop.texts("[data-codes=others] button")).containsExactly("Show code", "Show code");
        laptop.audit("popup-codes").click("code.fill").backAtSite();
        laptop.find("#otp").sendKeys(Keys.ENTER);
        assertThat(arrival()).contains("code=");

        assertThat(laptop.section("history").text("[data-head=stale]")).contains("May be incomplete");
        laptop.clickAt("[name=filter][value=logins]").auditNarrowToo("history-logs");
        assertThat(laptop.texts(".timeline [data-kind=code][data-done-by=this-device]"))
                .filteredOn(row -> row.contains(TestKeycloak.running().url()) && row.contains(siteUser.username()))
                .hasSizeBetween(2, 3);
    }

    @Test
    @Order(6)
    void replacesTheDeadLogUnlessADeviceObjects() {
        third.awaitReady();
        laptop.section("settings").clickAt("[data-state=failing] [data-action='move.start']");
        laptop.type("log", third.url()).audit("move").click("move.announce");
        user.finish(laptop, "settings");
        assertThat(laptop.text("[data-move]")).contains(second.url(), third.url());
        laptop.auditNarrowToo("logs");

        assertThat(desktop.section("entries").text("[data-alert=handover]")).contains(third.url());
        desktop.audit("handover").click("move.object").click("move.stop");
        user.finish(desktop, "entries");
        assertThat(desktop.texts("[data-alert=handover]")).isEmpty();

        assertThat(laptop.section("settings").texts("[data-move]")).isEmpty();
        laptop.clickAt("[data-state=failing] [data-action='move.start']");
        user.finish(laptop.type("log", third.url()).click("move.announce"), "settings");
        laptop.click("move.finish").click("move.finish");
        user.finish(laptop, "settings");
        assertThat(laptop.text("[data-missed=moved]")).contains(second.url());
        laptop.audit("moved").clickAt("[data-state=former] [data-action='logs.forget']");
        laptop.click("logs.forget").settled("settings");
        assertThat(laptop.texts("[data-logs] .value")).containsExactly(first.url(), third.url());

        desktop.section("settings").click("logs.join").type("log", third.url());
        user.finish(desktop.audit("join-log").click("action.continue"), "settings");
        assertThat(desktop.texts("[data-state=ok] .value")).containsExactly(first.url(), third.url());
    }

    @Test
    @Order(7)
    void finishesARevocation() {
        laptop.section("devices").clickAt("li:not(:has(.badge)) [data-action='revoke.action']");
        user.finishWithout(laptop.click("revoke.action"), "devices", third.url());
        assertThat(laptop.text("[data-missed=stillWorks]")).contains(third.url());
        laptop.audit("revocation-unfinished").click("logs.catchUp").click("action.continue");
        user.finish(laptop, "devices");
        assertThat(laptop.texts("[data-missed], [data-alert=unfinished]")).isEmpty();

        assertThat(desktop.section("entries").click("code.show").text(".rows [role=alert]"))
                .contains("revoked");
    }

    @Test
    @Order(8)
    void takesBothLogsAndNoCodesWithAThresholdOfTwo() {
        Account other = realm.newAccount();
        Device tablet = new Device("Tablet", other, realm.issuer());
        devices.add(tablet);
        tablet.toVault().fillSetUp(first.url()).click("setUp.severalLogs");
        tablet.find(".field + .field [name=log]").sendKeys(third.url());
        tablet.clickAt("#threshold [value='2']").click("setUp.action").find("[role=status] strong");
        new FreshSteps(other, realm.issuer()).finish(tablet.audit("login-for-a-log"), "entries");
        assertThat(tablet.click("code.add").text("dialog .notice")).contains("Yours takes 2");
        tablet.audit("code-threshold").click("action.close");

        first.kill();
        assertThat(tablet.section("history").text("[data-alert=unusable]")).contains("takes 2");
        assertThat(tablet.audit("unusable").text("[data-head]")).contains("Not every log answered");
    }

    @Test
    @Order(9)
    void getsACodeFromTheNewLogAlone() {
        assertThat(laptop.section("entries").click("code.show").text(".one-time code"))
                .isIn(recentCodes(BANK_KEY, 8));
    }

    private Device newDevice(String name) {
        Device device = new Device(name, owner, realm.issuer());
        devices.add(device);
        return device;
    }

    /** The toolbar's popup sets its own size. */
    private void auditPopup(String picture) {
        laptop.browser().saveScreenshot("vault-" + picture);
        assertThat(Axe.violations(laptop.browser())).isEmpty();
    }

    private void assertRefused(Path picture, String reason) {
        laptop.find("[name=picture]").sendKeys(picture.toString());
        laptop.browser()
                .until(
                        reason,
                        () -> laptop.texts("dialog [role=alert]").stream().anyMatch(alert -> alert.contains(reason)));
    }

    private Path blankPicture(String name, int side) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'/>".formatted(side, side));
    }

    private String valueOf(String field) {
        return laptop.find("[data-step=confirm] [name=%s]".formatted(field)).getDomProperty("value");
    }

    private String arrival() {
        laptop.browser().until("the redirect", () -> laptop.browser().url().startsWith(landing));
        return laptop.browser().url();
    }

    private static long period() {
        return Instant.now().getEpochSecond() / 30;
    }

    /** What another authenticator shows now, and showed just before. */
    private static List<String> recentCodes(String key, int digits) {
        var app = new TimeBasedOneTimePasswordGenerator(Duration.ofSeconds(30), digits);
        var secret = new SecretKeySpec(key.getBytes(UTF_8), app.getAlgorithm());
        return List.of(Instant.now(), Instant.now().minusSeconds(30)).stream()
                .map(time -> Unchecked.get(() -> app.generateOneTimePasswordString(secret, time)))
                .toList();
    }
}
