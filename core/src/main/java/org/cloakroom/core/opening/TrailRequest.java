package org.cloakroom.core.opening;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.receipt.AuditTerms;

/**
 * What an auditor sends the authorities. It needs no signature: whoever sends it, the shares are sealed to the warrant's key.
 *
 * @param warrant a JWT
 */
public record TrailRequest(String warrant, Proof acknowledgement, List<Entry> entries) {
    /** A decision on so many still fits a mailed file. */
    public static final int MAX_RECORDS = 2500;

    public record Entry(Owner owner, ForAuditors sealed) {}

    public TrailRequest {
        entries = List.copyOf(entries);
        requireCount(entries.size());
    }

    public static TrailRequest decode(Bytes encoded) {
        return Decoder.whole(
                encoded,
                in -> new TrailRequest(
                        in.text(),
                        Schnorr.read(in),
                        in.repeat(
                                requireCount(in.count()),
                                next -> new Entry(Owner.read(next), ForAuditors.read(next)))));
    }

    public Bytes encode() {
        Encoder out = acknowledgement.writeTo(Encoder.versioned().text(warrant)).u32(entries.size());
        entries.forEach(
                entry -> out.fixed(entry.owner().bytes()).fixed(entry.sealed().encode()));
        return out.finish();
    }

    public Armor armored() {
        return new Armor(Armor.Kind.REQUEST, encode());
    }

    public Bytes id() {
        return Bytes.digest("cloakroom/v1/audit/request", encode());
    }

    /**
     * An authority's three checks.
     *
     * @param metadata of the realm that the committee serves
     * @param signedClaims gives a JWT's claims if that realm has signed it as a warrant, and throws otherwise
     */
    public VerifiedRequest verify(
            Committee committee, Metadata metadata, Function<String, Map<String, ?>> signedClaims, Instant now) {
        Warrant claims = Warrant.fromClaims(signedClaims.apply(warrant));
        MalformedException.unless(
                metadata.audit().flatMap(AuditTerms::auditors).stream()
                        .anyMatch(auditors -> auditors.key().equals(committee.key())),
                "the realm does not name " + committee.name() + " as its auditors");
        MalformedException.unless(
                now.isBefore(claims.pass().expiresAt()),
                "the warrant expired at " + claims.pass().expiresAt());
        MalformedException.unless(claims.pass().isGoodFor(metadata, now), "the warrant is for another realm or log");
        MalformedException.unless(
                claims.isAcknowledged(Warrant.idOf(warrant), acknowledgement),
                "the log has not acknowledged the warrant, so the user may not see that the auditor has asked");
        for (int i = 0; i < entries.size(); i++) {
            MalformedException.unless(
                    claims.covers(entries.get(i).owner(), entries.get(i).sealed()),
                    "record " + (i + 1) + " of the request is not one of this user's in this range");
        }
        return new VerifiedRequest(this, claims);
    }

    /** Each record has its own mask. With one for all, a record whose randomness the auditor knows would give it away. */
    List<SealedShare.Target> targets() {
        Bytes id = id();
        return IntStream.range(0, entries.size())
                .mapToObj(i -> new SealedShare.Target(
                        Bytes.digest("cloakroom/v1/audit/record", id, Bytes.u32(i)),
                        entries.get(i).sealed().first(),
                        entries.get(i).sealed().second()))
                .toList();
    }

    private static int requireCount(int count) {
        MalformedException.unless(count >= 1 && count <= MAX_RECORDS, "a request names 1 to 2,500 records");
        return count;
    }
}
