package org.cloakroom.keycloak.pbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DevicePasswordTest {
    @ParameterizedTest
    @ValueSource(strings = {"null", "{}", "{\"uid\":\"AAAA\"}", "{\"uid\":\"AAAA\",\"keyId\":null}"})
    void anImportedCredentialThatLacksAMemberIsNamedAsDamaged(String data) {
        assertThatThrownBy(() -> DevicePasswordTargets.readStored(data))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("is damaged");
    }
}
