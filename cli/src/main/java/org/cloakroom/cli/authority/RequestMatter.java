package org.cloakroom.cli.authority;

import static org.cloakroom.cli.authority.FolderCommand.RANDOMNESS;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.opening.TrailDecision;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.opening.VerifiedRequest;

/**
 * An auditor asks to learn where one user signed on.
 *
 * @param claimed the warrant as it reads, which only {@link #examine} verifies
 */
record RequestMatter(TrailRequest request, Warrant claimed) implements Matter {
    static RequestMatter of(TrailRequest request) {
        return new RequestMatter(request, Warrant.fromClaims(Published.unverifiedClaimsOf(request.warrant())));
    }

    @Override
    public Supplier<Signed> examine(Examination examination, Vault vault, PrintWriter out)
            throws IOException, InterruptedException {
        VerifiedRequest verified = examination.examine(request, vault, out);
        return () -> TrailDecision.approve(verified, vault.seat(), RANDOMNESS);
    }

    @Override
    public Signed decline(Seat seat, PrintWriter out) {
        Descriptions.print(request, claimed, out);
        return TrailDecision.decline(request, seat, RANDOMNESS);
    }

    @Override
    public String question() {
        return "Should the auditor learn where this user signed on in this range?";
    }

    @Override
    public String summary() {
        return Terminal.printable("%s/%s, records: %d, auditor: %s, user: %s"
                .formatted(
                        claimed.from(),
                        claimed.to(),
                        request.entries().size(),
                        claimed.pass().auditor(),
                        claimed.username()));
    }

    @Override
    public void sayWhereToSend(String outcome, Path decision, Seat seat, PrintWriter out) {
        out.printf("%nYou have %s the request. Send %s to the auditor.%n", outcome, decision);
    }
}
