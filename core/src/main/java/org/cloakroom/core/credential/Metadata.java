package org.cloakroom.core.credential;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.receipt.AuditTerms;

/** The claims of a realm's signed metadata. Signing and checking the JWT are left to a JOSE library. */
public record Metadata(
        String issuer,
        Instant issuedAt,
        Instant expiresAt,
        String name,
        String wallet,
        List<IssuerPublicKey> keys,
        boolean revocation,
        List<Listing> committees,
        List<Service> services,
        Optional<AuditTerms> audit) {
    public static final String JWT_TYPE = "cloakroom-metadata+jwt";
    public static final String WELL_KNOWN_NAME = "cloakroom";
    /** Each further key would split the realm's users into smaller crowds. */
    public static final int MAX_KEYS = 2;

    public Metadata {
        keys = List.copyOf(keys);
        committees = List.copyOf(committees);
        services = List.copyOf(services);
        MalformedException.unless(!keys.isEmpty() && keys.size() <= MAX_KEYS, "metadata has one or two keys");
    }

    public static Metadata fromClaims(Map<String, ?> claims) {
        JsonObject json = new JsonObject(claims);
        json.number("version", Encoder.VERSION, Encoder.VERSION);
        RealmId realm = new RealmId(json.bytes("realm"));
        return new Metadata(
                json.text("iss"),
                json.time("iat"),
                json.time("exp"),
                json.text("name"),
                json.text("wallet"),
                json.objects("keys", MAX_KEYS).stream()
                        .map(key -> readKey(key, realm))
                        .toList(),
                json.flag("revocation"),
                json.objects("committees", Listing.MAX_PER_REALM).stream()
                        .map(Listing::fromJson)
                        .toList(),
                json.objects("services", Service.MAX_PER_REALM).stream()
                        .map(Service::fromJson)
                        .toList(),
                json.optionalObject("audit").map(AuditTerms::fromJson));
    }

    /** The key that signs new credentials. */
    public IssuerPublicKey currentKey() {
        return keys.get(0);
    }

    public RealmId realm() {
        return currentKey().schema().realm();
    }

    public Map<String, Object> toClaims() {
        Map<String, Object> claims = new TreeMap<>();
        claims.put("version", Encoder.VERSION);
        claims.put("iss", issuer);
        claims.put("iat", issuedAt.getEpochSecond());
        claims.put("exp", expiresAt.getEpochSecond());
        claims.put("realm", realm().bytes().toBase64Url());
        claims.put("name", name);
        claims.put("wallet", wallet);
        claims.put("revocation", revocation);
        claims.put("committees", committees.stream().map(Listing::toJson).toList());
        claims.put("services", services.stream().map(Service::toJson).toList());
        audit.ifPresent(terms -> claims.put("audit", terms.toJson()));
        claims.put("keys", keys.stream().map(Metadata::writeKey).toList());
        return claims;
    }

    private static IssuerPublicKey readKey(JsonObject json, RealmId realm) {
        Schema schema = new Schema(
                realm,
                new Period(json.number("period", Period.MIN_SECONDS, Period.MAX_SECONDS)),
                json.objects("attributes", Schema.MAX_ATTRIBUTES).stream()
                        .map(Metadata::readAttribute)
                        .toList());
        IssuerPublicKey key = IssuerPublicKey.decode(schema, json.bytes("publicKey"));
        MalformedException.unless(key.id().bytes().equals(json.bytes("id")), "a key id does not match its key");
        return key;
    }

    private static Attribute readAttribute(JsonObject json) {
        AttributeType type = AttributeType.named(json.text("type"));
        return new Attribute(
                json.text("name"),
                json.text("label"),
                type,
                (int) json.number("bits", 0, Long.SIZE),
                json.flag("selfAsserted"),
                type == AttributeType.SET ? json.texts("members", Long.SIZE) : List.of());
    }

    private static Map<String, Object> writeKey(IssuerPublicKey key) {
        return new TreeMap<>(Map.of(
                "id", key.id().bytes().toBase64Url(),
                "period", key.schema().period().seconds(),
                "publicKey", key.encode().toBase64Url(),
                "attributes",
                        key.schema().attributes().stream()
                                .map(Metadata::writeAttribute)
                                .toList()));
    }

    private static Map<String, Object> writeAttribute(Attribute attribute) {
        Map<String, Object> json = new TreeMap<>(Map.of(
                "name",
                attribute.name(),
                "label",
                attribute.label(),
                "type",
                attribute.type().wireName(),
                "bits",
                attribute.bits(),
                "selfAsserted",
                attribute.selfAsserted()));
        if (attribute.type() == AttributeType.SET) {
            json.put("members", attribute.members());
        }
        return json;
    }
}
