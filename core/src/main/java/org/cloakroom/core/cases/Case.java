package org.cloakroom.core.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.credential.Period;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.ListState;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Verdict;

/**
 * A site's request to unmask the user of one sign-on.
 *
 * @param siteKey signs the case. Only the site's origin can say whether it is the site's.
 */
public record Case(Evidence evidence, String reason, Instant filed, G1 siteKey, Proof signature) {
    public static final int MAX_REASON_LENGTH = 2000;
    /** Where a site lists its keys in base64url, one to a line. */
    public static final String SITE_KEYS_PATH = "/.well-known/cloakroom/case-keys";

    private static final String LABEL = "cloakroom/v1/case";

    public Case {
        requireReason(reason);
        MalformedException.unless(
                Schnorr.verify(
                        LABEL,
                        siteKey,
                        signature,
                        body(evidence, reason, filed, siteKey).finish()),
                "the case has been altered since it was signed");
    }

    public static Case file(
            Evidence evidence, String typedReason, Instant now, Scalar siteSecret, Randomness randomness) {
        // The way through bytes replaces a lone surrogate, so that the case decodes to what it is here.
        String reason = new String(typedReason.strip().replaceAll("\\R", "\n").getBytes(UTF_8), UTF_8);
        requireReason(reason);
        Instant filed = Instant.ofEpochSecond(now.getEpochSecond());
        G1 siteKey = G1.GENERATOR.times(siteSecret);
        Bytes body = body(evidence, reason, filed, siteKey).finish();
        return new Case(evidence, reason, filed, siteKey, Schnorr.sign(LABEL, siteSecret, randomness, body));
    }

    public static Case decode(Bytes encoded) {
        return Decoder.whole(
                encoded, in -> new Case(Evidence.read(in), in.text(), in.time(), G1.read(in), Schnorr.read(in)));
    }

    public Bytes encode() {
        return signature.writeTo(body(evidence, reason, filed, siteKey)).finish();
    }

    /** As a file or a mail. */
    public String text() {
        return new Armor(Armor.Kind.CASE, encode()).text();
    }

    /** The line at {@link #SITE_KEYS_PATH}. */
    public static String publishedKey(Scalar siteSecret) {
        return G1.GENERATOR.times(siteSecret).encode().toBase64Url() + "\n";
    }

    public Bytes id() {
        return Bytes.digest(LABEL, body(evidence, reason, filed, siteKey).finish());
    }

    public Origin site() {
        return evidence.request().origin();
    }

    public Instant signedOn() {
        return evidence.demand().time();
    }

    public void requireWithin(Duration retention, Instant now) {
        MalformedException.unless(
                now.isBefore(signedOn().plus(retention)),
                "the sign-on of " + signedOn() + " is past the realm's retention time");
    }

    /**
     * Verifies the sign-on as of its own time.
     *
     * @param archived from the realm itself, never from the site
     * @throws MalformedException if the site should not have accepted it
     */
    public VerifiedCase verify(Committee committee, Archived archived, Randomness randomness) {
        MalformedException.unless(
                committee.key().encode().equals(evidence.demand().committeeKey()),
                "the sign-on was escrowed to another committee than " + committee.name());
        SignOnRequest request = evidence.request();
        ListId listId = evidence.listId();
        SignOnVerifier verifier = new SignOnVerifier(site(), List.of(archived.key()), randomness)
                .withCommittees(List.of(committee.listing()))
                .withAudit(request.audit());
        if (!request.lists().isEmpty()) {
            ListState pinned = request.lists().stream()
                    .filter(state -> state.id().equals(listId))
                    .findFirst()
                    .orElseThrow(
                            () -> new MalformedException("the sign-on pins no revocation list for its credential"));
            verifier = verifier.withListAsOf(
                    archived.list()
                            .orElseThrow(() -> new MalformedException("the realm has kept no such revocation list")),
                    pinned);
        }
        Verdict verdict = verifier.verify(
                request,
                evidence.response(),
                answeredAt(listId.expiry(), archived.key().schema().period()));
        if (verdict instanceof Verdict.Accepted accepted) {
            return new VerifiedCase(this, committee, accepted.escrowedTag().orElseThrow());
        }
        throw new MalformedException("the sign-on in the case does not verify"
                + (verdict instanceof Verdict.Refused refused ? ": " + refused.detail() : ""));
    }

    /** A wallet may have renewed between the request and its answer, in a period that had not begun at the request. */
    private Instant answeredAt(Instant expiry, Period period) {
        Instant firstIssued = period.liveFrom(expiry);
        return firstIssued.isAfter(signedOn()) ? firstIssued : signedOn();
    }

    private static void requireReason(String reason) {
        MalformedException.unless(
                !reason.isBlank() && reason.length() <= MAX_REASON_LENGTH,
                "a case needs a reason, of at most 2,000 characters");
    }

    private static Encoder body(Evidence evidence, String reason, Instant filed, G1 siteKey) {
        return evidence.writeTo(Encoder.versioned())
                .text(reason)
                .u64(filed.getEpochSecond())
                .fixed(siteKey.encode());
    }
}
