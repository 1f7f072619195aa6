package org.cloakroom.log.server;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The settings of docs/log.md. The store has its own. */
@ConfigMapping(prefix = "cloakroom.log")
public interface Settings {
    String DEMO_ISSUER = "http://localhost:8080/realms/demo";

    Optional<String> issuer();

    Optional<String> issuerKeys();

    @WithDefault("cloakroom-vault")
    String clientId();

    /** Follows from the key in the extension's manifest. */
    @WithDefault("opgkajlmobfacdiooaoemddbcmckcipl")
    List<String> extensions();

    Optional<String> publicUrl();

    Optional<List<String>> trustedProxies();

    @WithDefault("127.0.0.0/8,::1")
    List<String> metricsClients();

    @WithDefault("3d")
    Duration objectionPeriod();

    @WithDefault("365")
    int retentionDays();

    /** Limits such as {@code 100/1h}. */
    Optional<List<String>> defaultPolicy();

    @WithDefault("1h")
    Duration sweepEvery();

    Quota quota();

    Backups backup();

    Audit audit();

    /** Empty for a log that is told to keep audit trails and nothing else. */
    default Optional<String> vaultIssuer() {
        return issuer().or(() -> audit().issuers().isPresent() ? Optional.empty() : Optional.of(DEMO_ISSUER));
    }

    default List<String> auditedIssuers() {
        return audit().issuers().orElse(List.of()).stream()
                .map(String::strip)
                .distinct()
                .toList();
    }

    interface Audit {
        Optional<List<String>> issuers();

        @WithDefault("30s")
        Duration refreshEvery();
    }

    interface Quota {
        @WithDefault("16")
        int devices();

        @WithDefault("24")
        int batchesPerDevice();

        @WithDefault("64M")
        MemorySize journal();

        @WithDefault("16M")
        MemorySize journalPerDevice();

        @WithDefault("5000")
        int recordsPerDay();

        @WithDefault("20000")
        int idsPerDay();

        @WithDefault("600")
        int workPerMinute();

        @WithDefault("60")
        int openRequestsPerMinute();

        OptionalInt concurrentProofs();

        @WithDefault("300")
        int signOnsPerCredential();

        @WithDefault("60")
        int preparationsPerMinute();

        Optional<MemorySize> preparationMemory();
    }

    interface Backups {
        Optional<Path> folder();

        @WithDefault("24h")
        Duration every();

        @WithDefault("14")
        int kept();
    }
}
