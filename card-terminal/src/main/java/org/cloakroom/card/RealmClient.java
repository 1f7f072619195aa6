package org.cloakroom.card;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.signon.Origin;

/** Fetches what a realm publishes for terminals. It follows no redirect. */
final class RealmClient {
    private static final int MAX_LISTING_LENGTH = 64 * 1024;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String cards;
    private final Duration limit;

    RealmClient(URI issuer) {
        this(issuer, Duration.ofMinutes(2));
    }

    /** @param limit for each answer, to its last byte */
    RealmClient(URI issuer, Duration limit) {
        try {
            Origin.of(issuer);
        } catch (MalformedException e) {
            throw new IllegalArgumentException(
                    "the issuer must be an https URL, as in https://id.example/realms/staff, or on localhost", e);
        }
        if (issuer.getRawQuery() != null || issuer.getRawFragment() != null || issuer.getRawUserInfo() != null) {
            throw new IllegalArgumentException("the issuer's URL must have no query, fragment or user");
        }
        // A resolver might send a name under localhost elsewhere, and this is plain HTTP.
        this.cards = issuer.toString()
                        .replaceFirst("(?i)^http://[^/:]+\\.localhost", "http://127.0.0.1")
                        .replaceAll("/+$", "")
                + "/cloakroom-cards";
        this.limit = limit;
    }

    Synced fetch(VerificationKey terminal) throws IOException, InterruptedException {
        try {
            JsonObject scheme = get(cards, Synced.MAX_LENGTH)
                    .orElseThrow(() -> new IOException(cards + " is not found, so that is no realm with cards"));
            return new Synced(
                    scheme,
                    get(cards + "/terminals/" + terminal.encoded().toBase64Url(), MAX_LISTING_LENGTH),
                    terminal);
        } catch (MalformedException e) {
            throw new IOException("the realm's answer cannot be used: " + e.getMessage(), e);
        }
    }

    /** Empty if there is no such page. */
    private Optional<JsonObject> get(String url, int maxLength) throws IOException, InterruptedException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> answer = http.sendAsync(
                HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                    part.ifPresent(body::writeBytes);
                    MalformedException.unless(body.size() <= maxLength, "too long");
                }));
        try {
            int status = answer.get(limit.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status != 200 && status != 404) {
                throw new IOException(url + " answers with status " + status);
            }
            return status == 404 ? Optional.empty() : Optional.of(Json.parse(Bytes.of(body.toByteArray())));
        } catch (TimeoutException e) {
            throw new IOException(url + " has not answered within " + limit.toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw new IOException(
                    body.size() > maxLength
                            ? url + " answers with over " + maxLength + " bytes"
                            : url + " does not answer",
                    e);
        } finally {
            answer.cancel(true);
        }
    }
}
