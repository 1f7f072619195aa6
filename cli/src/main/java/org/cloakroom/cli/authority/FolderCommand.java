package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.groups.Randomness;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that works on one authority's folder. */
abstract class FolderCommand implements Callable<Integer> {
    static final String PASSPHRASE_VARIABLE = "CLOAKROOM_AUTHORITY_PASSPHRASE";
    static final Randomness RANDOMNESS = Randomness.secure();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--dir",
            paramLabel = "FOLDER",
            defaultValue = "${env:CLOAKROOM_AUTHORITY:-${sys:user.home}/.cloakroom/authority}",
            description =
                    "Holds your share of one committee (default: CLOAKROOM_AUTHORITY, or ~/.cloakroom/authority). Its"
                            + " passphrase comes from " + PASSPHRASE_VARIABLE + " or a prompt.")
    Path folder = Path.of("");

    abstract void run(PrintWriter out) throws IOException, InterruptedException;

    /** Two commands at once could each save over what the other has sent. */
    @Override
    public final Integer call() throws IOException, InterruptedException {
        if (makesFolder()) {
            Files.createDirectories(folder);
        } else if (!hasVault()) {
            throw new CommandFailure(folder
                    + " holds no authority. Name your folder with --dir, or begin with \"cloakroom authority join\".");
        }
        FileChannel lock = PrivateFiles.lock(folder.resolve("lock"), folder);
        try (lock) {
            run(spec.commandLine().getOut());
        }
        return ExitCode.OK;
    }

    boolean makesFolder() {
        return false;
    }

    final boolean hasVault() {
        return Files.exists(folder.resolve(Vault.FILE_NAME));
    }

    final Vault unlock() throws IOException {
        return Vault.open(folder, Terminal.secret(PASSPHRASE_VARIABLE, "Passphrase"));
    }

    static String newPassphrase(String variable) {
        String passphrase = Terminal.secret(variable, "New passphrase");
        if (!passphrase.equals(Terminal.secret(variable, "Once more"))) {
            throw new CommandFailure("The two passphrases differ.");
        }
        return passphrase;
    }
}
