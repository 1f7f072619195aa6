package org.cloakroom.log.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.log.refusal.Refusal;

/** Strict JSON: each field once, with its own type, and none unknown. A misspelt field must not change what a request means. */
public final class Json {
    private static final int MAX_NESTING = 8;
    private static final int MAX_TOKENS = 4096;

    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .addModule(new Jdk8Module())
            .addModule(new SimpleModule()
                    .addSerializer(Bytes.class, new ToBase64Url())
                    .addDeserializer(Bytes.class, new FromBase64Url<>(bytes -> bytes))
                    .addDeserializer(G1.class, new FromBase64Url<>(G1::decode))
                    .addDeserializer(Scalar.class, new FromBase64Url<>(Scalar::decode)))
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .withConfigOverride(List.class, list -> list.setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
            .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, null))
            .build();

    private Json() {}

    public static Bytes write(Object value) {
        try {
            return Bytes.of(MAPPER.writeValueAsBytes(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T read(Bytes body, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(body.toArray(), type))
                    .orElseThrow(() -> new MalformedException("the body is null"));
        } catch (UnrecognizedPropertyException unknown) {
            throw new MalformedException("the body has an unknown field");
        } catch (JsonMappingException unfit) {
            if (unfit.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            String problem = unfit.getCause() instanceof MalformedException cause
                    ? cause.getMessage()
                    : "a value is missing or of the wrong type";
            throw new MalformedException(problem + placeOf(unfit));
        } catch (IOException notJson) {
            throw new MalformedException("the body is not JSON, or has a field twice, or is nested too deeply");
        }
    }

    private static String placeOf(JsonMappingException unfit) {
        String path = unfit.getPath().stream()
                .map(step -> Objects.requireNonNullElse(step.getFieldName(), Integer.toString(step.getIndex())))
                .collect(Collectors.joining("."));
        return path.isEmpty() ? "" : ", at " + path;
    }

    private static final class ToBase64Url extends JsonSerializer<Bytes> {
        @Override
        public void serialize(Bytes value, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(value.toBase64Url());
        }
    }

    private static final class FromBase64Url<T> extends JsonDeserializer<T> {
        private final Function<Bytes, T> decode;

        FromBase64Url(Function<Bytes, T> decode) {
            this.decode = decode;
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            MalformedException.unless(in.hasToken(JsonToken.VALUE_STRING), "bytes must be a string");
            return decode.apply(Bytes.fromBase64Url(in.getText()));
        }
    }
}
