package org.cloakroom.keycloak.realm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.groups.G1;
import org.junit.jupiter.api.Test;
import org.keycloak.component.ComponentModel;

class AuditSettingsTest {
    @Test
    void anAuditedRealmKeepsTagsPastTheEscrowRetention() {
        assertThat(tagRetention(true, "")).isEmpty();
        assertThat(tagRetention(true, "500")).contains(Duration.ofSeconds(500));
    }

    @Test
    void aShortAuditRetentionCostsNoEscrowCase() {
        assertThat(tagRetention(true, "1")).contains(Duration.ofSeconds(100));
    }

    @Test
    void afterAuditIsTurnedOffTagsStayOnlyIfTheRetentionSaysSo() {
        assertThat(tagRetention(false, "")).contains(Duration.ofSeconds(100));
        assertThat(tagRetention(false, "500")).contains(Duration.ofSeconds(500));
    }

    private static Optional<Duration> tagRetention(boolean audited, String auditRetention) {
        ComponentModel model = new ComponentModel();
        Map.of("escrowRetention", "100", "auditRetention", auditRetention).forEach(model::put);
        if (audited) {
            model.put("auditLog", "https://log.example");
            model.put("auditLogKey", G1.GENERATOR.encode().toBase64Url());
        }
        return AuditSettings.tagRetentionIn(new Settings(model));
    }
}
