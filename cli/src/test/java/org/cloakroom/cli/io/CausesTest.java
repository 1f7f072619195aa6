package org.cloakroom.cli.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import org.cloakroom.cli.Cloakroom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CausesTest {
    private final StringWriter output = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"gate", "card"})
    void aSyncWithAServerThatIsDownNamesTheAddressAndTheCause(String command, @TempDir Path folder) throws IOException {
        String issuer;
        try (ServerSocket closedAgain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            issuer = "http://127.0.0.1:" + closedAgain.getLocalPort() + "/realms/staff";
        }
        run("card", "keygen", "--dir", folder.toString());

        assertThat(run(command, "sync", "--dir", folder.toString(), "--issuer", " " + issuer + "// "))
                .isOne();
        assertThat(output.toString())
                .contains(issuer, ": nothing accepts connections at that address.")
                .doesNotContain("Exception", "staff//");
    }

    @Test
    void theMostSpecificCauseIsNamed() {
        ConnectException unresolved = new ConnectException();
        unresolved.initCause(new UnresolvedAddressException());
        HttpConnectTimeoutException late = new HttpConnectTimeoutException("timed out");
        late.initCause(new ConnectException());

        assertThat(Causes.of(unresolved)).isEqualTo("the host name is unknown");
        assertThat(Causes.of(new IOException("no answer", late))).isEqualTo("no answer: the connection timed out");
        assertThat(Causes.of(new SSLException("PKIX", new CertificateException())))
                .startsWith("its certificate");
        assertThat(Causes.of(new SSLException("plaintext connection?"))).contains("plain http");
        assertThat(Causes.of(new AccessDeniedException("gate/key.json")))
                .isEqualTo("gate/key.json is not open to this user");
        assertThat(Causes.of(new IOException("No space left on device"))).isEqualTo("No space left on device");
    }

    private int run(String... arguments) {
        PrintWriter both = new PrintWriter(output, true);
        return Cloakroom.commandLine().setOut(both).setErr(both).execute(arguments);
    }
}
