package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;

/** One of Keycloak's saved events, as docs/protocol/trail.md lists them. */
public record KeycloakEvent(JsonNode json) {
    public String id() {
        return json.path("id").asText();
    }

    public Instant time() {
        return Instant.ofEpochMilli(json.path("time").asLong());
    }

    public String user() {
        return json.path("user").asText();
    }

    public String type() {
        return json.path("type").asText();
    }

    public Optional<String> field(String name) {
        return Optional.ofNullable(json.path(name).textValue());
    }

    public Optional<String> detail(String name) {
        return Optional.ofNullable(json.path("details").path(name).textValue());
    }
}
