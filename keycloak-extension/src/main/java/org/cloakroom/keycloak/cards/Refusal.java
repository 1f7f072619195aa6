package org.cloakroom.keycloak.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import java.util.Map;
import org.keycloak.util.JsonSerialization;

/** The errors of docs/protocol/cards.md. The code is for programs, and the message for people. */
enum Refusal {
    NO_GRANT(400),
    NOT_GENUINE(400),
    UNKNOWN_USER(404),
    UNKNOWN_CARD(404),
    UNKNOWN_TERMINAL(404),
    DISABLED_USER(409),
    NOT_ENTITLED(409),
    UNSOUND_ENTITLEMENT(409),
    OTHER_CARD(409),
    REVOKED(409),
    SECOND_CARD(409),
    TOO_MANY_CARDS(409),
    RATE_LIMITED(429),
    BUSY(503),
    DIRECTORY_DOWN(503),
    LIST_FULL(503);

    private final int status;

    Refusal(int status) {
        this.status = status;
    }

    /** Thrown below the routes, which turn it into an {@link #answer}. */
    static final class RefusedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Refusal refusal;

        private RefusedException(Refusal refusal, String message) {
            super(message);
            this.refusal = refusal;
        }

        WebApplicationException answer() {
            return refusal.answer(String.valueOf(getMessage()));
        }
    }

    RefusedException because(String message) {
        return new RefusedException(this, message);
    }

    WebApplicationException answer(String message) {
        // Keycloak sends bytes without waiting. For any other body, a client that does not read holds a thread.
        byte[] body = JsonSerialization.mapper
                .valueToTree(Map.of("error", name().toLowerCase(Locale.ROOT), "errorMessage", message))
                .toString()
                .getBytes(UTF_8);
        return new WebApplicationException(Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(body)
                .build());
    }
}
