package org.cloakroom.log.realms;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.adapter.published.HeldLists;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.audit.AuditDesk;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.log.refusal.Code;

/**
 * What the log holds of a realm at one moment.
 *
 * @param desk present while the realm names this log
 */
public record Realm(SignedMetadata signed, Metadata metadata, HeldLists lists, Optional<AuditDesk> desk) {
    public RealmId id() {
        return metadata.realm();
    }

    /** Empty unless the realm's records go to this log now. */
    public Optional<AuditTerms> terms() {
        return desk.flatMap(present -> metadata.audit());
    }

    public boolean isExpiredAt(Instant now) {
        return !now.isBefore(metadata.expiresAt());
    }

    public void requireCurrent(Instant now) {
        if (isExpiredAt(now)) {
            throw Code.UNAVAILABLE.forSeconds(60, "The log could not fetch the realm's metadata in time.");
        }
    }

    /** Empty unless it is a JWT of that type, signed by the realm. */
    public Optional<Map<String, Object>> claimsOf(String jwt, String type) {
        try {
            return Optional.of(signed.claimsOf(jwt, type));
        } catch (ParseException | BadJOSEException | JOSEException invalid) {
            return Optional.empty();
        }
    }

    /** Throws unless the realm has signed them. */
    Realm withLists(List<RevocationList> fetched, Instant now) {
        HeldLists next = lists.updatedBy(fetched, now).under(metadata);
        return new Realm(signed, metadata, next, desk.map(held -> held.withLists(next.lists())));
    }

    Realm withoutDesk() {
        return new Realm(signed, metadata, lists, Optional.empty());
    }

    /** A desk holds tables that are worth keeping. */
    Optional<AuditDesk> deskFor(Metadata next) {
        return desk.filter(held -> basisOf(metadata).equals(basisOf(next)));
    }

    private static List<Object> basisOf(Metadata metadata) {
        return List.of(
                metadata.keys().stream().map(IssuerPublicKey::id).toList(),
                metadata.audit().map(AuditTerms::digest),
                metadata.revocation());
    }
}
