package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.opening.TrailRequest;

/** What an authority is asked to decide: a site's case, or an auditor's request. */
sealed interface Matter permits CaseMatter, RequestMatter {
    String FILE_HELP = "A site's case, or an auditor's request.";

    static Matter read(Path file) throws IOException {
        return Mailed.readAll(List.of(file)).get(0).block().kind() == Armor.Kind.REQUEST
                ? RequestMatter.of(Mailed.read(file, Armor.Kind.REQUEST, TrailRequest::decode))
                : new CaseMatter(Mailed.read(file, Armor.Kind.CASE, Case::decode));
    }

    /** Verifies it and shows it. No share exists until the result is called. */
    Supplier<Signed> examine(Examination examination, Vault vault, PrintWriter out)
            throws IOException, InterruptedException;

    /** Shows it unverified. */
    Signed decline(Seat seat, PrintWriter out);

    /** What an approval answers with yes. */
    String question();

    /** What the authority's own log keeps of it. */
    String summary();

    void sayWhereToSend(String outcome, Path decision, Seat seat, PrintWriter out);
}
