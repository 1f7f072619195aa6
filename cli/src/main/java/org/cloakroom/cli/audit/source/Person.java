package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;

/**
 * A user, as Keycloak knows them.
 *
 * @param exists false for a deleted user, whose name may be somebody else's by now
 * @param devices names by id
 */
public record Person(
        String id, String username, boolean exists, Optional<Bytes> deviceBase, Map<String, String> devices) {
    static Person of(JsonNode json) {
        Map<String, String> devices = new HashMap<>();
        json.path("devices")
                .forEach(device -> devices.put(
                        device.path("id").asText(), device.path("name").asText()));
        return new Person(
                json.path("id").asText(),
                json.path("username").asText(),
                json.path("exists").asBoolean(),
                Optional.ofNullable(json.path("deviceBase").textValue()).map(Bytes::fromBase64Url),
                devices);
    }

    public String label() {
        return exists ? username : username + " (deleted)";
    }
}
