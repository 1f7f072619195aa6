package org.cloakroom.it.log;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.cloakroom.cli.realm.VaultClient;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Ids;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.CodeFlow;
import org.cloakroom.it.harness.TestCertificate;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;

/** A simulated device of a real Keycloak user, which talks to a {@link LogProcess}. */
public final class TestDevice extends SimulatedDevice {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(TestCertificate.trust())
            .build();

    public TestDevice(LogProcess log, Account owner) {
        super(
                wireTo(log.url()),
                loginsOf(log.realm().issuer(), owner),
                Ids.account(log.realm().issuer(), owner.id()));
    }

    /** The first device of a new user. */
    public static TestDevice enrolled(LogProcess log, int presignatures, int... spares) {
        TestDevice device = new TestDevice(log, log.realm().newAccount());
        device.enrol(presignatures, spares);
        return device;
    }

    /** Throws {@link UncheckedIOException} if the log does not answer. */
    public static Function<Call, Reply> wireTo(String logUrl) {
        return call -> {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(logUrl + call.path()))
                    .timeout(Duration.ofMinutes(2))
                    .header("Content-Type", call.mediaType())
                    .method(
                            call.method(),
                            BodyPublishers.ofByteArray(call.body().toArray()));
            Optional.ofNullable(call.authorization()).ifPresent(header -> request.header("Authorization", header));
            try {
                HttpResponse<byte[]> response = CLIENT.send(request.build(), BodyHandlers.ofByteArray());
                return new Reply(
                        response.statusCode(),
                        Bytes.of(response.body()),
                        response.headers().firstValueAsLong("Retry-After").orElse(0));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
        };
    }

    /** From a nonce to an ID token, by way of Keycloak's login form. */
    public static UnaryOperator<String> loginsOf(String issuer, Account owner) {
        return nonce -> new CodeFlow(issuer)
                .tokens(
                        VaultClient.DEFAULT_ID,
                        "http://127.0.0.1:49152/callback",
                        owner,
                        "&prompt=login&max_age=0&nonce=" + nonce)
                .get()
                .required("id_token")
                .asText();
    }
}
