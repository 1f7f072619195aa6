package org.cloakroom.cli.subscription;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.cloakroom.adapter.TransitGate;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.gate.GateAnswer;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "gate",
        description = "A transit gate, which admits the wallet's QR codes with no network.",
        subcommands = {GateCommand.Sync.class, GateCommand.Read.class},
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Admitted, or synced.", "1:The gate could not decide.", "2:Bad options.", "3:Refused."})
public final class GateCommand {
    abstract static class Step implements Callable<Integer> {
        @Spec
        CommandSpec spec = CommandSpec.create();

        @Option(
                names = "--dir",
                required = true,
                paramLabel = "FOLDER",
                description = "Holds the realm's keys and the recent passes. Gates that share it share the lock-out.")
        Path folder = Path.of("");

        abstract String onFailure();

        abstract int run(TransitGate gate, PrintWriter out) throws IOException;

        @Override
        public Integer call() {
            try {
                return run(new TransitGate(folder), spec.commandLine().getOut());
            } catch (IOException e) {
                throw new CommandFailure(onFailure() + ": " + Causes.of(e) + ".");
            }
        }
    }

    @Command(name = "sync", description = "Fetch the realm's keys. Do this daily, and after a key change.")
    static final class Sync extends Step {
        @Mixin
        IssuerOption issuer = new IssuerOption();

        @Override
        String onFailure() {
            return "Cannot sync with " + issuer.url();
        }

        @Override
        int run(TransitGate gate, PrintWriter out) throws IOException {
            Metadata metadata = gate.sync(issuer.url());
            String gates = metadata.services().stream()
                    .filter(service -> service.server() == Service.Server.GATE)
                    .map(Service::name)
                    .collect(Collectors.joining(", "));
            out.printf(
                    "The gate works without the network until %s. Services: %s.%n",
                    metadata.expiresAt(), gates.isEmpty() ? "none" : gates);
            return ExitCode.OK;
        }
    }

    @Command(name = "read", description = "Admit or refuse the pass in a picture.")
    static final class Read extends Step {
        @Option(
                names = "--service",
                required = true,
                paramLabel = "NAME",
                description = "The service that this gate belongs to.")
        String service = "";

        @Option(names = "--json", description = "Print one JSON object, for a turnstile.")
        boolean json;

        @Parameters(paramLabel = "PICTURE", description = "A PNG or JPEG file.")
        Path picture = Path.of("");

        @Override
        String onFailure() {
            return "The gate cannot work";
        }

        @Override
        int run(TransitGate gate, PrintWriter out) throws IOException {
            Optional<Bytes> login = PassPicture.read(picture);
            GateAnswer answer = login.isEmpty()
                    ? GateAnswer.UNREADABLE
                    : GateAnswer.of(gate.admit(service, login.get(), Instant.now()));
            answer.print(out, json);
            return answer.exitCode();
        }
    }
}
