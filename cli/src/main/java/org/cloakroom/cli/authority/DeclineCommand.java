package org.cloakroom.cli.authority;

import java.io.PrintWriter;
import org.cloakroom.core.committee.Signed;
import picocli.CommandLine.Command;

@Command(
        name = "decline",
        description =
                "Say on the record that you give no share for a case or a request. It works for one that does not verify too.")
final class DeclineCommand extends DecisionCommand {
    @Override
    Signed decide(Matter matter, Vault vault, PrintWriter out) {
        out.println("Not verified:");
        return matter.decline(vault.seat(), out);
    }

    @Override
    String outcome() {
        return "declined";
    }
}
