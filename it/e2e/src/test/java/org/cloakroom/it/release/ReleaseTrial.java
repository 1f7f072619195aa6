package org.cloakroom.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.ExampleApp.Framework;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Postgres;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.pages.ExamplePage;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;

/** Installs each package as docs/install.md says, and uses it. {@code ./cloakroom package --check} runs this. */
class ReleaseTrial {
    private static final String PASSWORD = "a password for the trial";
    private static final Children CHILDREN = new Children();
    private static final int KEYCLOAK_PORT = FreePort.next();
    private static final int LOG_PORT = FreePort.next();
    private static final String KEYCLOAK = "http://localhost:" + KEYCLOAK_PORT;
    private static final String LOG = "http://localhost:" + LOG_PORT;
    private static final Path SIMULATOR = FreshProject.ROOT.resolve("cli/target/jcardsim.jar");
    private static final Map<Framework, FreshExample> EXAMPLES = new EnumMap<>(Framework.class);

    @TempDir
    static Path home;

    private static Machine machine;
    private static Path release;
    private static AdminClient admin;
    private static LiveRealm realm;
    private static String version;
    private static FreshApp shop;

    @RegisterExtension
    final Stage stage = new Stage();

    @BeforeAll
    @Timeout(1800)
    static void install() throws Exception {
        release = home.resolve("release");
        FileUtils.copyDirectory(Path.of(System.getProperty("release.folder")).toFile(), release.toFile());
        Files.copy(Checkout.current().keycloakDistribution(), home.resolve("keycloak.tar.gz"));
        machine = new Machine(
                home,
                Map.of(
                        "CLOAKROOM_ADMIN_PASSWORD",
                        PASSWORD,
                        "CLOAKROOM_AUTHORITY_PASSPHRASE",
                        PASSWORD,
                        "CLOAKROOM_VAULT_PASSPHRASE",
                        PASSWORD,
                        "CLOAKROOM_VAULT",
                        home.resolve("vault").toString(),
                        "CLOAKROOM_VAULT_BACKGROUND",
                        "off",
                        "BROWSER",
                        "",
                        "JAVA_OPTS_APPEND",
                        "-XX:TieredStopAtLevel=1"),
                CHILDREN);
        assertThat(machine.sh("ls -A \"$0\"")).as("the checkout").isEmpty();
        machine.sh("""
                (cd release && sha256sum --check --strict SHA256SUMS)
                mkdir -p bin opt/keycloak
                tar -xzf keycloak.tar.gz --no-same-owner --strip-components=1 -C opt/keycloak
                tar -xzf release/cloakroom-cli-*.tar.gz
                ln -s "$PWD"/cloakroom-cli-*/bin/cloakroom bin/
                """);
        version = machine.sh("cloakroom --version").strip();
        buildTheApps();
        startTheServers();
    }

    private static void buildTheApps() throws Exception {
        shop = new FreshApp(machine);
        for (Framework framework : Framework.values()) {
            EXAMPLES.put(framework, new FreshExample(machine, framework, version));
        }
        FreshProject turnstile = new FreshProject(machine, "turnstile");
        turnstile.write("Turnstile.java", turnstile.template("Turnstile.java"));
        turnstile.build(turnstile.template("pom.xml").replace("@VERSION@", version), "dependency:copy-dependencies");
    }

    private static void startTheServers() throws Exception {
        Map<String, String> dotEnv = new HashMap<>(Map.of(
                "KEYCLOAK_URL", KEYCLOAK,
                "LOG_URL", LOG,
                "DATABASE_PASSWORD", PASSWORD,
                "KEYCLOAK_ADMIN_PASSWORD", PASSWORD,
                "LOG_BACKUP_PASSPHRASE", PASSWORD,
                "AUDITED_ISSUERS", ""));
        Service keycloak = new Service(machine, release, "keycloak").build();
        assertThat(machine.sh("cat opt/keycloak/version.txt").strip())
                .as("the base image's Keycloak is the one that is tested")
                .endsWith(" " + keycloak.baseImage().replaceFirst(".*:", ""));
        int management = FreePort.next();
        keycloak.start(
                dotEnv,
                Map.of(
                        "KC_DB_URL",
                        new Postgres(home, CHILDREN).url(),
                        "KC_DB_USERNAME",
                        Postgres.USER,
                        "KC_HTTP_HOST",
                        Loopback.ADDRESS,
                        "KC_HTTP_PORT",
                        "" + KEYCLOAK_PORT,
                        "KC_HTTP_MANAGEMENT_HOST",
                        Loopback.ADDRESS,
                        "KC_HTTP_MANAGEMENT_PORT",
                        "" + management),
                management);
        admin = new AdminClient(KEYCLOAK, "admin", PASSWORD);
        realm = new LiveRealm(KEYCLOAK, () -> admin);
        realmCommand(
                "enable --attribute firstName --attribute email --attribute membership --attribute birthdate:date");
        realmCommand("vault-client");
        dotEnv.put("REALM", realm.name());
        assertThat(Files.readAllLines(release.resolve("env.example")))
                .filteredOn(line -> line.matches("\\w+=.*"))
                .containsExactlyInAnyOrderElementsOf(
                        dotEnv.keySet().stream().map(name -> name + "=").toList());
        new Service(machine, release, "log")
                .build()
                .start(
                        dotEnv,
                        Map.of("QUARKUS_HTTP_HOST", Loopback.ADDRESS, "QUARKUS_HTTP_PORT", "" + LOG_PORT),
                        LOG_PORT);
    }

