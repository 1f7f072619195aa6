package org.cloakroom.cli.audit;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.Outbox;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.proof.Proof;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "request",
        description =
                "Ask the auditors' committee to open one user's records in one range. The user sees that you have asked.")
final class RequestCommand extends AuditorCommand {
    /** A warrant goes by the time that a device gave its record, which the log lets differ from its own by five minutes. */
    static final Duration CLOCKS_APART = Duration.ofMinutes(10);

    @Mixin
    Selection selection = new Selection();

    @Mixin
    Outbox outbox = new Outbox();

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Why, for the authorities to judge. At most 2,000 characters.")
    String reason = "";

    @Override
    int run(PrintWriter out) throws IOException {
        selection.requireUser();
        TimeRange range = rangeUntilNow();
        Times times = selection.zone.times();
        if (reason.isBlank() || reason.length() > Warrant.MAX_REASON_LENGTH) {
            throw new CommandFailure("--reason needs 1 to 2,000 characters.");
        }
        Realm realm = new Realm(connection);
        Listing auditors = realm.auditors();
        Log log = new Log(realm);
        Subject subject = selection.subject(realm).orElseThrow();
        SealedRecords found = SealedRecords.of(subject, range, log);
        found.requireSome(subject.person().label() + ", " + times.of(range));
        Openings openings = openings(realm);
        openings.requireWritable();
        outbox.requireWritable();

        Scalar secret = Scalar.random(Randomness.secure());
        G1 openingKey = G1.GENERATOR.times(secret);
        String jwt = realm.warrant(subject.person(), range, reason.strip(), openingKey);
        Warrant warrant = Warrant.fromClaims(Published.unverifiedClaimsOf(jwt));
        MalformedException.unless(
                warrant.openingKey().equals(openingKey), "Keycloak's warrant has another opening key than yours");
        List<TrailRequest.Entry> covered = found.coveredBy(warrant);
        Proof acknowledgement = log.acknowledge(jwt);
        MalformedException.unless(
                warrant.isAcknowledged(Warrant.idOf(jwt), acknowledgement), "the log's acknowledgement does not hold");
        TrailRequest request = new TrailRequest(jwt, acknowledgement, covered);
        Path kept = openings.add(request, secret);

        Descriptions.print(request, warrant, out);
        out.printf(
                "%nIn the time zone %s, the range is %s.%n",
                times.zoneName(), times.of(new TimeRange(warrant.from(), warrant.to())));
        found.leftOut(covered).forEach(out::println);
        out.printf("The user can now see that you have asked. Only %s has the opening key.%n", kept);
        out.printf(
                "Send %s to the members of %s: %s. It names the user and your reason.%n",
                outbox.write(request.armored(), request.id(), ""),
                auditors.name(),
                String.join(", ", auditors.members()));
        out.printf("Once %d have approved, run \"cloakroom audit open\" on their files.%n", auditors.threshold());
        return ExitCode.OK;
    }

    private TimeRange rangeUntilNow() {
        TimeRange typed = selection.range();
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        if (!typed.hasStart() || typed.from().isAfter(now)) {
            throw new CommandFailure("A request needs --from, with a time that has passed.");
        }
        return new TimeRange(typed.from(), Collections.min(List.of(typed.to(), now)));
    }
}
