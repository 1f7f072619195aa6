package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest {
    private static Path keyStore;

    private final Map<String, String> settings = new HashMap<>(Map.of("folder", "unused"));

    @BeforeAll
    static void makeKey(@TempDir Path folder) throws Exception {
        keyStore = TestCluster.newKeyStore(folder.resolve("cluster.p12"));
    }

    @Test
    void aNodeIsAloneUnlessToldOtherwise() {
        assertThat(config().cluster()).isEmpty();
    }

    @Test
    void halfTheSettingsOfAClusterAreNotTakenForANodeAlone() {
        settings.put("cluster.node", "2");

        assertThatThrownBy(this::config).hasMessageContaining("cloakroom.log.store.cluster.members");
    }

    @Test
    void listensOnLoopbackUnlessToldOtherwise() {
        addCluster();

        assertThat(network().seat()).isEqualTo(new Seat(2, 3));
        assertThat(network().listenAddress().getPort()).isEqualTo(7802);
        assertThat(network().listenAddress().getAddress().isLoopbackAddress()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "members            | a.test:1,b.test:1               | needs 3 to 9 members",
                "members            | a.test:1,b.test:1,A.test:1      | names a member twice",
                "members            | a.test:1,b.test,c.test:1        | has \"b.test\" where host:port belongs",
                "members            | a.test:1,b.test:70000,c.test:1  | where host:port belongs",
                "members            | a.test:1,tcp://b.test:1,c.test:1| where host:port belongs",
                "node               | 0                               | from 1 to 3",
                "node               | 4                               | from 1 to 3",
                "key-store          | missing.p12                     | NoSuchFileException: missing.p12",
                "key-store-password | wrong                           | password was incorrect"
            })
    void namesWhatIsWrong(String setting, String value, String message) {
        addCluster();
        settings.put("cluster." + setting, value);

        assertThatThrownBy(this::network).hasMessageContaining(message);
    }

    private void addCluster() {
        settings.put("cluster.members", "log_1:7801, log-2.test:7802,[::1]:7803");
        settings.put("cluster.node", "2");
        settings.put("cluster.key-store", keyStore.toString());
        settings.put("cluster.key-store-password", TestCluster.PASSWORD);
    }

    private Network network() {
        return Network.of(config().cluster().orElseThrow(), Timing.DEFAULT);
    }

    private StoreConfig config() {
        SmallRyeConfigBuilder builder = new SmallRyeConfigBuilder().withMapping(StoreConfig.class);
        Map<String, String> properties = new HashMap<>();
        settings.forEach((name, value) -> properties.put("cloakroom.log.store." + name, value));
        builder.withSources(new PropertiesConfigSource(properties, "test"));
        return builder.build().getConfigMapping(StoreConfig.class);
    }
}
