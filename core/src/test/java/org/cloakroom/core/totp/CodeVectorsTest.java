package org.cloakroom.core.totp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCircuits;
import org.cloakroom.core.testing.TestCodes;
import org.junit.jupiter.api.Test;

/** Checks the vectors that the TypeScript tests write, when they run with VECTORS_WRITE=1. */
class CodeVectorsTest {
    private static final Bytes CONTEXT = Bytes.utf8("context");
    private static final long TIME = 1_111_111_109;

    private final JsonNode vectors;

    CodeVectorsTest() throws IOException {
        vectors = new ObjectMapper()
                .readTree(Path.of(System.getProperty("cloakroom.root"), "vectors", "totp.json")
                        .toFile());
    }

    @Test
    void buildsTheSameCircuits() {
        assertThat(IntStream.rangeClosed(1, 7)
                        .mapToObj(id ->
                                String.valueOf(new Suite(id).plan().circuit().andCount())))
                .isEqualTo(texts("andGates"));
        assertThat(Stream.of(new Suite(1), Suite.LARGEST).map(suite -> {
                    Circuit circuit = suite.plan().circuit();
                    Encoder operands = new Encoder();
                    TestCircuits.evaluate(
                            circuit, new SeededRandomness("input").bytes(circuit.inputCount() / 8), operands);
                    return operands.finish().sha256().toBase64Url();
                }))
                .isEqualTo(texts("andOrder"));
    }

    @Test
    void sendsTheSameBytes() {
        Preparation preparation = new Preparation(new Suite(1), CONTEXT, new SeededRandomness("log"));
        List<String> messages = new ArrayList<>();
        BiFunction<Integer, Bytes, Bytes> exchange = (step, message) -> {
            Bytes answer = preparation.next(step, message);
            Stream.of(message, answer)
                    .forEach(sent -> messages.add(sent.sha256().toBase64Url()));
            return answer;
        };
        TestCodes.prepare(preparation.suite(), CONTEXT, exchange, new SeededRandomness("vault"));
        assertThat(messages).isEqualTo(texts("messages"));

        Map<Bytes, CodeShare> shares = new HashMap<>();
        vectors.get("entries")
                .forEach(entry -> shares.put(bytes(entry, "id"), CodeShare.read(new Decoder(bytes(entry, "log")))));
        G1 archiveKey = G1.GENERATOR.times(Scalar.decode(bytes(vectors, "archiveSecret")));
        Bytes answer = CodeLogin.read(new Decoder(bytes(vectors, "login")))
                .verify(preparation.result().orElseThrow(), TIME, archiveKey, CONTEXT, Randomness.secure())
                .orElseThrow()
                .answer(id -> Optional.of(shares.get(id)), new SeededRandomness("answer"));
        assertThat(answer.sha256()).isEqualTo(bytes(vectors, "answer"));
    }

    @Test
    void splitsAndShiftsAlike() {
        TestCodes.Entry entry =
                TestCodes.Entry.of(Bytes.utf8("12345678901234567890"), 0, 30, new SeededRandomness("entries"));
        byte[] seed = new byte[CodeShare.SHIFT_LENGTH];
        Arrays.fill(seed, (byte) 1);

        assertThat(entry.own()).isEqualTo(bytes(vectors.get("entries").get(0), "own"));
        assertThat(entry.shifted(Bytes.of(seed)).log()).isEqualTo(bytes(vectors, "shifted"));
        assertThat(entry.expected().apply(TIME)).isEqualTo(vectors.get("code").intValue());
    }

    private List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        vectors.get(name).forEach(node -> texts.add(node.asText()));
        return texts;
    }

    private static Bytes bytes(JsonNode node, String name) {
        return Bytes.fromBase64Url(node.get(name).textValue());
    }
}
