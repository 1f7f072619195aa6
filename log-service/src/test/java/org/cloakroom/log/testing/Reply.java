package org.cloakroom.log.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.log.Head;

/** The log's answer. {@code retryAfter} is zero without that header. */
public record Reply(int status, Bytes body, long retryAfter) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    public static Bytes bytes(JsonNode text) {
        return Bytes.fromBase64Url(text.asText());
    }

    /** {@code ok}, or the code of the refusal. */
    public String code() {
        return status < 300 ? "ok" : json().required("type").asText().replace("urn:cloakroom:log:", "");
    }

    /** Fails the test if this is a refusal. */
    public Reply ok() {
        if (status >= 300) {
            throw new AssertionError("The log refused: " + new String(body.toArray(), UTF_8));
        }
        return this;
    }

    public JsonNode json() {
        try {
            return MAPPER.readTree(body.toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The head in the answer to a login. */
    public Head head() {
        return Head.read(Decoder.versioned(ok().body));
    }

    /** What follows that head. */
    public Bytes share() {
        Decoder in = Decoder.versioned(ok().body);
        Head.read(in);
        return in.rest();
    }
}
