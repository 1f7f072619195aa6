package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.DemoProcess;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.log.TestDevice;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.TourPage;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;

/** The {@code demo} command from its first start to its last. All tests share one installation, to save its build. */
@Order(TestKeycloak.LAST)
@Isolated
class DemoIT {
    private static final int KEYCLOAK_PORT = FreePort.next();
    private static final int SHOP_PORT = FreePort.next();
    private static final int FORUM_PORT = FreePort.next();
    private static final int LOG_PORT = FreePort.next();
    private static final int TOUR_PORT = FreePort.next();

    private static final String KEYCLOAK = "http://localhost:" + KEYCLOAK_PORT;
    private static final String SHOP = "http://shop.localhost:" + SHOP_PORT;
    private static final String BANK = "http://bank.localhost:" + SHOP_PORT;
    private static final String MARKUP = "<i>Ada</i> & co";
    private static final By SIGNED_IN = By.cssSelector("main[data-signed-in=true]");

    private static final Account EMPLOYEE = new Account("", "employee", "demo");

    @TempDir
    static Path folder;

    @RegisterExtension
    final Stage stage = new Stage();

    private final List<DemoProcess> demos = new ArrayList<>();

    /** The first start is cut short, so every test also shows that the next start copes with what that leaves. */
    @BeforeAll
    static void interruptTheFirstStart() {
        TestKeycloak.stopIfRunning();
        try (DemoProcess demo = new DemoProcess(folder.resolve("first.txt"), options())) {
            demo.awaitOutput("Creating the realm").signal("INT");
            demo.awaitExit();
            assertNothingIsLeft(demo);
        }
    }

    @AfterEach
    void stopDemos() {
        demos.forEach(DemoProcess::close);
    }

    @Test
    void aUserTakesTheTourAndIsTheSameUserAfterCtrlCAndASecondStart() {
        DemoProcess first = start(options()).awaitOutput(DemoProcess.READY);
        String frontPage = "http://localhost:" + TOUR_PORT;
        assertThat(first.output().substring(first.output().indexOf("http://"))).startsWith(frontPage);
        putMarkupInAdultsName();
        assertThat(Http.get("http://127.0.0.1:" + SHOP_PORT + "/me").statusCode())
                .isEqualTo(401);
        assertThat(Http.get("http://127.0.0.1:" + FORUM_PORT + "/me").statusCode())
                .isEqualTo(401);
        Visitor adult = new Visitor(stage.browser(), new Account("", "adult", "demo"));
        TourPage tour = new TourPage(adult.browser(), frontPage);
        tour.visit(SHOP).signInPrivately();
        adult.enrol();
        Me before = adult.consent();
        assertThat(tour.open().learnedBy("keycloak"))
                .contains("Saw a login, but not the site.", idOfAdult(), "/realms/demo/cloakroom/credentials")
                .doesNotContain("shop", before.subject());
        assertThat(tour.learnedBy("site"))
                .contains(before.subject(), MARKUP, "18 or older")
                .doesNotContain("1990");
        assertThat(tour.learnedBy("log")).contains("Stored nothing.");

        String log = "http://localhost:" + LOG_PORT;
        assertThat(first.output()).contains(log);
        SimulatedDevice vault = enrolAt(log);
        G1 password = vault.addPasswords(1).get(0);

        Visitor employee = new Visitor(adult.browser(), EMPLOYEE);
        String wiki = "http://wiki.localhost:" + FORUM_PORT;
        tour.visit(wiki).signInPrivately();
        employee.enrol();
        employee.consent();
        assertThat(tour.open().learnedBy("log"))
                .contains("Knows who and when, but not where.", "employee", "(sealed)", "Record 1: ")
                .doesNotContain("wiki");
        adult.browser().run("document.querySelectorAll('details').forEach(records => records.open = true)");
        Axe.audit(adult.browser(), "demo-tour", List.of(Display.ALL.get(0), Display.ALL.get(3)));

        first.pressCtrlC();
        first.awaitExit();
        assertNothingIsLeft(first);
        assertThat(first.output()).doesNotContain("unexpectedly", "Exception");

        DemoProcess second = start(options()).awaitOutput(DemoProcess.READY);
        assertThat(second.output()).doesNotContain("Installing", "Creating");
        tour.visit(SHOP).signInPrivately();
        assertThat(adult.consent()).isEqualTo(before);
        assertThat(tour.open().learnedBy("keycloak")).contains("Saw nothing of you.", "A login by adult");
        assertThat(vault.usePassword(0)).isEqualTo(password);
        unmask(adult, tour);
        contrastWithPlainOidc(adult, tour);
        signInThroughTheBridge(adult, tour);
        signInWithADevicePassword(adult.browser(), tour);
        adult.browser().open("http://radio.localhost:" + SHOP_PORT);
        adult.wallet().on(Screen.SEAT_CONSENT).proceed();
        adult.browser().switchToWindowAt("http://radio.localhost:" + SHOP_PORT);
        adult.browser().until("the radio", () -> adult.browser().text().contains("You are on the air"));

        employee.site().open("http://payroll.localhost:" + FORUM_PORT).signInPrivately();
        assertThat(employee.wallet().on(Screen.CONSENT).text()).contains("Demo Security");
        employee.consent();
        assertThat(tour.run("audit", folder)).contains("wiki.localhost", "payroll.localhost");
        second.signal("TERM");
        second.awaitExit();
        assertNothingIsLeft(second);
    }

