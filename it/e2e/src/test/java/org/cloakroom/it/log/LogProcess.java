package org.cloakroom.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.process.Child;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.cli.realm.VaultClient;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Programs;
import org.cloakroom.it.harness.TestCertificate;
import org.cloakroom.it.harness.Unchecked;

/**
 * The packaged log as a process of its own, on loopback. It keeps its port and its data over a stop or a kill. Settings
 * are {@code key=value}, as in {@code cloakroom.log.objection-period=1s}.
 */
public final class LogProcess implements AutoCloseable {
    public static final String BACKUP_PASSPHRASE = "six words that ${nobody} will guess";

    public record Run(int status, String output) {}

    private static final Path FOLDER = Checkout.current().root().resolve("it/e2e/target/logs");

    private final Children children = new Children();
    private final Thread atExit = new Thread(children::close);
    private final int port = FreePort.next();
    private final LiveRealm realm;
    private final List<String> options = new ArrayList<>();
    private List<String> jvm = Stream.concat(
                    Programs.java().stream(),
                    Stream.of("-XX:-BytecodeVerificationRemote", "-Xms128m", "-Xmx2g", "-XX:MetaspaceSize=128m"))
            .toList();
    private Path data;
    private String scheme = "http";
    private int starts;
    private Child process;

    /** Gives the realm the vault's client, and starts nothing yet. */
    public LogProcess(LiveRealm realm, Path data, String... settings) {
        this.realm = realm;
        this.data = data;
        VaultClient.DEFAULT.register(realm.admin(), "/" + realm.name());
        Runtime.getRuntime().addShutdownHook(atExit);
        set(settings);
    }

    /** Counts from the next start. */
    public LogProcess set(String... settings) {
        Stream.of(settings).map("-D"::concat).forEach(options::add);
        return this;
    }

    /** From the next start, keeps these issuers' audit trails, and learns of a revocation within a second. */
    public LogProcess auditing(String... issuers) {
        return set("cloakroom.log.audit.issuers=" + String.join(",", issuers), "cloakroom.log.audit.refresh-every=1s");
    }

    /** From the next start, runs as {@code ./cloakroom log} does but for these options, for a benchmark or a stress run. */
    public LogProcess withoutEconomies(String... jvmOptions) {
        jvm = Stream.concat(Stream.of(Children.javaExecutable()), Stream.of(jvmOptions))
                .toList();
        return this;
    }

    /** Counts from the next start or command. */
    public LogProcess withJvmOptions(List<String> jvmOptions) {
        jvm = Stream.concat(jvm.stream(), jvmOptions.stream()).toList();
        return this;
    }

    /** From the next start, serves HTTPS with the {@link TestCertificate}. */
    public LogProcess withTls() {
        Path pem = Unchecked.get(
                () -> Files.writeString(Files.createDirectories(FOLDER).resolve(port + ".pem"), TestCertificate.pem()));
        options.addAll(List.of("--certificate=" + pem, "--key=" + pem));
        scheme = "https";
        return this;
    }

    /** Counts from the next start or command. */
    public LogProcess moveTo(Path otherData) {
        data = otherData;
        return this;
    }

    /** Starts the log unless it runs, and waits until it is ready. */
    public LogProcess start() {
        return launch().awaitReady();
    }

    /** Returns at once, so that several can start side by side. */
    public LogProcess launch() {
        if (!isAlive()) {
            starts++;
            process = Unchecked.get(() -> children.start("The log", command(List.of()), outputFile()));
        }
        return this;
    }

    public LogProcess awaitReady() {
        Unchecked.run(() -> process.awaitReady(this::isReady));
        return this;
    }

    /** Whether it listens and says that its store takes writes. */
    public boolean isReady() {
        return Loopback.isListening(port) && Http.get(url() + "/q/health/ready").statusCode() == 200;
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    /** As {@code kill -9} does. */
    public LogProcess kill() {
        process.kill();
        return this;
    }

    public LogProcess stop() {
        process.stop();
        return this;
    }

    /** Runs {@code cloakroom log} with these further arguments to its end: a backup, a restore, or a start that fails. */
    public Run run(String... arguments) {
        return Unchecked.get(() -> {
            Path output = Files.createDirectories(FOLDER).resolve(port + "-command.log");
            Process command = command(List.of(arguments))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                assertThat(command.waitFor(3, TimeUnit.MINUTES))
                        .as("the command ended")
                        .isTrue();
                return new Run(command.exitValue(), Files.readString(output));
            } finally {
                command.destroyForcibly();
            }
        });
    }

    /** Under the name {@code localhost}, which hardware keys need. */
    public String url() {
        return scheme + "://localhost:" + port;
    }

    public long pid() {
        return process.pid();
    }

    public int port() {
        return port;
    }

    public LiveRealm realm() {
        return realm;
    }

    public Path data() {
        return data;
    }

    /** What it has printed since its last start. */
    public String output() {
        return Unchecked.get(() -> Files.readString(outputFile()));
    }

    @Override
    public void close() {
        if (isAlive()) {
            kill();
        }
        Runtime.getRuntime().removeShutdownHook(atExit);
    }

    private Path outputFile() {
        return FOLDER.resolve(port + "-" + starts + ".log");
    }

    private ProcessBuilder command(List<String> arguments) {
        List<String> command = new ArrayList<>(jvm);
        command.addAll(List.of("-jar", Checkout.current().logJar().toString()));
        command.addAll(List.of("--issuer=" + realm.issuer(), "--port=" + port, "--data=" + data));
        command.addAll(options);
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLOAKROOM_LOG_BACKUP_PASSPHRASE", BACKUP_PASSPHRASE);
        return builder;
    }
}
