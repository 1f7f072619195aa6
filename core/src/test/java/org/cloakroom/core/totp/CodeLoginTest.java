package org.cloakroom.core.totp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestCodes.Entry;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.testing.TestPasswords;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log uses a preparation once. These tests share one, because it takes a second. */
class CodeLoginTest {
    private static final Bytes CONTEXT = Bytes.utf8("context");
    private static final long NOW = 1_800_000_010;
    private static final Randomness RANDOMNESS = new SeededRandomness("codes");
    private static final List<Entry> ENTRIES = List.of(
            Entry.random(RANDOMNESS),
            Entry.of(RANDOMNESS.bytes(10), 0, 60, RANDOMNESS),
            Entry.of(RANDOMNESS.bytes(32), 1, 31, RANDOMNESS));
    private static final List<Bytes> IDS = ENTRIES.stream().map(Entry::id).toList();

    private static TestEvaluator evaluator;
    private static Prepared prepared;

    private final TestPasswords vault = new TestPasswords(RANDOMNESS);

    @BeforeAll
    static void prepare() {
        // PIT runs this before every test, and would take its seconds for a mutant's endless loop.
        if (prepared != null) {
            return;
        }
        Preparation preparation = new Preparation(new Suite(3), CONTEXT, RANDOMNESS);
        evaluator = TestCodes.prepare(preparation.suite(), CONTEXT, preparation::next, RANDOMNESS);
        prepared = Prepared.decode(preparation.result().orElseThrow().encode());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void givesTheCodeWithARecordThatNamesItsEntry(int index) {
        TestCodes.Login login = login(index, ENTRIES.get(index).own(), NOW);
        CodeLogin.Proven proven = verify(login.request()).orElseThrow();

        assertThat(login.finish(answer(proven)))
                .isEqualTo(ENTRIES.get(index).expected().apply(NOW));
        assertThat(vault.openRecord(proven.record())).isEqualTo(TestPasswords.pointOf(IDS.get(index)));
    }

    @Test
    void refusesATimeThatIsNotTheLogs() {
        assertThat(verify(login(0, ENTRIES.get(0).own(), NOW + 30).request())).isPresent();
        assertThat(verify(login(0, ENTRIES.get(0).own(), NOW + 31).request())).isEmpty();
        assertThat(verify(login(0, ENTRIES.get(0).own(), NOW - 31).request())).isEmpty();
    }

    @Test
    void refusesARecordUnderAnotherArchiveKey() {
        TestCodes.Login login = new TestCodes.Login(
                evaluator, new TestPasswords(RANDOMNESS), IDS, 0, ENTRIES.get(0).own(), NOW, CONTEXT);

        assertThat(verify(login.request())).isEmpty();
    }

    @Test
    void refusesARecordOfABlindedId() {
        TestCodes.Login login = login(0, ENTRIES.get(0).own(), NOW);
        login.record.encrypting(TestPasswords.pointOf(IDS.get(0)).times(Scalar.of(2)));

        assertThat(verify(login.request())).isEmpty();
    }

    @Test
    void bindsTheTimeAndTheMaskedShareToTheProof() {
        Bytes request = login(0, ENTRIES.get(0).own(), NOW).request();

        assertThat(verify(flip(request, 7))).isEmpty();
        assertThat(verify(flip(request, request.length() - 1))).isEmpty();
    }

    @Test
    void refusesAShareThatFitsAnotherSuite() {
        Prepared other = new Prepared(new Suite(1), Bytes.EMPTY);
        CodeLogin login =
                CodeLogin.read(new Decoder(login(0, ENTRIES.get(0).own(), NOW).request()));

        assertThat(login.verify(other, NOW, vault.archiveKey, CONTEXT, RANDOMNESS))
                .isEmpty();
    }

    @Test
    void givesAThiefNothingForOneEntryUnderAnothersRecord() {
        TestCodes.Login login = login(0, ENTRIES.get(1).own(), NOW);
        Bytes answer = answer(verify(login.request()).orElseThrow());

        assertThatThrownBy(() -> login.finish(answer)).hasMessageContaining("gave nothing");
        assertThatThrownBy(() -> login.finish(answer, 1)).hasMessageContaining("tampered");
    }

    @Test
    void givesAThiefNothingForAShorterPeriod() {
        TestCodes.Login login = login(2, flip(ENTRIES.get(2).own(), 12), NOW);
        Bytes answer = answer(verify(login.request()).orElseThrow());

        assertThatThrownBy(() -> login.finish(answer)).hasMessageContaining("gave nothing");
    }

    @Test
    void sealsEachAnswersRowsUnderANewKey() {
        CodeLogin.Proven proven =
                verify(login(0, ENTRIES.get(0).own(), NOW).request()).orElseThrow();
        Bytes first = answer(proven);
        Bytes second = answer(proven);

        assertThat(first.slice(first.length() - 32, first.length()))
                .isNotEqualTo(second.slice(first.length() - 32, first.length()));
    }

    private TestCodes.Login login(int index, Bytes share, long time) {
        return new TestCodes.Login(evaluator, vault, IDS, index, share, time, CONTEXT);
    }

    private Optional<CodeLogin.Proven> verify(Bytes request) {
        return CodeLogin.read(new Decoder(request)).verify(prepared, NOW, vault.archiveKey, CONTEXT, RANDOMNESS);
    }

    private static Bytes answer(CodeLogin.Proven proven) {
        return proven.answer(id -> Optional.of(ENTRIES.get(IDS.indexOf(id)).logShare()), RANDOMNESS);
    }

    private static Bytes flip(Bytes message, int index) {
        byte[] bytes = message.toArray();
        bytes[index] ^= 1;
        return Bytes.of(bytes);
    }
}
