package org.cloakroom.cli.card;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Console;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.Download;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.core.card.RevocationCode;
import org.cloakroom.core.encoding.Encoder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "revoke",
        description =
                "Block a lost card for good. Its revocation code comes from a prompt or standard input, and no login"
                        + " is needed.")
final class RevokeCommand implements Callable<Integer> {
    private static final int MAX_INPUT_BYTES = 1024;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    IssuerOption issuer = new IssuerOption();

    @Override
    public Integer call() throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(route()).timeout(TIMEOUT);
        RevocationCode code = RevocationCode.parse(typedCode());
        String body = new ObjectMapper().writeValueAsString(Map.of("version", Encoder.VERSION, "code", code.text()));
        request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(body));
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            Answers.of(http.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException unreachable) {
            throw new CommandFailure(
                    issuer.url() + " does not answer, so the card may still work: " + Causes.of(unreachable) + ".");
        }
        spec.commandLine().getOut().println("The card is revoked. Each terminal refuses it from its next sync.");
        return 0;
    }

    private URI route() {
        String url = issuer.url();
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/([\\w.~-]|%\\p{XDigit}{2})+)+")) {
            throw new CommandFailure("--issuer must be the realm's URL, as in https://id.example/realms/staff.");
        }
        return Download.addressOf(url + "/cloakroom-cards/revocations");
    }

    /** No option takes it, because others can read it there. It is echoed, so that a typing mistake can be seen. */
    @SuppressWarnings("SystemConsoleNull") // As in Terminal.
    private static String typedCode() throws IOException {
        Console console = System.console();
        return console == null
                ? new String(System.in.readNBytes(MAX_INPUT_BYTES), UTF_8)
                : Objects.requireNonNullElse(console.readLine("Revocation code: "), "");
    }
}
