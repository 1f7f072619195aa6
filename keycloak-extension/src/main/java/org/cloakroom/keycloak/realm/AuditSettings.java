package org.cloakroom.keycloak.realm;

import static org.keycloak.provider.ProviderConfigProperty.STRING_TYPE;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.signon.Origin;
import org.keycloak.provider.ProviderConfigProperty;

/**
 * The key provider's settings for audited sign-on. None of them changes the key.
 *
 * @param auditors a committee's key, or its name until the settings are saved
 */
public record AuditSettings(Origin log, G1 logKey, Optional<String> auditors) {
    private static final long MAX_SECONDS = Duration.ofDays(36_600).toSeconds();

    static final ProviderConfigProperty LOG = new ProviderConfigProperty(
            "auditLog",
            "Audit log",
            "Leave empty, and sign-ons leave no record. Otherwise the address of the log that must record every private"
                    + " sign-on, as in https://log.example. After a change to the log, its key or the auditors, every"
                    + " wallet renews once.",
            STRING_TYPE,
            null);
    static final ProviderConfigProperty LOG_KEY = new ProviderConfigProperty(
            "auditLogKey",
            "Audit log's key",
            "The member \"key\" of what the log answers at /v1/log. \"cloakroom realm audit\" fills it in.",
            STRING_TYPE,
            null);
    static final ProviderConfigProperty AUDITORS = new ProviderConfigProperty(
            "auditors",
            "Auditors' committee",
            "The name or key of a committee that was approved as auditors. Enough of its members together can read where a"
                    + " user signed on. Leave empty, and only the user ever can.",
            STRING_TYPE,
            null);
    static final ProviderConfigProperty RETENTION = new ProviderConfigProperty(
            "auditRetention",
            "Audit retention in seconds",
            "How long the realm can say whose a record is, also for a deleted user. Make it as long as the log keeps"
                    + " records. If empty, an audited realm forgets nobody.",
            STRING_TYPE,
            null);

    /** Empty unless the realm is audited. */
    static Optional<AuditSettings> in(Settings settings) {
        Optional<String> log = text(settings, LOG);
        Optional<String> key = text(settings, LOG_KEY);
        Optional<String> auditors = text(settings, AUDITORS);
        if (log.isEmpty()) {
            MalformedException.unless(
                    key.isEmpty() && auditors.isEmpty(),
                    "auditLogKey and auditors need an auditLog; to stop auditing, clear all three");
            return Optional.empty();
        }
        return Optional.of(new AuditSettings(origin(log.get()), key(key.orElse("")), auditors));
    }

    static Optional<Duration> tagRetentionIn(Settings settings) {
        Duration forCases = EscrowSettings.in(settings).retention();
        return retentionIn(settings)
                .map(forRecords -> Collections.max(List.of(forCases, forRecords)))
                .or(() -> in(settings).isPresent() ? Optional.empty() : Optional.of(forCases));
    }

    static Optional<Duration> retentionIn(Settings settings) {
        return text(settings, RETENTION).map(present -> {
            long seconds = settings.number(RETENTION.getName(), 0);
            MalformedException.unless(
                    seconds >= 1 && seconds <= MAX_SECONDS, "auditRetention is empty, or from 1 second to 100 years");
            return Duration.ofSeconds(seconds);
        });
    }

    private static Optional<String> text(Settings settings, ProviderConfigProperty property) {
        return Optional.of(settings.model().get(property.getName(), "").strip()).filter(value -> !value.isEmpty());
    }

    private static Origin origin(String value) {
        try {
            URI url = new URI(value);
            Origin origin = Origin.of(url);
            MalformedException.unless(
                    url.getRawUserInfo() == null
                            && url.getRawQuery() == null
                            && url.getRawFragment() == null
                            && Objects.requireNonNullElse(url.getRawPath(), "").matches("/?"),
                    "nothing may follow the host and the port, as in https://log.example");
            return origin;
        } catch (URISyntaxException e) {
            throw new MalformedException("auditLog is not a URL");
        } catch (MalformedException e) {
            throw new MalformedException("in auditLog, " + e.getMessage());
        }
    }

    private static G1 key(String value) {
        try {
            return G1.decode(Bytes.fromBase64Url(value));
        } catch (MalformedException e) {
            throw new MalformedException(
                    "auditLogKey must be the log's key: the 64 characters that it gives at /v1/log");
        }
    }
}
