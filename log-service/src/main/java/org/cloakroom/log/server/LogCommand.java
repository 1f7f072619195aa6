package org.cloakroom.log.server;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** {@code cloakroom log}. Every option stands for a setting, so options are read before Quarkus starts. */
@QuarkusMain
@Command(
        name = "cloakroom log",
        description = "Run the login log until Ctrl-C. docs/log.md has all its settings.",
        sortOptions = false)
public final class LogCommand implements Runnable {
    static final String PASSPHRASE_VARIABLE = "CLOAKROOM_LOG_BACKUP_PASSPHRASE";
    private static final int HIGHEST_PORT = 65_535;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LogCommand()).execute(arguments));
    }

    @Option(
            names = "--issuer",
            paramLabel = "URL",
            description = "The realm whose users may enrol (default: the demo's).")
    void issuer(String url) {
        System.setProperty("cloakroom.log.issuer", url);
    }

    @Option(
            names = "--client-id",
            paramLabel = "ID",
            description = "This log's client there (default: cloakroom-vault).")
    void clientId(String id) {
        System.setProperty("cloakroom.log.client-id", id);
    }

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Listen here (default: 127.0.0.1).")
    void host(String address) {
        System.setProperty("quarkus.http.host", address);
    }

    @Option(names = "--port", paramLabel = "PORT", description = "Listen here (default: 8083).")
    void port(int port) {
        if (port < 1 || port > HIGHEST_PORT) {
            throw new ParameterException(spec.commandLine(), "--port must be from 1 to " + HIGHEST_PORT + ".");
        }
        System.setProperty("quarkus.http.port", Integer.toString(port));
    }

    @Option(names = "--public-url", paramLabel = "URL", description = "Where vaults reach the log.")
    void publicUrl(String url) {
        System.setProperty("cloakroom.log.public-url", url);
    }

    @Option(names = "--certificate", paramLabel = "FILE", description = "Serve HTTPS alone, with this chain in PEM.")
    void certificate(Path file) {
        System.setProperty("quarkus.tls.key-store.pem.log.cert", readable(file).toString());
        System.setProperty("quarkus.http.insecure-requests", "disabled");
    }

    @Option(names = "--key", paramLabel = "FILE", description = "The certificate's key, in PEM.")
    void key(Path file) {
        System.setProperty("quarkus.tls.key-store.pem.log.key", readable(file).toString());
    }

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "Holds the store (default: log-data in the checkout).")
    void data(Path folder) {
        System.setProperty("cloakroom.log.store.folder", folder.toString());
    }

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Settings, as a .properties file.")
    void config(Path file) {
        if (!file.toString().endsWith(".properties")) {
            throw new ParameterException(spec.commandLine(), "The name of a settings file must end in .properties.");
        }
        System.setProperty("quarkus.config.locations", readable(file).toUri().toString());
    }

    @Option(names = "-D", paramLabel = "KEY=VALUE", scope = ScopeType.INHERIT, description = "Any one setting.")
    void settings(Map<String, String> settings) {
        settings.forEach(System::setProperty);
    }

    @Override
    public void run() {
        CommandLine.ParseResult given = spec.commandLine().getParseResult();
        if (given.hasMatchedOption("--certificate") != given.hasMatchedOption("--key")) {
            throw new ParameterException(spec.commandLine(), "Give --certificate and --key together.");
        }
        Quarkus.run(Application.class, Application.SERVE);
    }

    @Command(
            name = Application.BACKUP,
            description = "Write a sealed backup of a stopped log. The passphrase comes from " + PASSPHRASE_VARIABLE
                    + " or a prompt.")
    void backup(@Parameters(paramLabel = "FILE", description = "A file that does not exist yet.") Path file) {
        runWithoutServing(Application.BACKUP, file);
    }

    @Command(
            name = Application.RESTORE,
            description = "Fill a new data folder from a backup. The passphrase comes from " + PASSPHRASE_VARIABLE
                    + " or a prompt.")
    void restore(@Parameters(paramLabel = "FILE", description = "The backup.") Path file) {
        runWithoutServing(Application.RESTORE, readable(file));
    }

    private static void runWithoutServing(String task, Path file) {
        System.setProperty("quarkus.http.host-enabled", "false");
        Quarkus.run(Application.class, task, file.toString());
    }

    private Path readable(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new ParameterException(spec.commandLine(), "There is no readable file " + file + ".");
        }
        return file.toAbsolutePath();
    }
}
