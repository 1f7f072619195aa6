package org.cloakroom.cli.authority;

import static org.cloakroom.cli.authority.FolderCommand.RANDOMNESS;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.cases.Decision;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;

/** A site asks that the realm learn who is behind a sign-on. */
record CaseMatter(Case filed) implements Matter {
    @Override
    public Supplier<Signed> examine(Examination examination, Vault vault, PrintWriter out)
            throws IOException, InterruptedException {
        Examination.Findings findings = examination.examine(filed, vault, out);
        return () -> Decision.approve(findings.verified(), vault.seat(), findings.openingKey(), RANDOMNESS);
    }

    @Override
    public Signed decline(Seat seat, PrintWriter out) {
        Descriptions.print(filed, out);
        return Decision.decline(filed, seat, RANDOMNESS);
    }

    @Override
    public String question() {
        return "Should the realm learn who this user is?";
    }

    @Override
    public String summary() {
        return filed.site().value();
    }

    @Override
    public void sayWhereToSend(String outcome, Path decision, Seat seat, PrintWriter out) {
        out.printf("%nYou have %s the case. Send %s to the realm's admin.%n", outcome, decision);
        out.printf(
                "They get the case itself only once %d have approved, because it may let them guess the user.%n",
                seat.committee().threshold());
    }
}
