package org.cloakroom.log.refusal;

import java.util.Optional;

/** Ends a request. Thrown inside a change to an account, it discards the whole change. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final String detail;
    private final long retryAfterSeconds;
    private final long time;

    Refusal(Code code, String detail, long retryAfterSeconds, long time) {
        super(detail, null, false, false);
        this.code = code;
        this.detail = detail;
        this.retryAfterSeconds = retryAfterSeconds;
        this.time = time;
    }

    public Code code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    public Optional<Long> time() {
        return time == 0 ? Optional.empty() : Optional.of(time);
    }

    /** Zero if waiting does not help. */
    public long retryAfterSeconds() {
        return retryAfterSeconds;
    }
}
