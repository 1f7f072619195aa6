package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Timeline;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.opening.TrailOpening;
import org.cloakroom.core.opening.TrailRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "open",
        description = "Combine the authorities' decisions, record the opening in the user's trail, and show the sites.")
final class OpenCommand extends ShowingCommand {
    private static final int FORGED = 3;

    @Mixin
    Zone zone = new Zone();

    @Parameters(
            arity = "1..*",
            paramLabel = "DECISION",
            description = "The authorities' files. The request's own may be among them.")
    List<Path> files = new ArrayList<>();

    @Override
    int run(PrintWriter out) throws IOException, InterruptedException {
        Times times = zone.times();
        List<Mailed> mailed = Mailed.readAll(files);
        Bytes requestId = requestIdIn(mailed);
        Realm realm = new Realm(connection);
        Log log = new Log(realm);
        Openings.Kept kept = openings(realm).find(requestId);
        Warrant warrant = kept.warrant();
        TrailOpening opening = new TrailOpening(kept.request(), warrant.openingKey(), realm.auditorsEdition());
        if (!addAll(mailed, opening)) {
            return FORGED;
        }
        requireQuorum(opening, realm.auditors());
        if (!kept.isOpened()) {
            Scalar secret = kept.openingSecret();
            log.recordOpening(kept.request().warrant(), opening.approvedBy());
            kept.keep(opening.keys(secret));
        }

        PrintWriter notes = notes(out);
        Descriptions.print(kept.request(), warrant, notes);
        opening.approvedBy().forEach(name -> notes.println("  Approved by  " + name));
        opening.declinedBy().forEach(name -> notes.println("  Declined by  " + name));
        notes.printf("%nThe opening is in the user's trail. Time zone: %s.%n%n", times.zoneName());
        return printRecords(kept, realm, log, times, out);
    }

    private int printRecords(Openings.Kept kept, Realm realm, Log log, Times times, PrintWriter out)
            throws IOException {
        Warrant warrant = kept.warrant();
        TimeRange range = new TimeRange(warrant.from(), warrant.to()).widenedBy(RequestCommand.CLOCKS_APART);
        Person person = realm.people(List.of(), List.of(warrant.userId()))
                .getOrDefault(
                        warrant.userId(),
                        new Person(warrant.userId(), warrant.username(), false, Optional.empty(), Map.of()));
        try (Timeline timeline = new Timeline(realm, log, kept.opened(), times)) {
            addTrails(new Subject(person, warrant.owners()), range, log, timeline);
            int status = print(
                    timeline, event -> event.kind().isSealed() && event.where().isPresent(), times, false, out);
            notes(out).println("Records opened: " + timeline.openedRecords() + ".");
            int missing = kept.request().entries().size() - timeline.openedRecords();
            if (missing > 0) {
                notes(out).println("Records of the request that the log no longer serves: " + missing + ".");
            }
            return status;
        }
    }

    private static Bytes requestIdIn(List<Mailed> mailed) {
        return mailed.stream()
                .filter(OpenCommand::isRequest)
                .findFirst()
                .map(request ->
                        request.as(Armor.Kind.REQUEST, TrailRequest::decode).id())
                .orElseGet(() -> decisionIn(mailed.get(0)).subject());
    }

    /** Returns false if somebody has cheated, and names all who have. */
    private boolean addAll(List<Mailed> mailed, TrailOpening opening) {
        boolean honest = true;
        for (Mailed one : mailed) {
            if (isRequest(one)) {
                continue;
            }
            Signed decision = decisionIn(one);
            try {
                Mailed.blaming(one.file(), () -> {
                    opening.add(decision);
                    return decision;
                });
            } catch (CheatingException cheating) {
                err().println(Terminal.printable("Cheating: %s. Keep %s as proof, and run this again without it."
                        .formatted(cheating.getMessage(), one.file())));
                honest = false;
            }
        }
        return honest;
    }

    private static void requireQuorum(TrailOpening opening, Listing auditors) {
        if (!opening.hasQuorum()) {
            throw new CommandFailure("Nothing was opened: it takes %d approvals of %s, and these files hold %d.%s%s"
                    .formatted(
                            auditors.threshold(),
                            auditors.name(),
                            opening.approvedBy().size(),
                            sentence("Approved by", opening.approvedBy()),
                            sentence("Declined by", opening.declinedBy())));
        }
    }

    private static String sentence(String start, List<String> names) {
        return names.isEmpty() ? "" : " " + start + " " + String.join(", ", names) + ".";
    }

    private static boolean isRequest(Mailed mailed) {
        return mailed.block().kind() == Armor.Kind.REQUEST;
    }

    private static Signed decisionIn(Mailed mailed) {
        return mailed.as(Armor.Kind.DECISION, content -> Signed.decode(Armor.Kind.DECISION, content));
    }
}
