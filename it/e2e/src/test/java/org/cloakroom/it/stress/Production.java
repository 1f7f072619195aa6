package org.cloakroom.it.stress;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.Distribution;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Child;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Postgres;
import org.cloakroom.it.harness.StoredRecords;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;

/** One Keycloak as in production, on PostgreSQL and with a capped heap. All classes of a run share it. */
final class Production {
    /** Touched from the start, so that whatever the process then gains is native memory. */
    private static final String HEAP = "-Xms512m -Xmx512m -XX:+AlwaysPreTouch";

    private static final Checkout CHECKOUT = Checkout.current();
    static final Path FOLDER = CHECKOUT.root().resolve("it/e2e/target/stress");
    private static final Path HOME = FOLDER.resolve("keycloak");

    private static Production instance;

    private final Children children = new Children();
    private final int port = FreePort.next();
    private final Postgres database;
    private AdminClient admin;
    private Child server;
    private int starts;

    private Production() throws IOException, InterruptedException {
        // Not in the checkout, which PostgreSQL's user may have no way into.
        Path data = Files.createTempDirectory("cloakroom-stress");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            children.close();
            FileUtils.deleteQuietly(data.toFile());
        }));
        database = new Postgres(data, children);
        Path jar = HOME.resolve("providers/cloakroom-keycloak.jar");
        if (!Files.exists(jar) || Files.mismatch(jar, CHECKOUT.extensionJar()) >= 0) {
            FileUtils.deleteDirectory(HOME.toFile());
            Distribution.unpack(CHECKOUT.keycloakDistribution(), HOME);
            Files.copy(CHECKOUT.extensionJar(), jar);
            script("build", "--db=postgres").awaitSuccess();
        }
    }

    /** Starts it, also after a {@link #kill}. */
    static synchronized Production running() {
        if (instance == null) {
            TestKeycloak.stopIfRunning();
            instance = Unchecked.get(Production::new);
        }
        if (instance.server == null || !instance.server.isAlive()) {
            Unchecked.run(instance::start);
        }
        return instance;
    }

    /** A realm without Cloakroom. */
    static LiveRealm newRealm() {
        return new LiveRealm(running().url(), () -> instance.admin);
    }

    static LiveRealm newRealm(Map<String, List<String>> settings) {
        LiveRealm realm = newRealm();
        realm.enableCloakroom(settings);
        return realm;
    }

    String url() {
        return "http://localhost:" + port;
    }

    /** Of the JVM, which some versions of the script start as a child. */
    long pid() {
        ProcessHandle script = ProcessHandle.of(server.pid()).orElseThrow();
        return script.children().findFirst().orElse(script).pid();
    }

    /** What it has printed since its last start. */
    String output() {
        return Unchecked.get(() -> Files.readString(outputOf("start")));
    }

    StoredRecords records() {
        return new StoredRecords(database.dataSource());
    }

    void kill() {
        server.kill();
        // The JVM can outlast its script for a moment, and its open port would pass for the next start's.
        await().until(() -> !Loopback.isListening(port));
    }

    private void start() throws IOException, InterruptedException {
        starts++;
        server = script(
                "start",
                "--optimized",
                "--db-url=" + database.url(),
                "--db-username=" + Postgres.USER,
                "--cache=local",
                "--hostname=" + url(),
                "--http-enabled=true",
                "--http-host=" + Loopback.ADDRESS,
                "--http-port=" + port);
        server.awaitReady(() -> Loopback.isListening(port));
        admin = new AdminClient(url(), LocalKeycloak.ADMIN_USER, LocalKeycloak.ADMIN_PASSWORD);
    }

    /** Keycloak's script has it exit when the heap runs out. */
    private Child script(String command, String... options) throws IOException {
        ProcessBuilder script = new ProcessBuilder(HOME.resolve("bin/kc.sh").toString(), command);
        script.command().addAll(List.of(options));
        Map<String, String> environment = script.environment();
        environment.keySet().removeIf(name -> name.startsWith("KC_") || name.equals("DEBUG"));
        environment.putAll(Map.of(
                "JAVA",
                Children.javaExecutable(),
                "JAVA_OPTS_KC_HEAP",
                HEAP,
                "KC_BOOTSTRAP_ADMIN_USERNAME",
                LocalKeycloak.ADMIN_USER,
                "KC_BOOTSTRAP_ADMIN_PASSWORD",
                LocalKeycloak.ADMIN_PASSWORD,
                "KC_SHUTDOWN_DELAY",
                "0s",
                "KC_SERVER_ASYNC_BOOTSTRAP",
                "false"));
        return children.start("Keycloak", script, outputOf(command));
    }

    private Path outputOf(String command) {
        return FOLDER.resolve("keycloak-" + command + "-" + starts + ".log");
    }
}
