package org.cloakroom.cli.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.cloakroom.card.exchange.Desk;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Download;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.core.card.Bulletin;
import org.cloakroom.core.card.Grant;
import org.cloakroom.core.card.Load;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/** Keycloak's routes for a desk, for one card. Each refusal is a {@link CommandFailure}. */
public final class KeycloakIssuer implements Desk.Issuer {
    /** The longest bulletin, in base64url. */
    private static final int MAX_ANSWER = 2 * Bulletin.MAX_LENGTH;

    private final AdminClient operator;
    private final String server;
    private final String realmPath;
    private final boolean secondCard;
    private String holder;
    private ZoneId zone = ZoneOffset.UTC;

    /**
     * @param realmPath as in {@code /demo}
     * @param holder the user of a new card; a top-up ignores it
     * @param secondCard whether the holder may have another card that works
     */
    public KeycloakIssuer(AdminClient operator, String server, String realmPath, String holder, boolean secondCard) {
        this.operator = operator;
        this.server = server;
        this.realmPath = realmPath;
        this.holder = holder;
        this.secondCard = secondCard;
    }

    /** Once the card is certified, as Keycloak names them. */
    String holder() {
        return holder;
    }

    /** Where the realm's periods begin at midnight, once the card is certified. */
    ZoneId zone() {
        return zone;
    }

    @Override
    public Bytes grant(Grant wanted, Bytes nonce) {
        return grant(wanted, nonce, Map.of());
    }

    @Override
    public Bytes grantWiping(Bytes serial, Grant wanted, Bytes nonce) {
        return grant(wanted, nonce, Map.of("wipes", Map.of("serial", serial.toBase64Url())));
    }

    private Bytes grant(Grant wanted, Bytes nonce, Map<String, Object> aboutCard) {
        Map<String, Object> request = new HashMap<>(Map.of("secondCard", secondCard));
        wanted.handle().ifPresent(handle -> {
            Map<String, Object> newKey = new HashMap<>(aboutCard);
            newKey.put("user", holder);
            newKey.put("handle", handle.encode().toBase64Url());
            newKey.put("replace", wanted.replacing());
            request.put("newKey", newKey);
        });
        return bytes(call("grants", nonce, request), "grant");
    }

    @Override
    public Load certify(Bytes identity, Bytes nonce) {
        JsonNode answer = call("loads", nonce, Map.of("identity", identity.toBase64Url()));
        holder = answer.path("user").asText();
        zone = zoneNamed(answer.path("zone").asText());
        return Load.decode(bytes(answer, "load"));
    }

    /** Fetched with no login, as terminals fetch it, so that it is not one made for this desk. */
    @Override
    public Bulletin bulletin() {
        String url = server + "/realms" + realmPath + "/cloakroom-cards";
        try {
            Bytes body = Download.of(url, MAX_ANSWER).orElseThrow(() -> new CommandFailure(url + " does not exist."));
            JsonNode published = new ObjectMapper().readTree(body.toArray());
            return Bulletin.verify(bytes(published, "bulletin"), new VerificationKey(bytes(published, "authority")));
        } catch (IOException notJson) {
            throw new CommandFailure(url + " did not answer with JSON.");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CommandFailure("Interrupted while waiting for Keycloak.");
        }
    }

    private JsonNode call(String route, Bytes nonce, Map<String, Object> members) {
        Map<String, Object> request = new HashMap<>(members);
        request.putAll(Map.of("version", Encoder.VERSION, "nonce", nonce.toBase64Url()));
        return Answers.of(operator.send("POST", realmPath + "/cloakroom/cards/" + route, request));
    }

    private static ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            throw new CommandFailure("This Java does not know the realm's time zone, \"" + name + "\". Update it.");
        }
    }

    private static Bytes bytes(JsonNode answer, String member) {
        return Bytes.fromBase64Url(answer.path(member).asText());
    }
}
