package org.cloakroom.it.frozen;

import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.DemoRealm;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.it.escrow.Ceremony;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Visitor;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** One sample's realm, with the servers, browsers and command lines around it, all at the addresses that samples hold. */
final class Scene implements AutoCloseable {
    static final String KEYCLOAK = "http://id.localhost:18080";
    static final String LOG = "http://log.localhost:18081";
    static final String SECOND_LOG = "http://second-log.localhost:18082";
    static final String SHOP = "http://shop.localhost:18083";
    static final String FORUM = "http://forum.localhost:18084";
    static final String RADIO = "http://radio.localhost:18085";
    static final String WIKI = "http://wiki.localhost:18086";
    static final String PAYROLL = "http://payroll.localhost:18087";

    final Sample sample;
    final LiveRealm realm;
    final Path folder;
    final Switchboard switchboard;
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

    private Scene(Sample sample, String realmName, Path folder) throws IOException {
        this.sample = sample;
        this.folder = folder;
        realm = LiveRealm.existing(realmName, KEYCLOAK);
        switchboard = closing(new Switchboard());
        connectKeycloak();
    }

    /** With a new realm that is named after the sample, and that stays for its export. */
    static Scene toMake(Sample sample, Path folder) throws IOException {
        String name = sample.folder().getFileName().toString();
        // Keycloak makes the keys, because it refuses to import a given one once its certificate has run out.
        Map<String, Object> settings = Map.of(
                "attributes",
                Map.of("frontendUrl", KEYCLOAK),
                "passwordPolicy",
                "hashAlgorithm(pbkdf2-sha256) and hashIterations(1)");
        new DemoRealm(TestKeycloak.running().admin(), name).create(settings);
        return new Scene(sample, name, folder);
    }

    /** With the sample's realm imported, and its files copied to {@code folder}. */
    static Scene toOpen(Sample sample, Path folder) throws IOException {
        AdminClient admin = TestKeycloak.running().admin();
        JsonNode export = sample.json("realm.json");
        String name = export.required("realm").asText();
        Sample.copy(sample.folder(), folder);
        admin.post("", export);
        Scene scene = new Scene(sample, name, folder);
        scene.toClose.addLast(() -> admin.delete("/" + name));
        return scene;
    }

    <T extends AutoCloseable> T closing(T resource) {
        toClose.push(resource);
        return resource;
    }

    void connectKeycloak() {
        switchboard.connect(KEYCLOAK, URI.create(TestKeycloak.running().url()).getPort());
    }

    /** Puts these files of the scene in the sample, under the same names. */
    void keep(String... names) throws IOException {
        for (String name : names) {
            sample.keep(name, folder.resolve(name));
        }
    }

    /** Has the sample remember a user under that name. */
    Account remember(String name, Account account) {
        sample.expect(name, account);
        return account;
    }

    Browser browser() {
        return closing(Browser.behind(switchboard.port()));
    }

    /** A browser with the storage that the sample has in {@code file}. */
    Visitor returning(Account account, String file) {
        Browser browser = browser();
        IndexedDb.at(realm, browser).restore(sample, file);
        return new Visitor(browser, account);
    }

    /** The vault's extension. The caller closes it. */
    Device extension(String name, Account owner) {
        return new Device(Browser.behind(switchboard.port(), Device.EXTENSION), name, owner, realm.issuer());
    }

    /** Not yet started. Records stay for as long as samples must. */
    LogProcess log(String address, String data) {
        LogProcess log = new LogProcess(
                realm,
                folder.resolve(data),
                "cloakroom.log.public-url=" + address,
                "cloakroom.log.retention-days=36500");
        switchboard.connect(address, log.port());
        return closing(log.withJvmOptions(switchboard.jvmOptions()));
    }

    /** A device of a vault whose logs the scene has already. */
    VaultCli vault(LogProcess log, Account owner, String name) {
        VaultCli device = new VaultCli(log, owner, folder.resolve(name));
        device.environment().putAll(switchboard.nodeEnvironment());
        return device;
    }

    /** A committee's member, whose secrets are in {@code home/own}. */
    Cli authority(String home) {
        return rerouted(Cli.authority(folder.resolve(home)));
    }

    Cli cli() {
        return rerouted(new Cli(folder, Map.of()));
    }

    /** Runs a command as the server's admin. */
    Cli.Run asAdmin(Object... arguments) {
        return rerouted(Cli.admin(folder, LocalKeycloak.ADMIN_PASSWORD))
                .run(List.of(arguments), "--server=" + KEYCLOAK, "--realm=" + realm.name())
                .succeeded();
    }

    /** Runs a command as one of the realm's own admins. */
    Cli.Run as(Account admin, Object... arguments) {
        return rerouted(Cli.admin(folder, admin.password()))
                .run(
                        List.of(arguments),
                        "--server=" + KEYCLOAK,
                        "--realm=" + realm.name(),
                        "--login-realm=" + realm.name(),
                        "--user=" + admin.username())
                .succeeded();
    }

    /** Has three people form a committee of which two decide, and returns its file. Their homes are under {@code committee/}. */
    Path formCommittee(String name) throws IOException {
        Map<String, Cli> members = new LinkedHashMap<>();
        Stream.of("court", "council", "ombudsman")
                .forEach(member -> members.put(member, authority("committee/" + member)));
        Path mailed = Ceremony.hold(
                members, List.of(), List.of("--name=" + name, "--threshold=2", "--issuer=" + realm.issuer()));
        return Files.copy(mailed, folder.resolve("committee/committee.txt"));
    }

    /** Does what a user does who comes back, whether or not their pass has lapsed and the wallet has begun by itself. */
    void renew(Visitor visitor) {
        Browser browser = visitor.browser();
        browser.open(realm.walletUrl());
        browser.until("a renewed pass", () -> {
            if (browser.text().contains("Your pass is up to date")) {
                return true;
            }
            if (!browser.findAll(LoginPage.SUBMIT).isEmpty()) {
                new LoginPage(browser).logIn(visitor.account());
                return visitor.wallet().notice().contains("Your pass is up to date");
            }
            browser.findAll(By.cssSelector("main[data-screen=home] .actions button")).stream()
                    .findFirst()
                    .ifPresent(WebElement::click);
            return false;
        });
    }

    private Cli rerouted(Cli cli) {
        Map<String, String> environment = new HashMap<>(cli.environment());
        environment.put("JAVA_TOOL_OPTIONS", String.join(" ", switchboard.jvmOptions()));
        return new Cli(cli.folder(), environment);
    }

    @Override
    public void close() {
        assertAll(toClose.stream().map(resource -> resource::close));
    }
}
