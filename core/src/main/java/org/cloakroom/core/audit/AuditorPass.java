package org.cloakroom.core.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;

/** The claims by which a realm names an auditor to its log. Signing and checking the JWT and its type are left to a JOSE library. */
public record AuditorPass(
        String issuer, RealmId realm, Bytes logKey, String auditor, Instant issuedAt, Instant expiresAt) {
    public static final String JWT_TYPE = "cloakroom-auditor+jwt";
    public static final Duration LIFETIME = Duration.ofMinutes(10);

    public AuditorPass {
        MalformedException.unless(
                !auditor.isBlank() && Bytes.utf8(auditor).length() <= TrailRecord.Opening.MAX_AUDITOR_BYTES,
                "an auditor's name has 1 to 128 bytes");
    }

    public static AuditorPass fromClaims(Map<String, ?> claims) {
        JsonObject json = new JsonObject(claims);
        json.number("version", Encoder.VERSION, Encoder.VERSION);
        return new AuditorPass(
                json.text("iss"),
                new RealmId(json.bytes("realm")),
                json.bytes("aud"),
                json.text("auditor"),
                json.time("iat"),
                json.time("exp"));
    }

    public Map<String, Object> toClaims() {
        return new TreeMap<>(Map.of(
                "version", Encoder.VERSION,
                "iss", issuer,
                "realm", realm.bytes().toBase64Url(),
                "aud", logKey.toBase64Url(),
                "auditor", auditor,
                "iat", issuedAt.getEpochSecond(),
                "exp", expiresAt.getEpochSecond()));
    }

    /** Whether it is this realm's, for the log that the realm names now, and has not expired. */
    public boolean isGoodFor(Metadata metadata, Instant now) {
        return issuer.equals(metadata.issuer())
                && realm.equals(metadata.realm())
                && metadata.audit().stream()
                        .anyMatch(terms -> terms.logKey().encode().equals(logKey))
                && now.isBefore(expiresAt);
    }
}
