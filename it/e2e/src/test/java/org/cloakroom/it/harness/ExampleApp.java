package org.cloakroom.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.process.Child;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;

/** One of the packaged examples, as a process of its own. */
public final class ExampleApp implements AutoCloseable {
    public enum Framework {
        SPRING("spring-example.jar", "server.port", "JSESSIONID"),
        QUARKUS("quarkus-app/quarkus-run.jar", "quarkus.http.port", "cloakroom-session");

        private final String jar;
        private final String portKey;
        private final String sessionCookie;

        Framework(String jar, String portKey, String sessionCookie) {
            this.jar = jar;
            this.portKey = portKey;
            this.sessionCookie = sessionCookie;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String jar() {
            return jar;
        }

        public String portKey() {
            return portKey;
        }

        public String sessionCookie() {
            return sessionCookie;
        }
    }

    private final Children children = new Children();
    private final int port = FreePort.next();
    private final String origin;
    private final Path log;
    private final Child process;

    /** Returns at once, so that several can start side by side. Each property is {@code key=value}. */
    public ExampleApp(Framework framework, LiveRealm realm, String... properties) {
        this(framework, realm, Stream.of(properties).map("-D"::concat).toList());
    }

    public ExampleApp(Framework framework, LiveRealm realm, List<String> jvmOptions) {
        Path root = Checkout.current().root();
        Path jar = root.resolve("it/" + framework.id() + "-example/target/" + framework.jar);
        assertThat(jar).as("the example, which ./cloakroom test builds").exists();
        origin = "http://" + framework.id() + ".localhost:" + port;
        log = root.resolve("it/e2e/target/examples/" + framework.id() + "-" + port + ".log");
        List<String> command = new ArrayList<>(Programs.java());
        command.addAll(List.of(
                "-D" + framework.portKey + "=" + port,
                "-Dcloakroom.issuer=" + realm.issuer(),
                "-Dcloakroom.client-id=" + realm.registerSite(origin),
                "-Dcloakroom.metadata-file=" + log + ".metadata.json"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", jar.toString()));
        process = Unchecked.get(() -> children.start("The example", new ProcessBuilder(command), log));
    }

    /** Waits until the app takes requests. */
    public String origin() {
        Unchecked.run(() -> process.awaitReady(() -> Loopback.isListening(port)));
        return origin;
    }

    /** Waits for an app that must not start to end, and returns its output. */
    public String startupFailure() {
        assertThatThrownBy(this::origin).hasMessageContaining("did not start");
        return Unchecked.get(() -> Files.readString(log));
    }

    @Override
    public void close() {
        children.close();
    }
}
