package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import org.cloakroom.cli.io.Consent;
import org.cloakroom.core.committee.Signed;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "approve",
        description = "Verify a case or a request, and give your share for it. Only the realm or the auditor can use"
                + " the share, and for nothing else.")
final class ApproveCommand extends DecisionCommand {
    @Mixin
    Examination examination = new Examination();

    @Mixin
    Consent consent = new Consent();

    @Override
    Signed decide(Matter matter, Vault vault, PrintWriter out) throws IOException, InterruptedException {
        Supplier<Signed> approval = matter.examine(examination, vault, out);
        consent.require(out, matter.question() + " An approval cannot be taken back.");
        return approval.get();
    }

    @Override
    String outcome() {
        return "approved";
    }
}
