package org.cloakroom.core.opening;

import org.cloakroom.core.audit.Warrant;

/** A request whose warrant covers all of its records. Only {@link TrailRequest#verify} makes one, and only this gets shares. */
public final class VerifiedRequest {
    private final TrailRequest request;
    private final Warrant warrant;

    VerifiedRequest(TrailRequest request, Warrant warrant) {
        this.request = request;
        this.warrant = warrant;
    }

    public TrailRequest request() {
        return request;
    }

    public Warrant warrant() {
        return warrant;
    }
}
