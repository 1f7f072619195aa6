package org.cloakroom.cli.wallet;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.io.BesideJar;
import org.cloakroom.cli.io.IssuerOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Takes the wallet from this checkout or package, and asks Keycloak nothing, since the point is not to trust it for code. */
@Command(name = "export", description = "Write the wallet of one realm as static files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
    /** Admits nothing that would need escaping in HTML or in a policy. */
    private static final Pattern ISSUER =
            Pattern.compile("(https://[a-z0-9.-]+|http://(([a-z0-9.-]+\\.)?localhost|127\\.0\\.0\\.1))(:[0-9]{1,5})?"
                    + "(/[\\w.~-]+)*/realms/([\\w.~@+-]|%[0-9A-F]{2})+");

    @Spec
    CommandSpec command;

    @Mixin
    IssuerOption issuer = new IssuerOption();

    @Parameters(paramLabel = "FOLDER", description = "A new or empty folder, or that of an earlier export.")
    Path folder;

    @Override
    public Integer call() throws IOException {
        StaticWallet wallet = new StaticWallet(builtWallet(), checkedIssuer());
        Map<String, byte[]> files = wallet.files();
        prepareFolder();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        PrintWriter out = command.commandLine().getOut();
        out.printf("""
                Wrote the wallet of %s to %s.
                Publish it on an origin of its own with the headers in docs/hosting.md.
                Then put its address in the realm's walletUrl setting, and pin it at each site.
                """, wallet.issuer(), folder);
        out.flush();
        return ExitCode.OK;
    }

    private static Path builtWallet() {
        return Checkout.isNamed()
                ? Checkout.current().root().resolve("authenticator-js/dist/wallet")
                : BesideJar.resolve("wallet");
    }

    private URI checkedIssuer() {
        String text = issuer.url();
        if (!ISSUER.matcher(text).matches()) {
            throw new ParameterException(
                    command.commandLine(),
                    "--issuer must be the realm's issuer as Keycloak spells it, such as"
                            + " https://id.example/realms/staff. Plain http works only on localhost.");
        }
        return URI.create(text);
    }

    private void prepareFolder() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new CommandFailure(folder + " is a file. Name a folder.");
        }
        Files.createDirectories(folder);
        try (Stream<Path> entries = Files.list(folder)) {
            // A checkout of the host's repository counts as empty.
            if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith("."))
                    && !Files.exists(folder.resolve("wallet.js"))) {
                throw new CommandFailure(
                        folder + " holds other files. Name a new folder, or that of an earlier export.");
            }
        }
    }
}
