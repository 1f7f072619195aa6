package org.cloakroom.cli.realm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Download;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;

/** What a log says about itself. The command line asks, so that Keycloak never calls an address that an admin types. */
public record AuditLog(String origin, String key, List<String> audited, Duration retention) {
    private static final int MAX_BYTES = 64 * 1024;

    public static AuditLog at(String origin) throws InterruptedException {
        CommandFailure noLog = new CommandFailure(origin + " is not a Cloakroom log: it has no key at /v1/log.");
        Bytes body = Download.of(origin + "/v1/log", MAX_BYTES).orElseThrow(() -> noLog);
        try {
            JsonNode json = new ObjectMapper().readTree(body.toArray());
            return new AuditLog(
                    origin,
                    G1.decode(Bytes.fromBase64Url(json.path("key").asText()))
                            .encode()
                            .toBase64Url(),
                    json.path("audits").valueStream().map(JsonNode::asText).toList(),
                    Duration.ofDays(json.path("retentionDays").asInt()));
        } catch (IOException | MalformedException e) {
            throw noLog;
        }
    }

    /** For the doctor. Empty unless the realm is audited. */
    static List<Finding> findings(Status status) throws InterruptedException {
        JsonNode audit = status.audit();
        if (audit.isMissingNode()) {
            return List.of();
        }
        AuditLog log;
        try {
            log = at(audit.path("log").asText());
        } catch (CommandFailure failure) {
            return List.of(Finding.error(
                    "Nobody can sign on privately without the audit log. " + failure.getMessage(),
                    "Start the log, check its name and certificate, and run this where your users' browsers are."));
        }
        List<Finding> findings = new ArrayList<>();
        if (!log.key().equals(audit.path("logKey").asText())) {
            findings.add(Finding.error(
                    "The log at " + log.origin() + " has the key " + log.key()
                            + ", which is not the realm's auditLogKey, so nobody can sign on privately.",
                    "Restore the log from its backup. If it is new on purpose, run \"cloakroom realm audit --log "
                            + log.origin() + "\"."));
        }
        if (!log.audited().contains(status.issuer())) {
            findings.add(log.doesNotAudit(status.issuer()));
        }
        if (audit.has("retention")
                && audit.path("retention").asLong() < log.retention().toSeconds()) {
            long days = log.retention().toDays();
            findings.add(Finding.warning(
                    "The log keeps records for " + days + " days, but the realm forgets sooner whose they are.",
                    "Run \"cloakroom realm enable --audit-retention " + days + "d\"."));
        }
        return findings;
    }

    Finding doesNotAudit(String issuer) {
        return Finding.error(
                "The log at " + origin + " does not audit " + issuer + ", so it would refuse every sign-on.",
                "Add it to the log's setting cloakroom.log.audit.issuers.");
    }
}