    @Test
    void aRunningDemoKeepsItsPortsAndItsFolderAndStopsWhenAChildDies() {
        DemoProcess running = start(options()).awaitOutput(DemoProcess.READY);

        DemoProcess onSamePorts = start(options());
        assertThat(onSamePorts.awaitExit()).isEqualTo(1);
        assertThat(onSamePorts.output())
                .startsWith("Port " + KEYCLOAK_PORT + " is busy.")
                .hasLineCount(1);

        DemoProcess inSameFolder =
                start(options(FreePort.next(), FreePort.next(), FreePort.next(), FreePort.next(), FreePort.next()));
        assertThat(inSameFolder.awaitExit()).isEqualTo(1);
        assertThat(inSameFolder.output()).startsWith("Another demo is using").hasLineCount(1);

        running.descendants().stream()
                .filter(child -> child.info().commandLine().orElse("").contains(" forum "))
                .forEach(ProcessHandle::destroyForcibly);

        assertThat(running.awaitExit()).isEqualTo(1);
        assertThat(running.output()).contains("The forum stopped unexpectedly");
        assertNothingIsLeft(running);
    }

    private static SimulatedDevice enrolAt(String log) {
        String issuer = KEYCLOAK + "/realms/demo";
        String id = idOfAdult();
        SimulatedDevice device = new SimulatedDevice(
                TestDevice.wireTo(log),
                TestDevice.loginsOf(issuer, new Account(id, "adult", "demo")),
                Ids.account(issuer, id));
        device.enrol(1);
        return device;
    }

    private static void unmask(Visitor adult, TourPage tour) {
        tour.visit("http://forum.localhost:" + FORUM_PORT).signInPrivately();
        assertThat(adult.wallet().on(Screen.CONSENT).text()).contains("2 of these 3 agree");
        adult.consent();
        adult.site().post("Something nasty");
        adult.site().report("Harassment");

        assertThat(tour.run("escrow", folder)).contains("The user is adult");

        adult.site().open("http://forum.localhost:" + FORUM_PORT).post("Something worse");
        adult.site().report("A second offence");
        assertThat(TourPage.paste(commandsOfTheEscrowPage(), folder)).contains("A second offence", "The user is adult");
    }

