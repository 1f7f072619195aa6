package org.cloakroom.cli.demo;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Child;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.cli.realm.AuditLog;
import org.cloakroom.cli.realm.VaultClient;

/** Brings up the demo's servers in order, and says what it is doing. */
final class Demo {
    record Ports(int keycloak, int shop, int forum, int log) {}

    private static final String REALM = "demo";

    private final Checkout checkout;
    private final Path data;
    private final Ports ports;
    private final Children children;
    private final PrintWriter out;
    private final LocalKeycloak keycloak;

    Demo(Checkout checkout, Path data, Ports ports, Children children, PrintWriter out) {
        this.checkout = checkout;
        this.data = data;
        this.ports = ports;
        this.children = children;
        this.out = out;
        this.keycloak = new LocalKeycloak(data, ports.keycloak(), children);
    }

    /** Returns the servers once all of them take requests. */
    List<Child> start() throws IOException, InterruptedException {
        installKeycloak();
        Child server = startKeycloak();
        // The log needs nothing from Keycloak to start, and takes longest.
        Child log = startLog();
        DemoCommittee.ESCROW.setUp(keycloak.admin(), REALM, issuer(REALM), data.resolve("authorities"));
        new DemoServices(keycloak.admin(), REALM).define(origin("radio", ports.shop()));
        out.println("Starting the demo sites and the login log...");
        Child shop = startSite("shop", ports.shop());
        DemoCompany company = new DemoCompany(keycloak.admin(), issuer(DemoCompany.REALM), data.resolve("auditors"));
        company.createIfMissing();
        log.awaitReady(() -> Loopback.isListening(ports.log()));
        company.auditAt(logOrigin(), AuditLog.at(logOrigin()).key());
        // Only now, because it also serves the company's sites, whose first poll must find the terms.
        DemoCompany.SITES.forEach(site ->
                new DemoRealm(keycloak.admin(), DemoCompany.REALM).registerSite(site, origin(site, ports.forum())));
        Child forum = startSite("forum", ports.forum(), issuer(DemoCompany.REALM));
        shop.awaitReady(() -> Loopback.isListening(ports.shop()));
        forum.awaitReady(() -> Loopback.isListening(ports.forum()));
        registerExamples();
        printAddresses();
        return List.of(server, shop, forum, log);
    }

    private void installKeycloak() throws IOException, InterruptedException {
        if (!keycloak.isInstalled(checkout.keycloakDistribution(), checkout.extensionJar())) {
            out.println("Installing Keycloak with the Cloakroom extension...");
            keycloak.install(checkout.keycloakDistribution(), checkout.extensionJar());
        }
    }

    /** A first start that was cut short leaves half a schema or half a realm, so it is done again from nothing. */
    private Child startKeycloak() throws IOException, InterruptedException {
        out.println("Starting Keycloak...");
        Path unfinished = data.resolve("first-start-unfinished");
        if (Files.exists(keycloak.database()) && !Files.exists(unfinished)) {
            return keycloak.start();
        }
        FileUtils.touch(unfinished.toFile());
        FileUtils.deleteDirectory(keycloak.database().toFile());
        Child server = keycloak.start();
        out.println("Creating the realm and enabling Cloakroom...");
        DemoRealm realm = new DemoRealm(keycloak.admin(), REALM);
        realm.create();
        realm.enableCloakroom(Map.of());
        Files.delete(unfinished);
        return server;
    }

    private Child startSite(String name, int port, String... more) throws IOException {
        new DemoRealm(keycloak.admin(), REALM).registerSite(name, origin(name, port));
        ProcessBuilder command = new ProcessBuilder(
                Children.javaExecutable(),
                "-jar",
                checkout.demoSitesJar().toString(),
                name,
                Integer.toString(port),
                issuer(REALM),
                data.resolve(name + "-metadata.json").toString());
        command.command().addAll(List.of(more));
        return children.start("The " + name, command, data.resolve(name + ".log"));
    }

    /** A minute to object, where a real log gives days, so that a visitor gets to see a refill. */
    private Child startLog() throws IOException {
        VaultClient.DEFAULT.register(keycloak.admin(), "/" + REALM);
        ProcessBuilder command = new ProcessBuilder(
                Children.javaExecutable(),
                "-jar",
                checkout.logJar().toString(),
                "--issuer=" + issuer(REALM),
                "-Dcloakroom.log.audit.issuers=" + issuer(DemoCompany.REALM),
                "-Dcloakroom.log.audit.refresh-every=5s",
                "--port=" + ports.log(),
                "--data=" + data.resolve("login-log"),
                "-Dcloakroom.log.objection-period=1m");
        // Settings meant for another log could make this one join that one's cluster.
        command.environment()
                .keySet()
                .removeIf(name -> name.startsWith("CLOAKROOM_LOG_") || name.startsWith("QUARKUS_"));
        return children.start("The login log", command, data.resolve("login-log.log"));
    }

    /** So that plain OIDC works in the apps that "./cloakroom example" starts. */
    private void registerExamples() {
        DemoRealm realm = new DemoRealm(keycloak.admin(), REALM);
        realm.registerSite("spring-example", "http://spring.localhost:8091");
        realm.registerSite("quarkus-example", "http://quarkus.localhost:8092");
    }

    private static String origin(String site, int port) {
        return "http://" + site + ".localhost" + (port == 80 ? "" : ":" + port);
    }

    private String logOrigin() {
        return "http://localhost" + (ports.log() == 80 ? "" : ":" + ports.log());
    }

    private String issuer(String realm) {
        return keycloak.url() + "/realms/" + realm;
    }

    private void printIncident() {
        out.println("  In the audited realm " + DemoCompany.REALM + ", the log records every private sign-on.");
        out.printf("  Wiki        %s%n", origin("wiki", ports.forum()));
        out.printf("  Payroll     %s%n", origin("payroll", ports.forum()));
        out.printf("  Accounts    employee and auditor, password %s%n", DemoRealm.PASSWORD);
        out.printf("  Wallet      %s/resources/cloakroom-wallet/%s/%n", keycloak.url(), DemoCompany.REALM);
        out.printf("  Auditors    %s, with the same passphrase%n%n", data.resolve("auditors"));
        out.println(
                "  To play an incident, sign in to the wiki as employee. Then be the thief: in a second browser profile,");
        out.println(
                "  sign in to payroll with the password and the recovery key. The first wallet's history shows it.");
        out.println("  docs/audit.md goes on with the auditor's part, and with locking the thief out.");
        out.println();
    }

    private void printAddresses() {
        out.println();
        out.printf("  Shop        http://shop.localhost:%d%n", ports.shop());
        out.printf("  Forum       http://forum.localhost:%d%n", ports.forum());
        out.printf("  Radio       %s%n", origin("radio", ports.shop()));
        out.printf("  Login log   %s%n", logOrigin());
        out.printf("  Accounts    adult and minor, password %s%n%n", DemoRealm.PASSWORD);
        out.printf("  Wallet      %s/resources/cloakroom-wallet/%s/%n", keycloak.url(), REALM);
        out.printf(
                "  Keycloak    %s (user %s, password %s)%n",
                keycloak.url(), LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD);
        out.printf("  Committee   %s, passphrase \"%s\"%n", data.resolve("authorities"), DemoCommittee.PASSPHRASE);
        out.printf("  Access log  %s%n%n", keycloak.accessLog());
        printIncident();
        out.println("Cloakroom demo is ready. Press Ctrl-C to stop it.");
    }
}
