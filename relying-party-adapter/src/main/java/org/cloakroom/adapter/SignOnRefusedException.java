package org.cloakroom.adapter;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sign-on that did not succeed. The message names the cause, and is safe to log and to show as text. */
public final class SignOnRefusedException extends Exception {
    private static final long serialVersionUID = 1;

    /** Later versions may add constants. */
    public enum Reason {
        /** The input breaks its format. */
        MALFORMED(400),
        /** The body exceeds {@link RelyingParty#MAX_BODY_BYTES}, or an assertion its own limit. */
        TOO_LARGE(413),
        /** The request or code is used up, has timed out, or was never this site's. */
        UNKNOWN_REQUEST(400),
        /** Another browser started this sign-on, or this one keeps no cookies. */
        WRONG_BROWSER(403),
        /** The user refused, or could not meet the policy. The wallet does not say which. */
        DECLINED(403),
        /** The credential's key is not in the issuer's metadata. */
        UNKNOWN_KEY(403),
        EXPIRED_CREDENTIAL(403),
        /** A revocation overtook the request. See {@link SignOnRefusedException#retryAt}. */
        OUTDATED(409),
        /** The account has moved to a later secret. */
        SUPERSEDED(403),
        /** A secret that has been counted in a poll cannot change to another account. */
        SETTLED(403),
        /** A device cannot take part in this two-device sign-on. */
        WRONG_DEVICE(403),
        /** A required attribute was left out. */
        MISSING_CLAIM(403),
        /** The realm is audited, and the response has no receipt of its log for this sign-on. */
        UNRECORDED(403),
        /** Some equation failed. */
        INVALID_PROOF(403),
        /** After plain OIDC, the ID token does not meet one of the policy's conditions. */
        UNMET_CONDITION(403),
        /** The issuer's ID token or SAML assertion does not verify. */
        INVALID_TOKEN(403),
        /** The site asks for a holder-of-key assertion, and this one confirms no key. */
        UNCONFIRMED(403),
        /** The browser's proof is not of the key that the assertion confirms. */
        NOT_HOLDER(403),
        /** The site does not allow plain OIDC or linking here. */
        NOT_ALLOWED(403),
        /** A request to a subscription service that is no page, from a browser without a seat. */
        NO_SEAT(403),
        /** For an {@link AccountLinker} to throw. */
        ALREADY_LINKED(409),
        /** The site has no valid metadata or recent revocation lists, or its policy does not suit what the issuer certifies. */
        UNAVAILABLE(503);

        private final int httpStatus;

        Reason(int httpStatus) {
            this.httpStatus = httpStatus;
        }

        public int httpStatus() {
            return httpStatus;
        }
    }

    private final Reason reason;
    private final @Nullable String retryAt;
    private final String[] movedSubjects;

    public SignOnRefusedException(Reason reason, String message) {
        this(reason, message, null, List.of());
    }

    SignOnRefusedException(Reason reason, String message, @Nullable String retryAt, List<String> movedSubjects) {
        super(message, null, false, false);
        this.reason = reason;
        this.retryAt = retryAt;
        this.movedSubjects = movedSubjects.toArray(String[]::new);
    }

    /**
     * Present if the wallet can simply be asked again. Redirect there with {@code Referrer-Policy: no-referrer}, in place of
     * showing an error.
     */
    public Optional<String> retryAt() {
        return Optional.ofNullable(retryAt);
    }

    /** Accounts that were moved to the user's new secret before the sign-on failed. End their sessions all the same. */
    public List<String> movedSubjects() {
        return List.of(movedSubjects);
    }

    public Reason reason() {
        return reason;
    }
}
