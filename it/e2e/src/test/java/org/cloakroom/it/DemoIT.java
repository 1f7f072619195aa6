package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.DemoProcess;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.log.TestDevice;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The {@code demo} command from its first start to its last. All tests share one installation, to save its build. */
@Order(TestKeycloak.LAST)
@Isolated
class DemoIT {
    private static final int KEYCLOAK_PORT = FreePort.next();
    private static final int SHOP_PORT = FreePort.next();
    private static final int FORUM_PORT = FreePort.next();
    private static final int LOG_PORT = FreePort.next();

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
    void aUserSignsInAndIsTheSameUserAfterCtrlCAndASecondStart() {
        DemoProcess first = start(options()).awaitOutput(DemoProcess.READY);
        String shop = "http://shop.localhost:" + SHOP_PORT;
        assertThat(first.output())
                .contains(shop, "http://forum.localhost:" + FORUM_PORT, "http://localhost:" + KEYCLOAK_PORT);
        assertThat(Http.get("http://127.0.0.1:" + SHOP_PORT + "/me").statusCode())
                .isEqualTo(401);
        assertThat(Http.get("http://127.0.0.1:" + FORUM_PORT + "/me").statusCode())
                .isEqualTo(401);
        Visitor adult = new Visitor(stage.browser(), new Account("", "adult", "demo"));
        adult.site().open(shop).signInPrivately();
        adult.enrol();
        Me before = adult.consent();
        assertThat(data().resolve("keycloak-access.log")).content().contains("/realms/demo/cloakroom/credentials");

        String log = "http://localhost:" + LOG_PORT;
        assertThat(first.output()).contains(log);
        SimulatedDevice vault = enrolAt(log);
        G1 password = vault.addPasswords(1).get(0);

        Visitor employee = new Visitor(adult.browser(), EMPLOYEE);
        String wiki = "http://wiki.localhost:" + FORUM_PORT;
        assertThat(first.output()).contains(wiki, "To play an incident");
        employee.site().open(wiki);
        employee.browser().saveScreenshot("demo-wiki");
        employee.site().signInPrivately();
        employee.enrol();
        employee.consent();

        first.pressCtrlC();
        first.awaitExit();
        assertNothingIsLeft(first);
        assertThat(first.output()).doesNotContain("unexpectedly", "Exception");

        DemoProcess second = start(options()).awaitOutput(DemoProcess.READY);
        assertThat(second.output()).doesNotContain("Installing", "Creating");
        adult.site().open(shop).signInPrivately();
        assertThat(adult.consent()).isEqualTo(before);
        assertThat(vault.usePassword(0)).isEqualTo(password);
        unmaskAsTheManualSays(adult);
        adult.browser().open("http://radio.localhost:" + SHOP_PORT);
        adult.wallet().on(Screen.SEAT_CONSENT).proceed();
        adult.browser().switchToWindowAt("http://radio.localhost:" + SHOP_PORT);
        adult.browser().until("the radio", () -> adult.browser().text().contains("You are on the air"));

        employee.site().open("http://payroll.localhost:" + FORUM_PORT).signInPrivately();
        assertThat(employee.wallet().on(Screen.CONSENT).text()).contains("Demo Security");
        employee.consent();
        auditAsTheManualSays();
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

        DemoProcess inSameFolder = start(options(FreePort.next(), FreePort.next(), FreePort.next(), FreePort.next()));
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
        String keycloak = "http://localhost:" + KEYCLOAK_PORT;
        String issuer = keycloak + "/realms/demo";
        String id = new AdminClient(keycloak, LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD)
                .get("/demo/users?exact=true&username=adult")
                .at("/0/id")
                .asText();
        SimulatedDevice device = new SimulatedDevice(
                TestDevice.wireTo(log),
                TestDevice.loginsOf(issuer, new Account(id, "adult", "demo")),
                Ids.account(issuer, id));
        device.enrol(1);
        return device;
    }

    private static void unmaskAsTheManualSays(Visitor adult) {
        adult.site().open("http://forum.localhost:" + FORUM_PORT).signInPrivately();
        assertThat(adult.wallet().on(Screen.CONSENT).text()).contains("2 of these 3 agree");
        adult.consent();
        adult.site().post("Something nasty");
        String report = adult.site().report("Harassment");
        Path filed = data().resolve(report.substring(report.lastIndexOf(' ') + 1));
        Cli cli = new Cli(
                folder,
                Map.of("CLOAKROOM_AUTHORITY_PASSPHRASE", "demo passphrase", "CLOAKROOM_ADMIN_PASSWORD", "demo"));
        List<Path> approvals = Stream.of("ombudsman", "court")
                .map(name -> cli.send(
                        "authority", "approve", "--yes", "--dir=" + data().resolve("authorities/" + name), filed))
                .toList();

        Cli.Run opened = cli.run(
                "case",
                "open",
                "--server=http://localhost:" + KEYCLOAK_PORT,
                "--realm=demo",
                "--login-realm=demo",
                "--user=unmasker",
                filed,
                approvals);

        assertThat(opened.succeeded().output()).contains("The user is adult");
    }

    private static void auditAsTheManualSays() {
        Cli cli = new Cli(
                folder,
                Map.of(
                        "CLOAKROOM_AUTHORITY_PASSPHRASE", "demo passphrase",
                        "CLOAKROOM_ADMIN_PASSWORD", "demo",
                        "CLOAKROOM_AUDITOR", data().resolve("auditor").toString()));
        List<String> login = List.of(
                "--server=http://localhost:" + KEYCLOAK_PORT,
                "--realm=company",
                "--login-realm=company",
                "--user=auditor");
        Path request = cli.send("audit", "request", "employee", "--from=1d", "--reason=Stolen recovery key", login);
        List<Path> approvals = Stream.of("security", "legal")
                .map(name -> cli.send(
                        "authority", "approve", "--yes", "--dir=" + data().resolve("auditors/" + name), request))
                .toList();
        assertThat(cli.run("audit", "open", approvals, login).succeeded().output())
                .contains("wiki.localhost", "payroll.localhost");
    }

    private DemoProcess start(List<String> options) {
        DemoProcess demo = new DemoProcess(folder.resolve("output-" + demos.size() + ".txt"), options);
        demos.add(demo);
        return demo;
    }

    private static List<String> options() {
        return options(KEYCLOAK_PORT, SHOP_PORT, FORUM_PORT, LOG_PORT);
    }

    private static List<String> options(int keycloak, int shop, int forum, int log) {
        return List.of(
                "--keycloak-port=" + keycloak,
                "--shop-port=" + shop,
                "--forum-port=" + forum,
                "--log-port=" + log,
                "--data=" + data());
    }

    private static Path data() {
        return folder.resolve("demo data");
    }

    private static void assertNothingIsLeft(DemoProcess demo) {
        assertThat(demo.descendants()).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(List.of(KEYCLOAK_PORT, SHOP_PORT, FORUM_PORT, LOG_PORT)).allMatch(Loopback::isFree);
    }
}
