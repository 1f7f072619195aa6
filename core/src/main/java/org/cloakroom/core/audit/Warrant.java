package org.cloakroom.core.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/**
 * The claims by which a realm says that an auditor asks for one user's records in one range of time. It opens nothing by itself.
 *
 * @param pass who asks, of which log, and until when
 * @param owners the user's trails, on the realm's word
 */
public record Warrant(
        AuditorPass pass,
        String userId,
        String username,
        List<Owner> owners,
        Instant from,
        Instant to,
        String reason,
        G1 openingKey) {
    public static final String JWT_TYPE = "cloakroom-warrant+jwt";
    public static final Duration LIFETIME = Duration.ofDays(7);
    public static final int ID_LENGTH = 32;
    public static final int MAX_REASON_LENGTH = 2000;

    /** A wallet's and a vault's. */
    private static final int MAX_OWNERS = 2;

    private static final String ACKNOWLEDGEMENT = "cloakroom/v1/audit/acknowledgement";

    public Warrant {
        owners = List.copyOf(owners);
        MalformedException.unless(
                !owners.isEmpty()
                        && owners.stream()
                                        .map(owner -> owner.vaultAccount().isPresent())
                                        .distinct()
                                        .count()
                                == owners.size(),
                "a warrant names one user's tag, their vault, or both");
        MalformedException.unless(
                !from.isAfter(to) && !to.isAfter(pass.issuedAt()),
                "the range must start before it ends, and cannot reach into the future");
        MalformedException.unless(
                !reason.isBlank() && reason.length() <= MAX_REASON_LENGTH,
                "a warrant needs a reason, of at most 2,000 characters");
    }

    public static Bytes idOf(String jwt) {
        return Bytes.utf8(jwt).sha256();
    }

    public static Warrant fromClaims(Map<String, ?> claims) {
        JsonObject json = new JsonObject(claims);
        JsonObject user = json.object("user");
        return new Warrant(
                AuditorPass.fromClaims(claims),
                user.text("id"),
                user.text("username"),
                json.texts("owners", MAX_OWNERS).stream()
                        .map(owner -> new Owner(Bytes.fromBase64Url(owner)))
                        .toList(),
                json.time("from"),
                json.time("to"),
                json.text("reason"),
                G1.decode(json.bytes("openingKey")));
    }

    public Map<String, Object> toClaims() {
        Map<String, Object> claims = pass.toClaims();
        claims.put("user", Map.of("id", userId, "username", username));
        claims.put(
                "owners",
                owners.stream().map(owner -> owner.bytes().toBase64Url()).toList());
        claims.put("from", from.getEpochSecond());
        claims.put("to", to.getEpochSecond());
        claims.put("reason", reason);
        claims.put("openingKey", openingKey.encode().toBase64Url());
        return claims;
    }

    /** By the word of the wallet that made the record, which nobody can change afterwards. */
    public boolean covers(Owner owner, ForAuditors sealed) {
        return owners.contains(owner)
                && !sealed.at().isBefore(from)
                && !sealed.at().isAfter(to)
                && sealed.belongsTo(pass.realm(), pass.logKey(), owner);
    }

    /** The log's word that the user can see this warrant in their trail. Give it only once that record is durable. */
    public Proof acknowledge(Bytes id, Scalar logSecret, Randomness randomness) {
        return Schnorr.sign(ACKNOWLEDGEMENT, logSecret, randomness, pass.realm().bytes(), id);
    }

    public boolean isAcknowledged(Bytes id, Proof acknowledgement) {
        return Schnorr.verify(
                ACKNOWLEDGEMENT,
                G1.decode(pass.logKey()),
                acknowledgement,
                pass.realm().bytes(),
                id);
    }
}
