package org.cloakroom.it.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.awaitility.Awaitility;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Children;

/**
 * The one Keycloak that all test classes share, with the packaged extension. It keeps its port and its data over a
 * stop, and {@link #running} starts it again, so a test may leave it stopped. {@code -Dkeycloak.container=true} runs it
 * under Testcontainers.
 */
public final class TestKeycloak {
    /** The order of a test class that runs a Keycloak of its own, which then costs this one no restart. */
    public static final int LAST = Integer.MAX_VALUE;

    private static final Checkout CHECKOUT = Checkout.current();
    private static final Path FOLDER = CHECKOUT.root().resolve("it/e2e/target/keycloak");

    private static TestKeycloak instance;

    static {
        // Awaitility's own ten seconds are too few when two classes and their servers share two cores.
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    private final LocalKeycloak keycloak;
    private final KeycloakServer server;
    private AdminClient admin;

    private TestKeycloak() throws IOException, InterruptedException {
        Children children = new Children();
        Runtime.getRuntime().addShutdownHook(new Thread(children::close));
        keycloak = new LocalKeycloak(FOLDER, FreePort.next(), children);
        FileUtils.deleteDirectory(keycloak.database().toFile());
        FileUtils.deleteQuietly(keycloak.accessLog().toFile());
        server = Boolean.getBoolean("keycloak.container")
                ? new KeycloakContainer(keycloak, CHECKOUT)
                : new KeycloakProcess(keycloak, CHECKOUT);
    }

    public static synchronized TestKeycloak running() {
        if (instance == null) {
            instance = Unchecked.get(TestKeycloak::new);
        }
        instance.start();
        return instance;
    }

    /** Frees the machine for a test that starts a Keycloak of its own. */
    public static synchronized void stopIfRunning() {
        if (instance != null) {
            instance.stop();
        }
    }

    public String url() {
        return keycloak.url();
    }

    public AdminClient admin() {
        return admin;
    }

    public AccessLog accessLog() {
        return new AccessLog(keycloak.accessLog(), url());
    }

    /** What the server has printed since its last start. */
    public Path serverLog() {
        return keycloak.serverLog();
    }

    public Path themes() {
        return keycloak.themes();
    }

    public void start() {
        if (Unchecked.get(server::start)) {
            admin = keycloak.admin();
        }
    }

    public void stop() {
        server.stop();
    }

    /** Stops the server and runs {@code kc.sh command options…} on its database, as for an export or an import. */
    public void runStopped(String command, String... options) {
        stop();
        Unchecked.run(() -> server.run(command, options));
    }
}