    private static String commandsOfTheEscrowPage() {
        String page =
                Unchecked.get(() -> Files.readString(Checkout.current().root().resolve("docs/escrow.md")));
        String blocks = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL)
                .matcher(page)
                .results()
                .limit(2)
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        return "set -e; export CLOAKROOM_AUTHORITY_PASSPHRASE='demo passphrase' CLOAKROOM_ADMIN_PASSWORD=demo\n"
                + blocks.replace(".demo/", "'" + data() + "'/").replace("http://localhost:8080", KEYCLOAK);
    }

    private static void contrastWithPlainOidc(Visitor adult, TourPage tour) {
        tour.visit(SHOP).signOutIfSignedIn();
        adult.site().signInWithOidc();
        // The restart has not ended the session at Keycloak.
        Me me = adult.site().awaitSignedIn();

        assertThat(tour.open().learnedBy("keycloak")).contains("Knows who, where and when.", me.subject());
        assertThat(tour.learnedBy("site")).contains(me.subject());
    }

    private static void signInThroughTheBridge(Visitor adult, TourPage tour) {
        tour.visit("http://club.localhost:" + SHOP_PORT);
        adult.browser().find(By.linkText("Sign in")).click();
        assertThat(adult.wallet().on(Screen.CONSENT).text()).contains("bridge.localhost");
        adult.wallet().proceed();
        adult.browser().find(SIGNED_IN);

        assertThat(tour.open().learnedBy("site")).contains(MARKUP, "The claim “adult”");
        assertThat(tour.learnedBy("keycloak")).contains("requests to the bridge");
    }

    private static void signInWithADevicePassword(Browser browser, TourPage tour) {
        PasswordPages pages = new PasswordPages(browser, null);
        tour.visit(BANK);
        browser.find(By.linkText("Sign in")).click();
        pages.useOrdinaryPassword(new Account("", "customer", "demo")).choose("only in this browser");
        browser.find(SIGNED_IN);

        browser.find(By.xpath("//button[.='Sign out']")).click();
        browser.find(By.linkText("Sign in")).click();
        pages.logIn("only in this browser");
        browser.find(SIGNED_IN);

        assertThat(tour.open().learnedBy("site")).contains("Device", "customer");
        assertThat(tour.learnedBy("keycloak")).contains("Knows who, where and when.", "cloakroom-password");
    }

    private static AdminClient admin() {
        return new AdminClient(KEYCLOAK, LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD);
    }

    private static String idOfAdult() {
        return admin().get("/demo/users?exact=true&username=adult").at("/0/id").asText();
    }

    /** Keycloak's own validator would refuse such a name, but a directory's names pass none. */
    private static void putMarkupInAdultsName() {
        AdminClient admin = admin();
        JsonNode profile = admin.get("/demo/users/profile");
        profile.path("attributes").forEach(attribute -> ((ObjectNode) attribute).remove("validations"));
        admin.put("/demo/users/profile", profile);
        String user = "/demo/users/" + idOfAdult();
        admin.put(user, ((ObjectNode) admin.get(user)).put("firstName", MARKUP));
    }

    private DemoProcess start(List<String> options) {
        DemoProcess demo = new DemoProcess(folder.resolve("output-" + demos.size() + ".txt"), options);
        demos.add(demo);
        return demo;
    }

    private static List<String> options() {
        return options(KEYCLOAK_PORT, SHOP_PORT, FORUM_PORT, LOG_PORT, TOUR_PORT);
    }

    private static List<String> options(int keycloak, int shop, int forum, int log, int tour) {
        return List.of(
                "--keycloak-port=" + keycloak,
                "--shop-port=" + shop,
                "--forum-port=" + forum,
                "--log-port=" + log,
                "--tour-port=" + tour,
                "--data=" + data());
    }

    private static Path data() {
        return folder.resolve("demo data");
    }

    private static void assertNothingIsLeft(DemoProcess demo) {
        assertThat(demo.descendants()).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(List.of(KEYCLOAK_PORT, SHOP_PORT, FORUM_PORT, LOG_PORT, TOUR_PORT))
                .allMatch(Loopback::isFree);
    }
}
