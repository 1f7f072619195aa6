package org.cloakroom.cli.keycloak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.Terminal;
import org.jspecify.annotations.Nullable;

/**
 * Keycloak's admin REST API. Paths are relative to {@code /admin/realms}, as in {@code
 * "/demo/users"}. A body is anything that Jackson can write. All methods but {@link #send} fail unless the status is 2xx.
 */
public final class AdminClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String serverUrl;
    private final AdminLogin login;
    private String accessToken = "";
    private Instant renewTokenAt = Instant.MIN;

    public AdminClient(String serverUrl, String username, String password) {
        this(serverUrl, AdminLogin.user("master", username, password));
    }

    public AdminClient(String serverUrl, AdminLogin login) {
        this.serverUrl = serverUrl;
        this.login = login;
    }

    public JsonNode get(String path) {
        return parse(successful(send("GET", path, null)));
    }

    /** Empty if it is not there, or this admin may not see it. */
    public Optional<JsonNode> find(String path) {
        HttpResponse<String> response = send("GET", path, null);
        return response.statusCode() == 200 ? Optional.of(parse(response)) : Optional.empty();
    }

    /** Returns the id of what was created, or the empty string if the route creates nothing. */
    public String post(String path, Object body) {
        String location = successful(send("POST", path, body))
                .headers()
                .firstValue("Location")
                .orElse("");
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** Posts to one of Cloakroom's routes, whose refusals are written for people, and returns the answer. */
    public JsonNode call(String path, Object body) {
        return answerOf(send("POST", path, body));
    }

    /** The same for a GET. */
    public JsonNode call(String path) {
        return answerOf(send("GET", path, null));
    }

    private JsonNode answerOf(HttpResponse<String> response) {
        if (response.statusCode() / 100 == 4 && response.body().contains("\"errorMessage\"")) {
            throw new CommandFailure(Terminal.printable("Keycloak refused: " + reason(response) + "."));
        }
        return parse(successful(response));
    }

    public void put(String path, Object body) {
        successful(send("PUT", path, body));
    }

    public void delete(String path) {
        successful(send("DELETE", path, null));
    }

    /** Returns the response whatever its status. */
    public HttpResponse<String> send(String method, String path, @Nullable Object body) {
        return exchange(request("/admin/realms" + path)
                .header("Authorization", "Bearer " + accessToken())
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? BodyPublishers.noBody()
                                : BodyPublishers.ofString(JSON.valueToTree(body).toString())));
    }

    private synchronized String accessToken() {
        Instant now = Instant.now();
        if (now.isAfter(renewTokenAt)) {
            JsonNode tokens = logIn();
            accessToken = tokens.path("access_token").asText();
            if (!accessToken.matches("[!-~]+")) {
                throw new CommandFailure(serverUrl + " did not answer with a token. Is this Keycloak's URL?");
            }
            renewTokenAt = now.plusSeconds(tokens.path("expires_in").asInt() / 2);
        }
        return accessToken;
    }

    private JsonNode logIn() {
        HttpResponse<String> response = exchange(request(login.tokenPath())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(login.form())));
        if (response.statusCode() != 200) {
            String advice =
                    response.statusCode() == 404 ? " Check the server's URL, which may end in /auth." : login.advice();
            throw new CommandFailure(
                    "Keycloak at %s did not log in %s: %s.%s".formatted(serverUrl, login, reason(response), advice));
        }
        return parse(response);
    }

    private HttpRequest.Builder request(String path) {
        try {
            return HttpRequest.newBuilder(new URI(serverUrl + path)).timeout(TIMEOUT);
        } catch (URISyntaxException e) {
            throw new CommandFailure(serverUrl + path + " is no valid address.");
        }
    }

    private HttpResponse<String> exchange(HttpRequest.Builder request) {
        try {
            return http.send(request.build(), BodyHandlers.ofString());
        } catch (IOException unreachable) {
            throw new CommandFailure("Keycloak at " + serverUrl + " does not answer: " + Causes.of(unreachable) + ".");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CommandFailure("Interrupted while waiting for Keycloak.");
        }
    }

    private HttpResponse<String> successful(HttpResponse<String> response) {
        if (response.statusCode() == 403) {
            throw new CommandFailure("Keycloak does not let %s %s %s. Give them the admin role that covers it."
                    .formatted(
                            login, response.request().method(), response.uri().getPath()));
        }
        if (response.statusCode() / 100 != 2) {
            throw new CommandFailure("Keycloak answered %s %s with status %d: %s"
                    .formatted(response.request().method(), response.uri(), response.statusCode(), reason(response)));
        }
        return response;
    }

    /** Keycloak's own words for a refusal. A proxy's error page is not worth printing. */
    private static String reason(HttpResponse<String> response) {
        String status = "status " + response.statusCode();
        try {
            JsonNode error = JSON.readTree(response.body());
            return Terminal.printable(error.path("errorMessage")
                    .asText(error.path("error_description")
                            .asText(error.path("error").asText(status))));
        } catch (IOException notJson) {
            return status;
        }
    }

    private static JsonNode parse(HttpResponse<String> response) {
        try {
            return JSON.readTree(response.body());
        } catch (IOException notJson) {
            throw new CommandFailure(response.uri() + " did not answer with JSON. Is this Keycloak's URL?");
        }
    }
}
