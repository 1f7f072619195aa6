package org.cloakroom.core.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cloakroom.core.audit.Visit.Reason;
import org.cloakroom.core.audit.Visit.Refused;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.revocation.VerifiedList;
import org.cloakroom.core.signon.Disclosure;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Terms;
import org.cloakroom.core.signon.Verdict;

/** The log's verifier for one audited realm. Thread-safe; keep an instance, because it holds the fixed-base tables. */
public final class AuditDesk {
    public static final int MAX_MESSAGE_BYTES = 8 * 1024;
    public static final int READING = 2;
    public static final Duration SKEW = Duration.ofMinutes(5);

    /** No site can have it, so no showing for a log is one for a site. */
    public static final Origin ORIGIN = new Origin("https://log.invalid");

    public static final Terms ASKED = new Terms(false, List.of(), List.of(), Terms.Purpose.SIGN_ON);

    private record Revoked(VerifiedList list, Set<Bytes> handles) {}

    private final Metadata metadata;
    private final Bytes terms;
    private final Optional<G1> auditorsKey;
    private final G1 archiveBase;
    private final SignOnVerifier verifier;
    private final Map<ListId, Revoked> lists;

    /** The metadata must have audit terms. With revocation on, it refuses everybody until it is given {@link #withLists lists}. */
    public AuditDesk(Metadata metadata, Randomness randomness) {
        this.metadata = metadata;
        this.terms = metadata.audit().orElseThrow().digest();
        this.auditorsKey = metadata.audit()
                .orElseThrow()
                .auditors()
                .map(auditors -> auditors.key().fixedBase());
        this.archiveBase = Visitor.archiveBase(metadata.realm()).fixedBase();
        this.verifier = new SignOnVerifier(ORIGIN, metadata.keys(), randomness);
        this.lists = Map.of();
    }

    private AuditDesk(AuditDesk other, Map<ListId, Revoked> lists) {
        this.metadata = other.metadata;
        this.terms = other.terms;
        this.auditorsKey = other.auditorsKey;
        this.archiveBase = other.archiveBase;
        this.verifier = other.verifier;
        this.lists = lists;
    }

    /** Which desk a message is for. */
    public static RealmId realmOf(Bytes message) {
        return new RealmId(Decoder.versioned(message).fixed(RealmId.LENGTH));
    }

    /** Binds the showing to all that comes before it. */
    public static Nonce nonceOf(Encoder upToShowing) {
        return new Nonce(Bytes.digest("cloakroom/v1/audit/visit", upToShowing.finish()));
    }

    /** @throws MalformedException unless each list is signed under one of the realm's keys */
    public AuditDesk withLists(List<RevocationList> signed) {
        return new AuditDesk(
                this,
                signed.stream()
                        .collect(Collectors.toUnmodifiableMap(
                                list -> list.head().id(),
                                list -> new Revoked(
                                        verifier.verified(list),
                                        list.entries().handles().stream()
                                                .map(Scalar::encode)
                                                .collect(Collectors.toUnmodifiableSet())))));
    }

    /** A {@link Visit.Deposited}, a {@link Visit.Reading} or a refusal, whichever the message earns. */
    public Visit receive(Bytes message, Instant now) {
        try {
            Decoder in = Decoder.versioned(message);
            Visitor visitor = Visitor.read(in);
            if (!visitor.realm().equals(metadata.realm()) || !visitor.terms().equals(terms)) {
                return new Refused(Reason.TERMS);
            }
            if (Duration.between(visitor.at(), now).abs().compareTo(SKEW) > 0) {
                return new Refused(Reason.CLOCK);
            }
            return switch (in.u8()) {
                case Deposit.PURPOSE -> deposit(visitor, in, now);
                case READING -> reading(visitor, in, now);
                default -> new Refused(Reason.MALFORMED);
            };
        } catch (MalformedException e) {
            return new Refused(Reason.MALFORMED);
        }
    }

    private Visit deposit(Visitor visitor, Decoder in, Instant now) {
        Deposit deposit = Deposit.read(in, visitor, auditorsKey.isPresent());
        Bytes logKey = metadata.audit().orElseThrow().logKey().encode();
        if (!deposit.forAuditors().stream()
                .allMatch(ciphertext -> ciphertext.belongsTo(visitor.realm(), logKey, visitor.owner()))) {
            return new Refused(Reason.INVALID_PROOF);
        }
        return refusal(
                        visitor,
                        nonceOf(deposit.writeTo(visitor.write())),
                        in.rest(),
                        now,
                        statement -> deposit.addTo(statement, visitor, archiveBase, auditorsKey))
                .orElseGet(() -> new Visit.Deposited(visitor, deposit));
    }

    private Visit reading(Visitor visitor, Decoder in, Instant now) {
        long from = in.u64();
        return refusal(visitor, nonceOf(visitor.write().u8(READING).u64(from)), in.rest(), now, statement -> {})
                .orElseGet(() -> new Visit.Reading(visitor.owner(), from));
    }

    private Optional<Visit> refusal(
            Visitor visitor, Nonce nonce, Bytes showing, Instant now, Consumer<Statement.Builder> more) {
        ListId listId = Disclosure.listOf(showing);
        Verdict verdict = verifier.verify(verifier.requestFor(nonce, listId, ASKED), showing, now, statement -> {
            visitor.addTo(statement, archiveBase);
            more.accept(statement);
        });
        if (!(verdict instanceof Verdict.Accepted)) {
            boolean unknownKey =
                    verdict instanceof Verdict.Refused refused && refused.reason() == Verdict.Reason.UNKNOWN_KEY;
            return Optional.of(new Refused(unknownKey ? Reason.UNKNOWN_KEY : Reason.INVALID_PROOF));
        }
        if (!metadata.revocation()) {
            return Optional.empty();
        }
        Revoked revoked = lists.get(listId);
        if (revoked == null || revoked.list().isTooOldAt(now)) {
            return Optional.of(new Refused(Reason.UNAVAILABLE));
        }
        return revoked.handles().contains(visitor.handle().encode())
                ? Optional.of(new Refused(Reason.REVOKED))
                : Optional.empty();
    }
}
