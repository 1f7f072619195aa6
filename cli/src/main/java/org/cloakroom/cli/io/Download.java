package org.cloakroom.cli.io;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.encoding.Bytes;

/** One bounded GET. It follows no redirect, because the answer counts for the origin that was asked. */
public final class Download {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Download() {}

    /** Browsers take every name under localhost for this machine, but not every resolver does. */
    public static URI addressOf(String url) {
        return URI.create(url.replaceFirst("^http://[^/:]+\\.localhost(?=[:/])", "http://" + Loopback.ADDRESS));
    }

    /** Empty if there is no such page. */
    public static Optional<Bytes> of(String url, int maxBytes) throws InterruptedException {
        try {
            HttpResponse<InputStream> response = HTTP.send(
                    HttpRequest.newBuilder(addressOf(url)).timeout(TIMEOUT).build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() == 404) {
                    return Optional.empty();
                }
                if (response.statusCode() != 200) {
                    throw new CommandFailure(url + " answers with status " + response.statusCode() + ".");
                }
                byte[] content = body.readNBytes(maxBytes + 1);
                if (content.length > maxBytes) {
                    throw new CommandFailure(url + " answers with over " + maxBytes + " bytes.");
                }
                return Optional.of(Bytes.of(content));
            }
        } catch (IOException | IllegalArgumentException unreachable) {
            throw new CommandFailure(Terminal.printable(url + " does not answer: " + Causes.of(unreachable) + "."));
        }
    }
}
