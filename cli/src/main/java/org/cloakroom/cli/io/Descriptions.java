package org.cloakroom.cli.io;

import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.committee.Card;
import org.cloakroom.core.committee.Charter;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.Member;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.escrow.Names;
import org.cloakroom.core.opening.TrailRequest;

/** How committees, cases and requests look in a terminal. */
public final class Descriptions {
    private static final int REASON_WIDTH = 72;

    private Descriptions() {}

    public static void print(Committee committee, PrintWriter out) {
        out.printf("  Committee    %s, edition %d%n", committee.name(), committee.edition());
        out.printf("  Realm        %s%n", committee.issuer());
        out.printf(
                "  Threshold    %d of %d%n",
                committee.threshold(), committee.members().size());
        committee.members().forEach(member -> out.printf("  Member       %s%n", member.name()));
        out.printf("  Public key   %s%n", committee.key().encode().toBase64Url());
        out.printf("  Fingerprint  %s%n", Fingerprint.of(committee.id()));
    }

    public static void print(Charter charter, PrintWriter out) {
        out.printf("  Committee    %s%n", charter.name());
        out.printf("  Realm        %s%n", charter.issuer());
        out.printf(
                "  Threshold    %d of %d%n",
                charter.threshold(), charter.cards().size());
        charter.cards()
                .forEach(card -> out.printf(
                        "  Member       %s  %s%n",
                        Fingerprint.of(card.id()), card.member().name()));
        charter.handover().map(Charter.Handover::previous).ifPresent(previous -> {
            out.printf("  Keeps key of %s  edition %d%n", Fingerprint.of(previous.id()), previous.edition());
            out.printf("  Passed on by %s%n", names(charter.dealers()));
            printChanges(previous, charter, out);
        });
        out.printf("  Fingerprint  %s%n", Fingerprint.of(charter.id()));
    }

    /** Each line of the reason is marked, so that it cannot pass for the command's own words. */
    public static void print(Case filed, PrintWriter out) {
        out.printf("  Case         %s%n", Fingerprint.of(filed.id()));
        out.printf("  Site         %s%n", filed.site().value());
        out.printf(
                "  Signed on    %s, %s%n",
                filed.signedOn(),
                filed.evidence().request().terms().pseudonymous() ? "with a pseudonym" : "as a guest");
        out.printf("  Filed        %s%n", filed.filed());
        out.println("  Reason, in the site's words:");
        quote(filed.reason(), out);
    }

    public static void print(TrailRequest request, Warrant warrant, PrintWriter out) {
        long passwords = request.entries().stream()
                .filter(entry -> entry.owner().vaultAccount().isPresent())
                .count();
        out.printf("  Request      %s%n", Fingerprint.of(request.id()));
        out.printf("  Realm        %s%n", Terminal.printable(warrant.pass().issuer()));
        out.printf("  Auditor      %s%n", Terminal.printable(warrant.pass().auditor()));
        out.printf("  User         %s%n", Terminal.printable(warrant.username()));
        out.printf("  User's id    %s%n", Terminal.printable(warrant.userId()));
        out.printf("  Range        %s to %s (UTC)%n", warrant.from(), warrant.to());
        out.printf(
                "  Records      %d%s%n",
                request.entries().size(), passwords == 0 ? "" : " (uses of passwords: " + passwords + ")");
        out.printf("  Expires      %s%n", warrant.pass().expiresAt());
        out.println("  Reason, in the auditor's words:");
        quote(warrant.reason(), out);
    }

    private static void quote(String reason, PrintWriter out) {
        reason.lines()
                .map(Terminal::printable)
                .flatMap(Descriptions::wrapped)
                .forEach(line -> out.println("    | " + line));
    }

    public static String names(List<Member> members) {
        return members.stream().map(Member::name).collect(Collectors.joining(", "));
    }

    private static void printChanges(Committee previous, Charter charter, PrintWriter out) {
        Set<Integer> staying = new HashSet<>();
        for (Card card : charter.cards()) {
            String name = card.member().name();
            // A member who signs two cards is asking for a second share.
            Optional<String> formerName = card.positionIn(previous)
                    .filter(staying::add)
                    .map(previous.members()::get)
                    .map(Member::name);
            if (formerName.isEmpty()) {
                boolean isNamesake =
                        previous.members().stream().anyMatch(member -> Names.areAlike(member.name(), name));
                out.printf(
                        "  Joining      %s%s%n",
                        name, isNamesake ? "  WARNING: the present member of this name did not sign this card" : "");
            } else if (!formerName.get().equals(name)) {
                out.printf("  Renamed      %s, who was %s%n", name, formerName.get());
            }
        }
        IntStream.range(0, previous.members().size())
                .filter(position -> !staying.contains(position))
                .forEach(position -> out.printf(
                        "  Leaving      %s%n", previous.members().get(position).name()));
        if (previous.threshold() != charter.threshold()) {
            out.printf("  Changes      the threshold, which was %d%n", previous.threshold());
        }
        if (!previous.issuer().equals(charter.issuer())) {
            out.printf("  Changes      the realm, which was %s%n", previous.issuer());
        }
    }

    private static Stream<String> wrapped(String line) {
        return Stream.of(line.replaceAll("(.{1,%1$d})(?: +|$)|(.{%1$d})".formatted(REASON_WIDTH), "$1$2\n")
                .split("\n"));
    }
}
