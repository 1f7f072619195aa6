package org.cloakroom.log.access;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;

/** What a client shows of a fresh login. Nothing in it has been checked. */
public record Login(String idToken, Optional<Assertion> assertion) {
    public record Assertion(Bytes id, Bytes authenticatorData, Bytes clientDataJSON, Bytes signature) {}

    @Override
    public String toString() {
        return "Login[redacted]";
    }
}
