package org.cloakroom.core.receipt;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;

/**
 * Where an audited realm's sign-ons are recorded, and who besides the user can open them.
 *
 * @param log an origin
 */
public record AuditTerms(String log, G1 logKey, Optional<Listing> auditors) {
    public static AuditTerms fromJson(JsonObject json) {
        return new AuditTerms(
                json.text("log"),
                G1.decode(json.bytes("logKey")),
                json.optionalObject("auditors").map(Listing::fromJson));
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json =
                new TreeMap<>(Map.of("log", log, "logKey", logKey.encode().toBase64Url()));
        auditors.ifPresent(committee -> json.put("auditors", committee.toJson()));
        return json;
    }

    /** Covers the auditors' names too, so that no consent screen shows ones that are out of date. */
    public Bytes digest() {
        Encoder out = new Encoder()
                .text(log)
                .fixed(logKey.encode())
                .optional(auditors, (committee, next) -> next.fixed(committee.digest()));
        return Bytes.digest("cloakroom/v1/audit/terms", out.finish());
    }

    public AuditDemand demand() {
        return new AuditDemand(logKey.encode(), digest());
    }
}
