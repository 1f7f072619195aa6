package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.Download;
import org.cloakroom.cli.io.Terminal;

/** JSON to and from a log that is not trusted: no redirect, a bounded answer, and no wait without end. */
final class LogConnection {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int MAX_BYTES = 32 * 1024 * 1024;
    private static final int ATTEMPTS = 4;
    private static final int MAX_WAIT_SECONDS = 15;

    private record Answer(int status, JsonNode body, int retryAfter) {}

    private final String origin;
    private final Supplier<String> pass;

    LogConnection(String origin, Supplier<String> pass) {
        this.origin = origin;
        this.pass = pass;
    }

    JsonNode get(String path) {
        return successful(patiently(path, Optional.empty()));
    }

    Optional<JsonNode> find(String path) {
        return Optional.of(patiently(path, Optional.empty()))
                .filter(answer -> answer.status() != HttpURLConnection.HTTP_NOT_FOUND)
                .map(this::successful);
    }

    JsonNode post(String path, Map<String, ?> body) {
        return successful(patiently(path, Optional.of(body)));
    }

    /** All of an auditor's requests can be repeated. */
    private Answer patiently(String path, Optional<Map<String, ?>> body) {
        try {
            for (int attempt = 1; ; attempt++) {
                Answer answer = exchange(path, body);
                if (attempt == ATTEMPTS || answer.retryAfter() < 0 || answer.retryAfter() > MAX_WAIT_SECONDS) {
                    return answer;
                }
                Thread.sleep(1000L * answer.retryAfter());
            }
        } catch (IOException unreachable) {
            throw failure("does not answer: " + Causes.of(unreachable) + ".");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CommandFailure("Interrupted while waiting for the log.");
        }
    }

    private Answer exchange(String path, Optional<Map<String, ?>> body) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) Download.addressOf(origin + path).toURL().openConnection();
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setRequestProperty("Accept", "application/json");
        http.setRequestProperty("Authorization", "Bearer " + pass.get());
        if (body.isPresent()) {
            http.setDoOutput(true);
            http.setRequestProperty("Content-Type", "application/json");
            try (OutputStream out = http.getOutputStream()) {
                out.write(JSON.writeValueAsBytes(body.get()));
            }
        }
        int status = http.getResponseCode();
        try (InputStream in =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? http.getInputStream() : http.getErrorStream()) {
            byte[] content = in == null ? new byte[0] : in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw failure("answers with over 32 MiB.");
            }
            return new Answer(status, parse(content, status), http.getHeaderFieldInt("Retry-After", -1));
        }
    }

    private JsonNode parse(byte[] content, int status) {
        try {
            return JSON.readTree(content);
        } catch (IOException notJson) {
            if (status == HttpURLConnection.HTTP_OK) {
                throw failure("did not answer with JSON.");
            }
            return MissingNode.getInstance();
        }
    }

    private JsonNode successful(Answer answer) {
        if (answer.status() / 100 != 2) {
            throw failure("refused: " + answer.body().path("detail").asText("status " + answer.status()));
        }
        return answer.body();
    }

    private CommandFailure failure(String what) {
        return new CommandFailure(Terminal.printable("The log at " + origin + " " + what));
    }
}
