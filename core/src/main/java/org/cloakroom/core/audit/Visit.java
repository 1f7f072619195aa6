package org.cloakroom.core.audit;

import java.time.Instant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.receipt.Attested;

/** The outcome of a wallet's call at the log. Only {@link AuditDesk} can produce a successful one. */
public sealed interface Visit {
    enum Reason {
        MALFORMED,
        /** The wallet holds other terms than the realm's. */
        TERMS,
        CLOCK,
        /** The log has no revocation list for the credential that is recent enough. */
        UNAVAILABLE,
        REVOKED,
        /** The credential's key is not in the metadata that the log holds. */
        UNKNOWN_KEY,
        INVALID_PROOF
    }

    record Refused(Reason reason) implements Visit {}

    final class Reading implements Visit {
        private final Owner owner;
        private final long from;

        Reading(Owner owner, long from) {
            this.owner = owner;
            this.from = from;
        }

        public Owner owner() {
            return owner;
        }

        public long from() {
            return from;
        }
    }

    final class Deposited implements Visit {
        private final Visitor visitor;
        private final Deposit deposit;

        Deposited(Visitor visitor, Deposit deposit) {
            this.visitor = visitor;
            this.deposit = deposit;
        }

        public Owner owner() {
            return visitor.owner();
        }

        /** Equal only for deposits whose records and receipts are: a second receipt for it needs no second record. */
        public Bytes id() {
            return deposit.writeTo(visitor.write()).finish().sha256();
        }

        /** The same for all visits with one credential, whichever device they claim. */
        public Bytes credential() {
            return Bytes.digest(
                    "cloakroom/v1/audit/credential", visitor.handle().encode());
        }

        public TrailRecord record(Bytes address) {
            return new TrailRecord(
                    owner(),
                    address,
                    visitor.device(),
                    new TrailRecord.SignOn(
                            visitor.deviceBase().encode(),
                            visitor.archiveKey().encode(),
                            deposit.first().encode(),
                            deposit.second().encode(),
                            deposit.site(),
                            deposit.forAuditors().map(ForAuditors::encode)));
        }

        /** Sign this only once the record is durable. */
        public Attested attested(Instant recorded) {
            return new Attested(
                    visitor.realm().bytes(),
                    visitor.terms(),
                    deposit.keyCommitment(),
                    deposit.tagCommitment(),
                    deposit.site(),
                    recorded);
        }
    }
}
