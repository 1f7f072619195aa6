package org.cloakroom.keycloak.storage;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.cloakroom.core.encoding.Encoder;
import org.keycloak.storage.jpa.entity.FederatedUserCredentialEntity;

/**
 * How one type of record is written into its row.
 *
 * @param form a Java record, whose components are the stored JSON
 * @param summary a few words that a query can read without loading the record. An import needs them to differ among one
 *     owner's records.
 */
public record RecordType<T>(String name, Class<T> form, Function<T, Optional<String>> summary) {
    private static final ObjectMapper JSON = JsonMapper.builder()
            // Some databases cannot store every character that a user may type.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            // With a default in place of what is lost, a revoked credential would count as good.
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .withConfigOverride(List.class, RecordType::refuseNulls)
            .withConfigOverride(Map.class, RecordType::refuseNulls)
            .build();

    private record Header(int version) {}

    T read(FederatedUserCredentialEntity row) {
        if (parse(row.getCredentialData(), Header.class).version() != Encoder.VERSION) {
            throw new IllegalStateException("a record of the type " + name + " has an unknown version");
        }
        return parse(row.getSecretData(), form);
    }

    void write(T content, FederatedUserCredentialEntity row) {
        try {
            row.setCredentialData(JSON.writeValueAsString(new Header(Encoder.VERSION)));
            row.setSecretData(JSON.writeValueAsString(content));
            row.setUserLabel(summary.apply(content).orElse(null));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(form + " cannot be written as JSON", e);
        }
    }

    private <V> V parse(String stored, Class<V> type) {
        try {
            return Optional.ofNullable(JSON.readValue(stored, type)).orElseThrow(this::damaged);
        } catch (JsonProcessingException e) {
            // The cause may quote the record.
            throw damaged();
        }
    }

    private IllegalStateException damaged() {
        return new IllegalStateException("a record of the type " + name + " is damaged");
    }

    private static void refuseNulls(MutableConfigOverride container) {
        container.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL));
    }
}
