package org.cloakroom.cli.audit.source;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.passwords.PasswordLabel;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/** The log's routes for the auditors of one realm. */
public final class Log {
    /** No log may remove content sooner. */
    public static final Duration MIN_RETENTION = Duration.ofDays(30);

    private final Realm realm;
    private final LogConnection connection;
    private final String base;

    public Log(Realm realm) {
        this.realm = realm;
        connection = new LogConnection(realm.terms().log(), realm::pass);
        base = "/v1/audit/realms/" + realm.id().bytes().toBase64Url();
    }

    public Tree realmsTree() {
        return new Tree(connection, base, realm.terms().logKey(), Owner.treeOf(realm.id()), Optional.empty());
    }

    public Tree trailOf(Owner owner) {
        return new Tree(
                connection, pathOf(owner), realm.terms().logKey(), owner.trailIn(realm.id()), Optional.of(owner));
    }

    /** On the log's own word. */
    public Duration retention() {
        return Duration.ofDays(Math.max(
                MIN_RETENTION.toDays(),
                connection.get("/v1/log").path("retentionDays").asInt()));
    }

    /** The id at Keycloak of a vault's user. The vault's id is a hash of it, so the log cannot name another. */
    public Optional<String> userOf(Owner vault) {
        return connection
                .find(pathOf(vault))
                .map(answer -> answer.path("subject").asText())
                .filter(subject ->
                        Owner.ofVault(Ids.account(realm.issuer(), subject)).equals(vault));
    }

    /** The sealed names of a vault's passwords, of which a deleted vault has none. */
    public List<PasswordLabel> labelsOf(Owner vault) {
        return connection.find(pathOf(vault) + "/labels").stream()
                .flatMap(answer -> answer.path("labels").valueStream())
                .map(label -> new PasswordLabel(Bytes.fromBase64Url(label.asText())))
                .toList();
    }

    /** From then on the user sees that the auditor has asked. */
    public Proof acknowledge(String warrant) {
        Decoder in = new Decoder(Bytes.fromBase64Url(connection
                .post(base + "/warrants", Map.of("warrant", warrant))
                .path("acknowledgement")
                .asText()));
        return Schnorr.read(in);
    }

    public void recordOpening(String warrant, List<String> approvedBy) {
        connection.post(base + "/openings", Map.of("warrant", warrant, "approvedBy", fitting(approvedBy)));
    }

    /** Sixteen long names do not fit a record, so the last give way to their number. */
    static String fitting(List<String> names) {
        String text = String.join(", ", names);
        for (int kept = names.size() - 1;
                Bytes.utf8(text).length() > TrailRecord.Opening.MAX_APPROVED_BY_BYTES;
                kept--) {
            text = String.join(", ", names.subList(0, kept)) + " and " + (names.size() - kept) + " more";
        }
        return text;
    }

    private String pathOf(Owner owner) {
        return base + "/owners/" + owner.bytes().toBase64Url();
    }
}
