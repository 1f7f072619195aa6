package org.cloakroom.log.api;

import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** A refusal as RFC 9457 has it. */
public record Problem(String type, String title, int status, String detail) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(Refusal refusal) {
        Code code = refusal.code();
        return new Problem(code.type(), code.title(), code.status(), refusal.detail());
    }
}
