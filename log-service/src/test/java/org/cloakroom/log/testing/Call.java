package org.cloakroom.log.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;

/** A request, ready to be sent, sent again, or changed. {@code authorization} is null on an open route. */
public record Call(String method, String path, String authorization, String mediaType, Bytes body) {
    public static final String JSON = "application/json";
    public static final String BINARY = "application/octet-stream";

    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** The body is {@link Bytes} for a binary message, and otherwise maps and lists, whose bytes become base64url. */
    public static Call open(String method, String path, Object body) {
        return body instanceof Bytes binary
                ? new Call(method, path, null, BINARY, binary)
                : new Call(
                        method,
                        path,
                        null,
                        JSON,
                        Bytes.utf8(MAPPER.valueToTree(plain(body)).toString()));
    }

    public Call authorized(String header) {
        return new Call(method, path, header, mediaType, body);
    }

    private static Object plain(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, field -> plain(field.getValue())));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Call::plain).toList();
        }
        return value instanceof Bytes bytes ? bytes.toBase64Url() : value;
    }
}
