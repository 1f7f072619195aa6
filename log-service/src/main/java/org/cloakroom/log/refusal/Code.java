package org.cloakroom.log.refusal;

import java.util.Locale;

/** The refusals of docs/protocol/log.md and trail.md. */
public enum Code {
    MALFORMED(400, "Malformed request"),
    INVALID_PROOF(400, "Invalid proof"),
    BAD_SIGNATURE(401, "Bad signature"),
    CLOCK(401, "Wrong clock"),
    REPLAY(401, "Replayed request"),
    LOGIN_NEEDED(401, "Fresh login needed"),
    HARDWARE_KEY_NEEDED(401, "Hardware key needed"),
    BAD_PASS(401, "Bad pass"),
    BAD_WARRANT(403, "Bad warrant"),
    REVOKED(403, "Device revoked"),
    SUSPENDED(403, "Device suspended"),
    WRONG_RECOVERY_KEY(403, "Wrong recovery key"),
    QUOTA(403, "Quota used up"),
    AUDITED(403, "Not while auditors have access"),
    NOT_FOUND(404, "Not found"),
    UNKNOWN_REALM(404, "Unknown realm"),
    METHOD(405, "Method not allowed"),
    ENROLLED(409, "Already enrolled"),
    STALE(409, "Stale request"),
    UNKNOWN_LIST(409, "Unknown list"),
    UNLABELLED(409, "Unlabelled id"),
    PRESIGNATURE(409, "Unusable presignature"),
    PREPARATION(409, "Unusable preparation"),
    HANDOVER(409, "No handover is ready"),
    TERMS(409, "Other terms"),
    EXISTS(409, "Already exists"),
    TOO_LARGE(413, "Request too large"),
    MEDIA_TYPE(415, "Unsupported media type"),
    RATE(429, "Too many requests"),
    INTERNAL(500, "Internal error"),
    UNAVAILABLE(503, "Unavailable");

    private final int status;
    private final String title;

    Code(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String type() {
        return "urn:cloakroom:log:" + id();
    }

    /** @param detail a sentence for people, which quotes nothing from the request */
    public Refusal because(String detail) {
        return new Refusal(this, detail, 0, 0);
    }

    public Refusal forSeconds(long seconds, String detail) {
        return new Refusal(this, detail, seconds, 0);
    }

    /** Tells the client what the log's clock says. */
    public Refusal at(long time, String detail) {
        return new Refusal(this, detail, 0, time);
    }

    public void unless(boolean acceptable, String detail) {
        if (!acceptable) {
            throw because(detail);
        }
    }
}
