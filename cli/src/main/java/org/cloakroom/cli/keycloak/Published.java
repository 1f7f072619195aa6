package org.cloakroom.cli.keycloak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.text.ParseException;
import java.util.Map;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Download;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.escrow.Listing;

/** What a realm tells anybody. */
public final class Published {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final ObjectMapper JSON = new ObjectMapper();

    private Published() {}

    public static Bytes page(String issuer, String route) throws InterruptedException {
        return Download.of(issuer + route, MAX_BYTES)
                .orElseThrow(() -> new CommandFailure(
                        issuer + " is not a realm with Cloakroom enabled. If it has moved, add --issuer."));
    }

    /** Its committees, and its settings for escrow. */
    public static JsonObject summary(String issuer) throws InterruptedException {
        Bytes body = page(issuer, "/cloakroom/escrow");
        try {
            return objectOf(JSON.readTree(body.toArray()));
        } catch (IOException notJson) {
            throw new CommandFailure(issuer + " did not answer with JSON.");
        }
    }

    /** For core's readers, which take no other JSON value. */
    public static JsonObject objectOf(JsonNode json) {
        MalformedException.unless(json.isObject(), "the realm has sent something else in place of a JSON object");
        return new JsonObject(JSON.convertValue(json, Map.class));
    }

    /** The edition of the committee that the realm has approved. */
    public static JsonObject entryOf(Listing committee, JsonObject summary) {
        return summary.objects("committees", Integer.MAX_VALUE).stream()
                .filter(one -> one.bytes("key").equals(committee.key().encode()))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("The realm has not approved " + committee.name() + "."));
    }

    /** For a JWT that came straight from Keycloak, or on which nothing rests. */
    public static Map<String, Object> unverifiedClaimsOf(String jwt) {
        try {
            return SignedJWT.parse(jwt).getJWTClaimsSet().toJSONObject();
        } catch (ParseException e) {
            throw new MalformedException("the warrant or pass is not a JWT");
        }
    }
}
