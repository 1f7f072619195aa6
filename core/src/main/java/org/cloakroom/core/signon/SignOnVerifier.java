package org.cloakroom.core.signon;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.G2;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.receipt.AuditDemand;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.ListState;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.revocation.VerifiedList;
import org.cloakroom.core.signon.Verdict.Reason;
import org.cloakroom.core.signon.Verdict.Refused;
import org.jspecify.annotations.Nullable;

/** Verifies responses for one site. Thread-safe; keep an instance, because it holds the fixed-base tables. */
public final class SignOnVerifier {
    private record Accumulated(G1 value, G2 key) {}

    private record Audit(AuditDemand demand, G1 logKey) {}

    private final Audience audience;
    private final List<IssuerPublicKey> keys;
    private final List<VerifiedList> lists;
    private final List<G1> committeeKeys;
    private final Optional<Audit> audit;
    private final Randomness randomness;

    /** It checks no revocation until it is given {@link #withLists lists}. */
    public SignOnVerifier(Origin origin, List<IssuerPublicKey> keys, Randomness randomness) {
        this(
                new Audience(keys.get(0).schema().realm(), origin),
                List.copyOf(keys),
                List.of(),
                List.of(),
                Optional.empty(),
                randomness);
    }

    private SignOnVerifier(
            Audience audience,
            List<IssuerPublicKey> keys,
            List<VerifiedList> lists,
            List<G1> committeeKeys,
            Optional<Audit> audit,
            Randomness randomness) {
        this.audience = audience;
        this.keys = keys;
        this.lists = lists;
        this.committeeKeys = committeeKeys;
        this.audit = audit;
        this.randomness = randomness;
    }

    /** @throws MalformedException unless each list is signed under one of the verifier's keys */
    public SignOnVerifier withLists(List<RevocationList> signed) {
        return new SignOnVerifier(
                audience, keys, signed.stream().map(this::verified).toList(), committeeKeys, audit, randomness);
    }

    /** For a past sign-on: holds the one list as that request pinned it, if the list ever was like that. */
    public SignOnVerifier withListAsOf(RevocationList signed, ListState pinned) {
        VerifiedList then = signed.verifyAsOf(audience.realm().bytes(), listKeyOf(signed), pinned);
        return new SignOnVerifier(audience, keys, List.of(then), committeeKeys, audit, randomness);
    }

    /** It accepts escrow to these committees alone. */
    public SignOnVerifier withCommittees(List<Listing> committees) {
        List<G1> withTables = committees.stream()
                .map(Listing::key)
                .map(key -> committeeKey(key.encode()).orElseGet(key::fixedBase))
                .toList();
        return new SignOnVerifier(audience, keys, lists, withTables, audit, randomness);
    }

    /** With a demand, every request carries it, and no sign-on is accepted without a receipt. */
    public SignOnVerifier withAudit(Optional<AuditDemand> demand) {
        Optional<Audit> next = demand.map(wanted -> audit.filter(
                        held -> held.demand().equals(wanted))
                .orElseGet(() -> new Audit(wanted, G1.decode(wanted.logKey()).fixedBase())));
        return new SignOnVerifier(audience, keys, lists, committeeKeys, next, randomness);
    }

    /** It goes by the metadata's committees and audit terms. */
    public SignOnVerifier following(Metadata metadata) {
        return withCommittees(metadata.committees()).withAudit(metadata.audit().map(AuditTerms::demand));
    }

    public SignOnRequest newRequest(Terms terms) {
        List<KeyId> keyIds = keys.stream().map(IssuerPublicKey::id).toList();
        return new SignOnRequest(
                audience.realm(),
                keyIds,
                audience.origin(),
                Nonce.random(randomness),
                terms,
                lists.stream().map(VerifiedList::state).toList(),
                audit.map(Audit::demand));
    }

    /** For a protocol in which the wallet builds the same request, for its own key and list. The caller must stop replays. */
    public SignOnRequest requestFor(Nonce nonce, ListId credentials, Terms terms) {
        List<ListState> state =
                list(credentials).map(VerifiedList::state).stream().toList();
        return new SignOnRequest(
                audience.realm(),
                List.of(new KeyId(credentials.keyId())),
                audience.origin(),
                nonce,
                terms,
                state,
                audit.map(Audit::demand));
    }

    /** @param request the site's own stored copy, which the caller has made sure is used only once */
    public Verdict verify(SignOnRequest request, Bytes response, Instant now) {
        return verify(request, response, now, statement -> {});
    }

    /** @param more adds what a protocol proves of the credential besides */
    public Verdict verify(SignOnRequest request, Bytes response, Instant now, Consumer<Statement.Builder> more) {
        return verify(request, response, now, request.nonce().bytes(), more);
    }

    /** @param recordedAs stands for the nonce in the audit record, where the nonce alone would not make the sign-on unique */
    public Verdict verify(
            SignOnRequest request, Bytes response, Instant now, Bytes recordedAs, Consumer<Statement.Builder> more) {
        try {
            return verify(request, Decoder.versioned(response), now, recordedAs, more);
        } catch (MalformedException e) {
            return new Refused(Reason.MALFORMED, String.valueOf(e.getMessage()));
        }
    }

