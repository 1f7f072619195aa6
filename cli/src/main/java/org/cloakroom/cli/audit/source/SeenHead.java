package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Map;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Head;

/** A head of the realm's tree as a file keeps it: one line of JSON, which proves itself to any auditor of the realm. */
public record SeenHead(Head head, Instant seen) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static JsonObject parse(String line) {
        try {
            Map<?, ?> members = JSON.readValue(line, Map.class);
            return new JsonObject(members == null ? Map.of() : members);
        } catch (JsonProcessingException e) {
            throw new MalformedException("it is not a JSON object with a head");
        }
    }

    public static SeenHead fromJson(JsonObject json, Realm realm) {
        json.number("version", Encoder.VERSION, Encoder.VERSION);
        G1 logKey = realm.terms().logKey();
        MalformedException.unless(json.bytes("realm").equals(realm.id().bytes()), "it is from another realm");
        MalformedException.unless(
                json.bytes("logKey").equals(logKey.encode()),
                "it is from another log than the realm names now; if the realm has really changed its log, move the file away");
        Head head = Head.read(new Decoder(json.bytes("head")));
        MalformedException.unless(head.isSignedBy(logKey, Owner.treeOf(realm.id())), "the log has not signed its head");
        return new SeenHead(head, json.time("seen"));
    }

    public ObjectNode toJson(Realm realm) {
        return JSON.createObjectNode()
                .put("version", Encoder.VERSION)
                .put("realm", realm.id().bytes().toBase64Url())
                .put("logKey", realm.terms().logKey().encode().toBase64Url())
                .put("seen", seen.getEpochSecond())
                .put("head", head.encode().toBase64Url());
    }
}
