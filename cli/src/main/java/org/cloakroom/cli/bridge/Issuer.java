package org.cloakroom.cli.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.escrow.Listing;

/** What an issuer certifies, read to catch mistakes and to type the claims. The bridge itself checks the signature. */
record Issuer(String url, Map<String, JsonNode> attributes, List<Listing> committees) {
    private static final int MAX_BYTES = 1024 * 1024;

    static Issuer fetch(String url) throws InterruptedException {
        JsonNode metadata = claims(url, download(url));
        String own = metadata.path("iss").asText();
        if (!own.equals(url)) {
            throw new CommandFailure("That realm calls itself " + own + ". Give that as --issuer.");
        }
        Map<String, JsonNode> attributes = new LinkedHashMap<>();
        metadata.at("/keys/0/attributes")
                .forEach(attribute -> attributes.put(attribute.path("name").asText(), attribute));
        return new Issuer(
                url,
                attributes,
                metadata.path("committees")
                        .valueStream()
                        .map(json -> Listing.fromJson(Published.objectOf(json)))
                        .toList());
    }

    JsonNode attribute(String name) {
        JsonNode attribute = attributes.get(name);
        if (attribute == null) {
            throw new CommandFailure("The issuer does not certify %s. It certifies: %s."
                    .formatted(name, attributes.isEmpty() ? "nothing" : String.join(", ", attributes.keySet())));
        }
        return attribute;
    }

    private static String download(String url) throws InterruptedException {
        try {
            HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/.well-known/cloakroom"))
                    .version(HttpClient.Version.HTTP_1_1)
                    .timeout(Duration.ofSeconds(30))
                    .build();
            HttpResponse<InputStream> response =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() != 200) {
                    throw notAnIssuer(url);
                }
                return new String(body.readNBytes(MAX_BYTES), StandardCharsets.US_ASCII);
            }
        } catch (IllegalArgumentException malformed) {
            throw new CommandFailure("--issuer must be a realm's URL, as in https://id.example/realms/staff.");
        } catch (IOException unreachable) {
            throw new CommandFailure("The issuer " + url + " does not answer: " + Causes.of(unreachable) + ".");
        }
    }

    private static JsonNode claims(String url, String jwt) {
        String[] parts = jwt.split("\\.", -1);
        if (parts.length != 3) {
            throw notAnIssuer(url);
        }
        try {
            return new ObjectMapper().readTree(Base64.getUrlDecoder().decode(parts[1]));
        } catch (IOException | IllegalArgumentException malformed) {
            throw notAnIssuer(url);
        }
    }

    private static CommandFailure notAnIssuer(String url) {
        return new CommandFailure(url + " is not a realm with Cloakroom enabled.");
    }
}
