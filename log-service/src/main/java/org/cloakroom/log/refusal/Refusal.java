package org.cloakroom.log.refusal;

/** Ends a request. Thrown inside a change to an account, it discards the whole change. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final String detail;
    private final long retryAfterSeconds;

    Refusal(Code code, String detail, long retryAfterSeconds) {
        super(detail, null, false, false);
        this.code = code;
        this.detail = detail;
        this.retryAfterSeconds = retryAfterSeconds;
    }

    public Code code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    /** Zero if waiting does not help. */
    public long retryAfterSeconds() {
        return retryAfterSeconds;
    }
}
