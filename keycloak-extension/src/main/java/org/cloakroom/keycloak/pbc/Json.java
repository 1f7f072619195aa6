package org.cloakroom.keycloak.pbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Optional;

/** What the pages and the stored credentials are written in. */
final class Json {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private Json() {}

    static String write(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    static <T> T read(String text, Class<T> form) {
        String damaged = "a stored " + form.getSimpleName() + " is damaged";
        try {
            return Optional.ofNullable(MAPPER.readValue(text, form))
                    .orElseThrow(() -> new IllegalStateException(damaged));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(damaged, e);
        }
    }

    /** For a page's own request. It may hold a credential that nobody has wrapped yet. */
    static Response answer(Map<String, ?> fields) {
        return Response.ok(write(fields), MediaType.APPLICATION_JSON_TYPE)
                .header("Cache-Control", "no-store")
                .build();
    }
}
