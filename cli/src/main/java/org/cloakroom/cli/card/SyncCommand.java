package org.cloakroom.cli.card;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import org.cloakroom.card.AttributeTerminal;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.cli.io.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "sync",
        description = "Fetch a terminal's certificates, the scheme's keys and the revoked cards. Do this often.",
        customSynopsis = {
            "cloakroom card sync --dir=FOLDER --issuer=URL [--authority=FINGERPRINT]",
            "   or: cloakroom card sync --key=KEY --issuer=URL --to=FILE [--authority=...]",
            "   or: cloakroom card sync --dir=FOLDER --from=FILE [--authority=...]"
        })
final class SyncCommand extends TerminalStep {
    @Option(names = "--dir", paramLabel = "FOLDER", description = FOLDER)
    @Nullable
    Path folder;

    @Option(
            names = "--issuer",
            converter = IssuerOption.Tidy.class,
            paramLabel = "URL",
            description = "The realm, as in https://id.example/realms/staff.")
    @Nullable
    String issuer;

    @Option(
            names = "--authority",
            paramLabel = "FINGERPRINT",
            description = "Refuse any other authority. Without it, the first sync pins the one that answers.")
    @Nullable
    String authority;

    @Option(names = "--key", paramLabel = "KEY", description = "The public key of a terminal that has no network.")
    @Nullable
    String key;

    @Option(names = "--to", paramLabel = "FILE", description = "Write a file to carry to that terminal.")
    @Nullable
    Path to;

    @Option(names = "--from", paramLabel = "FILE", description = "Take such a file, in place of the network.")
    @Nullable
    Path from;

    SyncCommand() {
        super("Nothing was synced");
    }

    @Override
    int run(PrintWriter out) throws IOException, InterruptedException {
        AttributeTerminal.Status status = sync();
        out.println("Authority: " + status.authority());
        out.println("Revoked cards: " + status.revokedCards());
        String name = status.name()
                .orElseThrow(
                        () -> new CommandFailure(
                                "The bulletin was taken, but the realm does not list this"
                                        + " terminal, so it admits nobody. Have its key listed, which card keygen prints, and sync again."));
        out.printf(
                "%s may ask for %s, and works without the network until %s.%n",
                Terminal.printable(name),
                status.attributes().isEmpty() ? "nothing" : String.join(", ", status.attributes()),
                status.expiresAt());
        return ExitCode.OK;
    }

    private AttributeTerminal.Status sync() throws IOException, InterruptedException {
        if (folder != null && key == null && to == null) {
            if (issuer != null && from == null) {
                return AttributeTerminal.open(folder).sync(URI.create(issuer), authority);
            }
            if (issuer == null && from != null) {
                return AttributeTerminal.open(folder).sync(from, authority);
            }
        }
        if (folder == null && from == null && issuer != null && key != null && to != null) {
            return AttributeTerminal.download(URI.create(issuer), key, to, authority);
        }
        throw badOptions("Give --dir with either --issuer or --from, or else --key, --issuer and --to.");
    }
}
