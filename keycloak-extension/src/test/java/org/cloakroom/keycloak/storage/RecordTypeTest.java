package org.cloakroom.keycloak.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cloakroom.keycloak.holders.Holder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordTypeTest {
    private static final String HOLDER =
            "{\"user\":\"ada\",\"secret\":null,\"devices\":[],\"credentials\":[{\"handle\":\"h\","
                    + "\"device\":\"d\",\"list\":{\"key\":\"k\",\"expiry\":9},\"digest\":\"s\",\"revoked\":true}]}";

    @Test
    void aHolderNeedsNoSecretYet() {
        assertThat(RecordTargets.rewrite(Holder.class, HOLDER)).isEqualTo(HOLDER);
    }

    @Test
    void theFuzzTargetsFindTheFormsOfFieldsAndOfMethods() {
        assertThat(RecordTargets.forms().map(Class::getSimpleName)).contains("Holder", "Part");
    }

    /** With a default in its place, a revoked credential would count as good, or a full record as none. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ",\"revoked\":true|''",
                "true|null",
                "\"secret\":null,|''",
                "\\[]|null",
                "\\[]|[null]",
                "$|{}",
                ".+|null"
            })
    void whatIsMissingFromARecordIsNotMadeUp(String pattern, String damage) {
        assertThatThrownBy(() -> RecordTargets.rewrite(Holder.class, HOLDER.replaceFirst(pattern, damage)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("is damaged");
    }
}
