package org.cloakroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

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
    void portsMustDiffer() {
        assertThat(run("demo", "--shop-port=8082")).isEqualTo(2);
        assertThat(errors.toString()).startsWith("The four ports must differ.");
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

    private int run(String... arguments) {
        return Cloakroom.commandLine().setErr(new PrintWriter(errors, true)).execute(arguments);
    }
}
