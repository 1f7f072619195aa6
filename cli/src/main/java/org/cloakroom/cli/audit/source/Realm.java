package org.cloakroom.cli.audit.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.Connection;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.receipt.AuditTerms;

/** Keycloak's routes for auditors. They also say which log to ask, and by which key to know it. */
public final class Realm {
    /** As many as Keycloak names in one answer. */
    public static final int MAX_NAMES = 500;

    private final Connection connection;
    private final AdminClient keycloak;
    private final RealmId id;
    private final String issuer;
    private final AuditTerms terms;
    private String pass;
    private Instant passTaken = Instant.now();

    public Realm(Connection connection) {
        this.connection = connection;
        // The role is all that an auditor needs, so they may not be allowed to view the realm.
        keycloak = connection.serverAdmin();
        JsonObject answer;
        try {
            answer = askForPass();
        } catch (CommandFailure failure) {
            throw new CommandFailure(failure.getMessage() + System.lineSeparator()
                    + "The log shows nothing without a pass, which Keycloak gives to the role cloakroom-audit.");
        }
        pass = answer.text("pass");
        id = new RealmId(answer.bytes("realm"));
        terms = AuditTerms.fromJson(answer);
        issuer = AuditorPass.fromClaims(Published.unverifiedClaimsOf(pass)).issuer();
    }

    public RealmId id() {
        return id;
    }

    public String issuer() {
        return issuer;
    }

    public AuditTerms terms() {
        return terms;
    }

    public Listing auditors() {
        return terms.auditors()
                .orElseThrow(() -> new CommandFailure(
                        "The realm has no committee of auditors, so only its users can open their records."));
    }

    /** The id of the edition of {@link #auditors} whose decisions count. */
    public Bytes auditorsEdition() throws InterruptedException {
        return Published.entryOf(auditors(), Published.summary(connection.server() + "/realms" + connection.path("")))
                .bytes("id");
    }

    public Subject subject(String nameOrId, boolean isId) {
        JsonNode user = keycloak.call(path("users?" + (isId ? "id=" : "name=") + encoded(nameOrId)));
        List<Owner> owners = new ArrayList<>();
        user.path("owners").forEach(owner -> owners.add(new Owner(Bytes.fromBase64Url(owner.asText()))));
        return new Subject(Person.of(user), owners);
    }

    /** Those who are known, by their ids and by their tags in base64url. */
    public Map<String, Person> people(Collection<String> tags, Collection<String> ids) {
        Map<String, Person> people = new HashMap<>();
        for (JsonNode user : post("names", Map.of("owners", tags, "ids", ids)).path("users")) {
            Person person = Person.of(user);
            people.put(person.id(), person);
            Optional.ofNullable(user.path("owner").textValue()).ifPresent(tag -> people.put(tag, person));
        }
        return people;
    }

    public String warrant(Person person, TimeRange range, String reason, G1 openingKey) {
        return post(
                        "warrants",
                        Map.of(
                                "user", person.id(),
                                "from", range.from().getEpochSecond(),
                                "to", range.to().getEpochSecond(),
                                "reason", reason,
                                "openingKey", openingKey.encode().toBase64Url()))
                .path("warrant")
                .asText();
    }

    JsonNode events(Optional<String> user, TimeRange range, int first, int max) {
        return keycloak.call(path("events?from=" + range.from().getEpochSecond() + "&to="
                + range.to().getEpochSecond() + "&first=" + first + "&max=" + max
                + user.map(one -> "&user=" + encoded(one)).orElse("")));
    }

    /** An export can outlast a pass. */
    String pass() {
        if (Instant.now().isAfter(passTaken.plus(AuditorPass.LIFETIME.dividedBy(2)))) {
            passTaken = Instant.now();
            pass = askForPass().text("pass");
        }
        return pass;
    }

    private JsonObject askForPass() {
        return Published.objectOf(post("pass", Map.of()));
    }

    private JsonNode post(String route, Map<String, ?> fields) {
        Map<String, Object> body = new HashMap<>(fields);
        body.put("version", Encoder.VERSION);
        return keycloak.call(path(route), body);
    }

    private String path(String route) {
        return connection.path("/cloakroom/audit/" + route);
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