    private Verdict verify(
            SignOnRequest request, Decoder in, Instant now, Bytes recordedAs, Consumer<Statement.Builder> more) {
        // Sites that share a nonce store must not honour each other's requests.
        if (!Nonce.read(in).equals(request.nonce()) || !request.origin().equals(audience.origin())) {
            return new Refused(Reason.UNKNOWN_REQUEST, "the response answers another request");
        }
        Answer answer = Answer.read(in);
        if (answer != Answer.SHOWING) {
            in.end();
            if (answer == Answer.OUTDATED) {
                return outdated();
            }
            return answer == Answer.PLAIN_OIDC && request.terms().offersOidc()
                    ? new Verdict.PlainOidc()
                    : new Refused(Reason.DECLINED, "the wallet declined");
        }
        // Otherwise a thief could open a request before the realm is audited, and answer it afterwards.
        if (!request.audit().equals(audit.map(Audit::demand))) {
            return new Refused(Reason.OUTDATED, "the realm's audit terms have changed since the sign-on began");
        }
        Disclosure disclosure = Disclosure.read(in, request);
        IssuerPublicKey key = acceptedKey(request, disclosure.keyId());
        if (key == null) {
            return new Refused(Reason.UNKNOWN_KEY, "the credential's key is not one that the issuer publishes");
        }
        if (!key.schema().period().isLive(disclosure.expiry(), now)
                || !request.terms()
                        .escrow()
                        .map(demand -> demand.canDate(now, disclosure.expiry()))
                        .orElse(true)) {
            return new Refused(Reason.EXPIRED_CREDENTIAL, "the credential is not valid at this time");
        }
        for (int i = 0; i < request.terms().asks().size(); i++) {
            Ask ask = request.terms().asks().get(i);
            if (ask.required() && disclosure.values().get(i).isEmpty()) {
                return new Refused(Reason.MISSING_CLAIM, ask.name() + " is required");
            }
        }
        Optional<G1> committeeKey = request.terms().escrow().flatMap(demand -> committeeKey(demand.committeeKey()));
        if (request.terms().escrow().isPresent() && committeeKey.isEmpty()) {
            return new Refused(Reason.UNAVAILABLE, "the issuer does not list the escrow committee");
        }
        Showing showing = Showing.read(in, disclosure, request, committeeKey);
        if (audit.isPresent() && !isRecorded(showing.receipt().orElseThrow(), audit.get(), recordedAs, now)) {
            return new Refused(Reason.UNRECORDED, "the receipt is not the log's for this sign-on");
        }
        if (lists.isEmpty()) {
            return request.lists().isEmpty()
                    ? checkProof(request, showing, key, Optional.empty(), more, in)
                    : outdated();
        }
        ListId id = disclosure.listId();
        VerifiedList list = list(id).filter(held -> !held.isTooOldAt(now)).orElse(null);
        if (list == null) {
            return new Refused(Reason.UNAVAILABLE, "the site has no recent revocation list for this credential");
        }
        Optional<Accumulated> pinned = request.lists().stream()
                .filter(state -> state.id().equals(id))
                .findFirst()
                .flatMap(list::valueFor)
                .map(value -> new Accumulated(value, list.accumulatorKey()));
        return pinned.isPresent() ? checkProof(request, showing, key, pinned, more, in) : outdated();
    }

    private Verdict checkProof(
            SignOnRequest request,
            Showing showing,
            IssuerPublicKey key,
            Optional<Accumulated> list,
            Consumer<Statement.Builder> more,
            Decoder in) {
        Statement.Builder claims = showing.statement(request, key, audience, list.map(Accumulated::value));
        more.accept(claims);
        Statement statement = claims.build();
        Proof proof = statement.readProof(in);
        in.end();
        if (!statement.verify(proof)
                || !showing.pairings(key, list.map(Accumulated::key)).holds(randomness)) {
            return new Refused(Reason.INVALID_PROOF, "the proof does not hold");
        }
        return new Verdict.Accepted(
                showing.identity(), showing.escrowedTag(), showing.disclosure().attributes(request, key.schema()));
    }

    private boolean isRecorded(Receipt receipt, Audit log, Bytes nonce, Instant now) {
        return receipt.attests(
                audience.realm().bytes(),
                log.demand().terms(),
                log.logKey(),
                audience.origin().value(),
                nonce,
                now);
    }

    private static Refused outdated() {
        return new Refused(Reason.OUTDATED, "the revocation lists have changed since the sign-on began");
    }

    /** @throws MalformedException unless the list is signed under one of the verifier's keys */
    public VerifiedList verified(RevocationList signed) {
        VerifiedList verified = signed.verify(audience.realm().bytes(), listKeyOf(signed));
        return list(signed.head().id()).map(verified::reusing).orElse(verified);
    }

    private G1 listKeyOf(RevocationList signed) {
        return keys.stream()
                .filter(candidate ->
                        candidate.id().bytes().equals(signed.head().id().keyId()))
                .findFirst()
                .orElseThrow(() -> new MalformedException("a revocation list is for a key that the metadata lacks"))
                .listKey();
    }

    private Optional<G1> committeeKey(Bytes encoded) {
        return committeeKeys.stream()
                .filter(key -> key.encode().equals(encoded))
                .findFirst();
    }

    private Optional<VerifiedList> list(ListId id) {
        return lists.stream().filter(list -> list.head().id().equals(id)).findFirst();
    }

    private @Nullable IssuerPublicKey acceptedKey(SignOnRequest request, KeyId id) {
        return keys.stream()
                .filter(key -> key.id().equals(id) && request.keyIds().contains(id))
                .findFirst()
                .orElse(null);
    }
}
