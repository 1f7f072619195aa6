package org.cloakroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import org.cloakroom.cli.keycloak.AdminClient;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CloakroomTest {
    private final StringWriter errors = new StringWriter();

    @Test
    void aBusyPortGetsOneSentenceThatNamesItsOption() throws Exception {
        try (ServerSocket busy = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertThat(run("demo", "--keycloak-port=" + busy.getLocalPort())).isEqualTo(1);
            assertThat(errors.toString().lines())
                    .singleElement()
                    .asString()
                    .contains("Port " + busy.getLocalPort() + " is busy", "--keycloak-port");
        }
    }

    @Test
    void aMissingOptionIsNotBuriedUnderTheHelp() {
        assertThat(run("realm", "enable", "--realm=staff")).isEqualTo(2);
        assertThat(errors.toString())
                .contains("--server", "realm enable --help")
                .hasLineCount(2);
    }

    @Test
    void portsMustDiffer() {
        assertThat(run("demo", "--shop-port=8082")).isEqualTo(2);
        assertThat(errors.toString()).startsWith("The five ports must differ.");
    }

    @Test
    void aPortMustBeInRange() {
        assertThat(run("demo", "--keycloak-port=70000")).isEqualTo(2);
        assertThat(errors.toString()).startsWith("--keycloak-port must be from 1 to 65535.");
    }

    @Test
    void aMistypedCommandGetsASuggestion() {
        assertThat(run("demmo")).isEqualTo(2);
        assertThat(errors.toString()).contains("cloakroom demo");
    }

    @Test
    void aServersRefusalCannotSteerTheTerminal() throws Exception {
        HttpServer keycloak = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        keycloak.createContext("/", exchange -> {
            exchange.sendResponseHeaders(409, 0);
            exchange.getResponseBody().write("{\"errorMessage\":\"zoe\\u001b[2J\\nDone\\u202e\"}".getBytes(UTF_8));
            exchange.close();
        });
        keycloak.start();
        try {
            AdminClient admin =
                    new AdminClient("http://127.0.0.1:" + keycloak.getAddress().getPort(), "admin", "admin");
            assertThatThrownBy(() -> admin.get("")).hasMessageContaining("zoe?[2J?Done?");
        } finally {
            keycloak.stop(0);
        }
    }

    @Test
    void noFailureCanSteerTheTerminal() throws Exception {
        String name = "zoe\u001b[2J\u202e";
        CommandLine command = Cloakroom.commandLine().setErr(new PrintWriter(errors, true));
        for (Exception failure :
                List.of(new CommandFailure("No user " + name + ".\nTry again."), new IOException(name))) {
            command.getExecutionExceptionHandler().handleExecutionException(failure, command, null);
        }

        assertThat(errors.toString().lines())
                .containsExactly("No user zoe?[2J?.", "Try again.", "A file or connection failed: zoe?[2J?.");
    }

    private int run(String... arguments) {
        return Cloakroom.commandLine().setErr(new PrintWriter(errors, true)).execute(arguments);
    }
}
