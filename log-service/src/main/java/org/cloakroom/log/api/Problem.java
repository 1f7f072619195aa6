package org.cloakroom.log.api;

import java.util.Optional;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.store.StoreUnavailableException;

/** A refusal as RFC 9457 has it. */
public record Problem(String type, String title, int status, String detail, Optional<Long> time) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(Refusal refusal) {
        Code code = refusal.code();
        return new Problem(code.type(), code.title(), code.status(), refusal.detail(), refusal.time());
    }

    /** Empty if the failure is the log's own fault. */
    public static Optional<Refusal> refusalFor(Throwable failure) {
        if (failure instanceof MalformedException) {
            return Optional.of(Code.MALFORMED.because("The request is malformed: " + failure.getMessage() + "."));
        }
        if (failure instanceof StoreUnavailableException) {
            return Optional.of(Code.UNAVAILABLE.forSeconds(
                    5, "The log's store is unavailable. The request may have been recorded."));
        }
        return failure instanceof Refusal refusal ? Optional.of(refusal) : Optional.empty();
    }
}
