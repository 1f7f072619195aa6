package org.cloakroom.it.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.PrintStream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.harness.Unchecked;

/** The vault's library in Node, on a command line's folder. {@code authenticator-js/bench/vault.js} has its orders. */
public final class VaultLibrary implements AutoCloseable {
    private final Process node;
    private final PrintStream orders;
    private final BufferedReader answers;

    public VaultLibrary(VaultCli device) {
        ProcessBuilder command = new ProcessBuilder("node", "authenticator-js/scripts/bench-vault.js")
                .directory(Checkout.current().root().toFile());
        command.environment().putAll(device.environment());
        node = Unchecked.get(command::start);
        orders = new PrintStream(node.getOutputStream(), true, UTF_8);
        answers = node.inputReader(UTF_8);
    }

    /** For an order that must succeed, with a result that a site accepts. Returns the milliseconds that the vault took. */
    public double run(String order) {
        JsonNode answer = ask(order);
        assertThat(answer.has("millis")).as("%s: %s", order, answer).isTrue();
        return answer.get("millis").asDouble();
    }

    /** The code of the vault's failure, which is empty if there was none. */
    public String failureOf(String order) {
        return ask(order).path("failure").asText();
    }

    @Override
    public void close() {
        node.destroyForcibly().onExit().join();
    }

    private JsonNode ask(String order) {
        orders.println(order);
        return Unchecked.get(() -> {
            String line = answers.readLine();
            if (line == null) {
                throw new AssertionError(
                        order + ": " + new String(node.getErrorStream().readAllBytes(), UTF_8));
            }
            return new ObjectMapper().readTree(line);
        });
    }
}
