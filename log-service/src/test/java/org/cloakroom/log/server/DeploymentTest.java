package org.cloakroom.log.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.log.state.Limit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentTest {
    private static final String PUBLIC = "quarkus.http.host=0.0.0.0 issuer=https://id.example/realms/a ";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                PUBLIC + "public-url=https://log.example | plain HTTP to other machines",
                PUBLIC + "trusted-proxies=10.0.0.1       | Give --public-url",
                "public-url=http://log.example           | public-url is refused: it must be HTTPS",
                "public-url=https://log.example          | Give --issuer",
                "issuer=http://id.example/realms/a       | issuer is refused: it must be HTTPS",
                "issuer=http://127.0.0.1.example/a       | issuer is refused: it must be HTTPS",
                "issuer=id.example                       | must read like https://",
                "issuer=https://id.example/realms/a/     | no slash at its end",
                "issuer-keys=http://id.example/keys      | issuer-keys is refused",
                "audit.issuers=http://id.example/realms/a | audit.issuers is refused: it must be HTTPS",
                "audit.refresh-every=0s                  | at least a second",
                "trusted-proxies=proxy.example           | must be an IP address",
                "retention-days=29                       | at least 30 days",
                "objection-period=0s                     | at least a second",
                "default-policy=100                      | like 100/1h",
                "default-policy=0/1h                     | at least one login",
                "quota.devices=0                         | at least 1",
                "quota.preparation-memory=0              | at least 1",
                "quota.devices=33                        | at most 32 devices",
                "backup.folder=b                         | CLOAKROOM_LOG_BACKUP_PASSPHRASE",
                "backup.folder=b backup.kept=0           | must be positive"
            })
    void unfitSettingsAreRefusedByName(String settings, String cause) {
        assertThatThrownBy(() -> deployment(settings))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aPublicLogHasTlsOrAProxy() {
        Deployment withTls =
                deployment(PUBLIC + "public-url=https://log.example quarkus.http.insecure-requests=disabled");
        Deployment proxied = deployment(
                PUBLIC + "public-url=https://log.example trusted-proxies=10.0.0.0/8 default-policy=20/5m,300/1d");

        assertThat(withTls.issuerKeys()).hasToString("https://id.example/realms/a/protocol/openid-connect/certs");
        assertThat(proxied.rules().defaultPolicy()).containsExactly(new Limit(20, 300), new Limit(300, 86_400));
    }

    @Test
    void aPublicLogThatOnlyAuditsNeedsNoIssuerOfVaults() {
        Deployment auditing = deployment("quarkus.http.host=0.0.0.0 public-url=https://log.example"
                + " trusted-proxies=10.0.0.1 audit.issuers=https://id.example/realms/a,https://id.example/realms/b");

        assertThat(auditing.publicUrl()).hasToString("https://log.example");
    }

    private static Deployment deployment(String settings) {
        SmallRyeConfigBuilder builder = new SmallRyeConfigBuilder()
                .addDiscoveredConverters()
                .withMapping(Settings.class)
                .withDefaultValues(Map.of(
                        "quarkus.http.host",
                        "127.0.0.1",
                        "quarkus.http.port",
                        "8083",
                        "quarkus.http.ssl-port",
                        "8083"));
        for (String setting : settings.split(" +", -1)) {
            String[] parts = setting.split("=", 2);
            builder.withDefaultValue((setting.startsWith("quarkus.") ? "" : "cloakroom.log.") + parts[0], parts[1]);
        }
        SmallRyeConfig config = builder.build();
        return Deployment.of(config.getConfigMapping(Settings.class), config, Optional.empty());
    }
}
