package org.cloakroom.core.signon;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.Attribute;
import org.cloakroom.core.escrow.EscrowedTag;

/** The outcome of verifying a response. Only {@link SignOnVerifier} can produce {@link Accepted}. */
public sealed interface Verdict {
    enum Reason {
        MALFORMED,
        UNKNOWN_REQUEST,
        DECLINED,
        UNKNOWN_KEY,
        EXPIRED_CREDENTIAL,
        /** A revocation, or a change of the audit terms, has overtaken the request. A new one may succeed. */
        OUTDATED,
        /** The site has no revocation list for the credential that is recent enough, or its committee is not listed. */
        UNAVAILABLE,
        MISSING_CLAIM,
        /** The realm is audited, and its log has no recent record of this very sign-on. */
        UNRECORDED,
        INVALID_PROOF
    }

    /** @param detail the cause in plain words, free of anything that the response carried */
    record Refused(Reason reason, String detail) implements Verdict {}

    /** The user took the site's offer of plain OIDC. Nothing is proved. */
    record PlainOidc() implements Verdict {}

    final class Accepted implements Verdict {
        private final Identity identity;
        private final Optional<EscrowedTag> escrowedTag;
        private final Map<Attribute, String> attributes;

        Accepted(Identity identity, Optional<EscrowedTag> escrowedTag, Map<Attribute, String> attributes) {
            this.identity = identity;
            this.escrowedTag = escrowedTag;
            this.attributes = Collections.unmodifiableMap(attributes);
        }

        /** Empty for a guest. */
        public Optional<Pseudonym> pseudonym() {
            return identity.pseudonym();
        }

        public Identity identity() {
            return identity;
        }

        public Optional<EscrowedTag> escrowedTag() {
            return escrowedTag;
        }

        /** The disclosed values, in canonical spelling. */
        public Map<Attribute, String> attributes() {
            return attributes;
        }
    }
}
