package org.cloakroom.cli.realm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.core.encoding.Bytes;
import org.junit.jupiter.api.Test;

class VaultClientTest {
    @Test
    void theExtensionsIdIsTheOneThatChromeDerivesFromItsManifest() throws IOException {
        Path manifest = Checkout.current().root().resolve("authenticator-js/src/extension/manifest.json");
        String key =
                new ObjectMapper().readTree(manifest.toFile()).required("key").asText();
        byte[] hash =
                Bytes.of(Base64.getDecoder().decode(key)).sha256().slice(0, 16).toArray();

        assertThat(HexFormat.of()
                        .formatHex(hash)
                        .chars()
                        .mapToObj(digit -> Character.toString('a' + HexFormat.fromHexDigit(digit)))
                        .collect(Collectors.joining()))
                .isEqualTo(VaultClient.EXTENSION_ID);
    }

    @Test
    void neitherIdCanWidenARedirectOrAQuery() {
        assertThatThrownBy(() -> new VaultClient("log", List.of("evil.example/*")))
                .hasMessageContaining("32 letters");
        assertThatThrownBy(() -> new VaultClient("log&search=true", List.of()))
                .hasMessageContaining("A client id takes");
    }
}
