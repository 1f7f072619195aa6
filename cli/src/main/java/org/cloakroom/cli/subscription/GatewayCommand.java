package org.cloakroom.cli.subscription;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.SeatGateway;
import org.cloakroom.adapter.forwardauth.ForwardAuthServer;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.cli.process.Loopback;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "gateway",
        description = "Run a subscription service's gateway beside nginx, until Ctrl-C. It listens on loopback.")
public final class GatewayCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    IssuerOption issuer = new IssuerOption();

    @Option(names = "--origin", required = true, paramLabel = "URL", description = "The service's public address.")
    String origin = "";

    @Option(names = "--port", paramLabel = "PORT", description = "Where nginx reaches the gateway (default: 8090).")
    int port = 8090;

    @Option(
            names = "--metadata-file",
            paramLabel = "FILE",
            description = "Lets it restart while Keycloak is down (default: under ~/.cache/cloakroom).")
    @Nullable
    Path metadataFile;

    @Override
    @SuppressWarnings("try") // The server works on threads of its own.
    public Integer call() throws IOException, InterruptedException {
        try (ForwardAuthServer server = start()) {
            spec.commandLine()
                    .getOut()
                    .printf("The gateway for %s is ready at http://%s:%d%n", origin, Loopback.ADDRESS, port);
            new CountDownLatch(1).await();
        }
        return ExitCode.OK;
    }

    private ForwardAuthServer start() throws IOException {
        try {
            InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
            RelyingParty.Builder builder = RelyingParty.builder(issuer.url(), origin);
            return new ForwardAuthServer(
                    new SeatGateway((metadataFile == null ? builder : builder.metadataFile(metadataFile)).build()),
                    address);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage() + ".");
        }
    }
}
