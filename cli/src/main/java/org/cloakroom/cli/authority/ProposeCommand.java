package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.Outbox;
import org.cloakroom.core.committee.Card;
import org.cloakroom.core.committee.Charter;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.EndorsedCommittee;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.escrow.Names;
import org.cloakroom.core.groups.Randomness;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "propose",
        sortOptions = false,
        description = "Step 2, for any one person: make the charter from everybody's cards. It needs no secret.")
final class ProposeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--name", paramLabel = "NAME", description = "The committee's name.")
    @Nullable
    String name;

    @Option(
            names = "--threshold",
            paramLabel = "COUNT",
            description = "How many members must approve a case: 2 or more.")
    @Nullable
    Integer threshold;

    @Option(
            names = "--issuer",
            converter = IssuerOption.Tidy.class,
            paramLabel = "URL",
            description = "The realm that it serves, as in https://id.example/realms/staff.")
    @Nullable
    String issuer;

    @Option(
            names = "--from",
            paramLabel = "COMMITTEE",
            description =
                    "Keep this committee's key, to refresh the shares or replace members. The options above default to its values.")
    @Nullable
    Path from;

    @Option(
            names = "--dealer",
            paramLabel = "NAME",
            description =
                    "With --from: a present member who passes their share on. Repeat it for each (default: all who stay).")
    List<String> dealers = new ArrayList<>();

    @Mixin
    Outbox outbox = new Outbox();

    @Parameters(paramLabel = "CARD", arity = "1..*", description = "The new card of every future member.")
    List<Path> files = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        List<Card> cards = Mailed.readAll(files).stream()
                .map(mailed -> mailed.as(Armor.Kind.CARD, Card::decode))
                .distinct()
                .toList();
        Optional<Committee> previous = from == null
                ? Optional.empty()
                : Optional.of(Mailed.read(from, Armor.Kind.COMMITTEE, EndorsedCommittee::decode)
                        .committee());
        if (previous.isEmpty() && !dealers.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--dealer goes with --from.");
        }
        Charter charter = Charter.propose(
                Names.tidy(given("--name", name, previous.map(Committee::name))),
                given("--issuer", issuer, previous.map(Committee::issuer)),
                given("--threshold", threshold, previous.map(Committee::threshold)),
                cards,
                previous.map(committee -> handover(committee, cards)),
                Randomness.secure());
        Path file = outbox.write(new Armor(Armor.Kind.CHARTER, charter.encode()), charter.id(), "");
        PrintWriter out = spec.commandLine().getOut();
        Descriptions.print(charter, out);
        out.printf(
                "%nSend %s to everybody named above. Each runs:%n  cloakroom authority deal %s%n",
                file, file.getFileName());
        return ExitCode.OK;
    }

    private <T> T given(String option, @Nullable T value, Optional<T> former) {
        return Optional.ofNullable(value)
                .or(() -> former)
                .orElseThrow(() -> new ParameterException(spec.commandLine(), "A new committee needs " + option + "."));
    }

    private Charter.Handover handover(Committee previous, List<Card> cards) {
        List<String> present = previous.listing().members();
        for (String dealer : dealers) {
            if (present.stream().noneMatch(member -> Names.areAlike(member, dealer))) {
                throw new CommandFailure(
                        "--dealer must be one of the present members: " + String.join(", ", present) + ".");
            }
        }
        List<Integer> staying = cards.stream()
                .flatMap(card -> card.positionIn(previous).stream())
                .toList();
        List<Integer> positions = IntStream.range(0, present.size())
                .filter(i -> dealers.isEmpty()
                        ? staying.contains(i)
                        : dealers.stream().anyMatch(dealer -> Names.areAlike(present.get(i), dealer)))
                .boxed()
                .toList();
        if (positions.size() < previous.threshold()) {
            throw new CommandFailure(
                    "Passing the key on takes %d of the present members. Name them with --dealer: one who leaves can deal too."
                            .formatted(previous.threshold()));
        }
        return new Charter.Handover(previous, positions);
    }
}