    @AfterAll
    static void stop() {
        CHILDREN.close();
    }

    @Test
    void aFreshAppSignsAUserIn() throws Exception {
        shop.start(realm.issuer());
        Browser browser = stage.browser();
        Visitor ada = new Visitor(browser, realm.newAccount());

        browser.open(shop.origin());
        browser.find(By.linkText("Sign in")).click();
        ada.enrol();
        ada.wallet().on(Screen.CONSENT).proceed();

        assertThat(browser.find(By.id("user")).getText()).startsWith("gold").contains(realm.issuer());
    }

    @ParameterizedTest
    @EnumSource
    void aBindingSignsAUserIn(Framework framework) throws Exception {
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());

        ada.browser().open(EXAMPLES.get(framework).start(realm) + "/account");
        ada.enrol();
        ada.wallet().on(Screen.CONSENT).proceed();

        ExamplePage page = new ExamplePage(ada.browser()).on("Your account");
        assertThat(List.of(page.shown("mode"), page.shown("claims"))).containsExactly("PRIVATE", "{firstName=Ada}");
    }

    @Test
    void theTerminalsLibrarySyncsWithTheRealmAndChecksASimulatedCard() throws Exception {
        String turnstile = "cd turnstile; java -cp 'target/dependency/*:jcardsim.jar' Turnstile.java ";
        String key = machine.sh(turnstile + "key").strip();
        admin.post("/" + realm.name() + "/roles", Map.of("name", "staff"));
        realmCommand("cards --attribute 'staff role=staff' --terminal 'gate-1 key=%s attributes=staff'".formatted(key));

        assertThat(machine.sh(turnstile + "sync " + realm.issuer())).contains("gate-1", "attributes=[staff]");

        Files.copy(SIMULATOR, home.resolve("turnstile/jcardsim.jar"));
        assertThat(machine.sh(turnstile + "tap")).containsSubsequence("ADMITTED", "NOT_HELD", "REVOKED");
    }

    @Test
    void theCommandLineWorksOrSaysWhereToGo() throws Exception {
        realmCommand("doctor");
        machine.sh("cloakroom wallet export --issuer %s wallet; test -s wallet/curve.wasm".formatted(realm.issuer()));
        machine.sh("cloakroom authority join --name Ada --dir ada; cloakroom card keygen --dir gate");
        machine.sh("cloakroom gate sync --dir qr-gate --issuer " + realm.issuer());
        for (String command : List.of("", "realm", "authority", "case", "audit", "gateway", "gate", "card", "wallet")) {
            assertThat(machine.sh("cloakroom %s --help".formatted(command)))
                    .startsWith("Usage: cloakroom " + command)
                    .doesNotContain("./cloakroom");
        }
        assertThat(refusal("cloakroom demo")).contains("checkout");

        Path simulator = home.toRealPath().resolve("cloakroom-cli-" + version + "/lib/jcardsim.jar");
        assertThat(refusal("cloakroom card terminal --simulate")).contains(simulator.toString());
        Files.copy(SIMULATOR, simulator);
        assertThat(machine.sh("cloakroom card terminal --simulate")).contains("ADMIT");
    }

    @Test
    void theNpmPackageKeepsAPasswordAtTheLog() throws Exception {
        Account ada = realm.newAccount();
        machine.sh("npm install --global --prefix . --offline --cache npm-cache ./release/cloakroom-vault-*.tgz");

        machine.sh("cloakroom-vault enroll --log " + LOG, line -> {
            if (line.matches("http://\\S+")) {
                Http.get(Http.location(new HttpBrowser(realm).logIn(line, ada)));
            }
        });
        String password = machine.sh("cloakroom-vault add bank.example --username ada 2>/dev/null");

        assertThat(password).matches("\\S{20}\n");
        assertThat(machine.sh("cloakroom-vault get bank.example 2>/dev/null")).isEqualTo(password);
        assertThat(machine.sh("cloakroom-vault audit")).contains("bank.example");
        for (String command : List.of("cloakroom-vault", "opt/cloakroom-log/bin/cloakroom-log")) {
            assertThat(machine.sh(command + " --version").strip()).isEqualTo(version);
            assertThat(machine.sh(command + " --help"))
                    .startsWith("Usage: " + Path.of(command).getFileName())
                    .doesNotContain("./cloakroom");
        }
    }

    @Test
    void theExtensionSetsUpAVault() throws Exception {
        machine.sh("mkdir extension; cd extension; \"$JAVA_HOME/bin/jar\" -xf ../release/cloakroom-extension-*.zip");
        try (Device laptop = new Device(home.resolve("extension"), "Laptop", realm.newAccount(), realm.issuer())) {
            laptop.toVault().beginSetUp(LOG).text("dialog code");
            laptop.clickAt("[name=kept]").click("action.continue");

            laptop.settled("entries");
            assertThat(version)
                    .startsWith((String) laptop.browser().run("return chrome.runtime.getManifest().version"));
        }
    }

    private static void realmCommand(String command) throws Exception {
        machine.sh("cloakroom realm %s --server %s --realm %s".formatted(command, KEYCLOAK, realm.name()));
    }

    private static String refusal(String command) throws Exception {
        Machine.Run run = machine.attempt(command, line -> {});
        assertThat(run.status()).as(run.output()).isEqualTo(1);
        assertThat(run.output()).hasLineCount(1);
        return run.output();
    }
}
