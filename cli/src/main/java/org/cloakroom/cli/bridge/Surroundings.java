package org.cloakroom.cli.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.cloakroom.cli.keycloak.AdminClient;

/** Warns of what lies outside the realm, and would keep the bridge from working or from being private. */
record Surroundings(BridgeRealm realm) {
    private static final String WALLET_PATHS = "/.well-known/cloakroom/";

    void warn(Issuer issuer) throws InterruptedException {
        String issuerOrigin = BridgeRealm.originOf(issuer.url());
        if (issuerOrigin.equals(realm.origin())
                || issuerOrigin.equals(BridgeRealm.originOf(realm.connection().server()))) {
            warn("the bridge is on the issuer's own Keycloak, whose operator then sees every sign-on.");
        }
        for (JsonNode other : realm.connection().admin().get("?briefRepresentation=true")) {
            String name = other.path("realm").asText();
            if (!name.equals(realm.connection().realm()) && bridgesSameOrigin(name)) {
                warn("the realm %s has a bridge on the same origin, so both realms can recognise each other's users."
                        .formatted(name));
            }
        }
        if (!arrives("POST", "response") || !arrives("GET", "revocations")) {
            warn(
                    "requests under %s%s did not reach the bridge from here. Wallets send them, so your proxy must pass them to %3$s%2$s."
                            .formatted(
                                    realm.origin(),
                                    WALLET_PATHS,
                                    realm.connection().server()));
        }
    }

    /** False also for a realm whose providers this admin may not see. */
    private boolean bridgesSameOrigin(String name) {
        AdminClient admin = realm.connection().admin();
        String route = "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20") + Provider.ROUTE;
        return admin.find(route)
                .map(provider ->
                        BridgeRealm.originOf(provider.at("/config/origin").asText()))
                .filter(realm.origin()::equals)
                .isPresent();
    }

    /** The bridge refuses an empty request with a header of its own. */
    private boolean arrives(String method, String route) throws InterruptedException {
        HttpRequest empty = HttpRequest.newBuilder(URI.create(realm.origin() + WALLET_PATHS + route))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofSeconds(10))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(method, BodyPublishers.ofString(method.equals("POST") ? "response=" : ""))
                .build();
        try {
            return HttpClient.newHttpClient()
                    .send(empty, BodyHandlers.discarding())
                    .headers()
                    .firstValue("Cloakroom-Refusal")
                    .isPresent();
        } catch (IOException unreachable) {
            return false;
        }
    }

    private void warn(String problem) {
        realm.out().println("Warning: " + problem);
    }
}
