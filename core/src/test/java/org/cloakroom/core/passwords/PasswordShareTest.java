package org.cloakroom.core.passwords;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestPasswords;
import org.junit.jupiter.api.Test;

class PasswordShareTest {
    private final Randomness randomness = new SeededRandomness("password share");
    private final PasswordShare share = PasswordShare.generate(randomness);

    @Test
    void drawsFreshIdsWhoseValuesAnExportRepeats() {
        Map<Bytes, G1> drawn = draw(PasswordShare.MAX_DRAW);
        List<Bytes> ids = List.copyOf(drawn.keySet());

        assertThat(ids).hasSize(256).doesNotContainAnyElementsOf(draw(2).keySet());
        assertThat(export(PasswordShare.decode(share.encode()), ids)).containsExactlyElementsOf(drawn.values());
    }

    @Test
    void refusesADrawOfNoneOrTooMany() {
        for (int count : List.of(-1, 0, 257)) {
            assertThatThrownBy(() -> share.draw(count, randomness)).isInstanceOf(MalformedException.class);
        }
    }

    @Test
    void aShiftMultipliesTheKeyAndEveryValue() {
        Map<Bytes, G1> drawn = draw(3);
        Scalar delta = Scalar.random(randomness);
        PasswordShare shifted = share.shifted(delta);

        assertThat(shifted.publicKey()).isEqualTo(share.publicKey().times(delta));
        assertThat(export(shifted, List.copyOf(drawn.keySet())))
                .isEqualTo(drawn.values().stream().map(it -> it.times(delta)).toList());
    }

    @Test
    void aShareIsNeverZero() {
        assertThatThrownBy(() -> share.shifted(Scalar.ZERO)).isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> PasswordShare.decode(Scalar.ZERO.encode())).isInstanceOf(MalformedException.class);
    }

    private Map<Bytes, G1> draw(int count) {
        return TestPasswords.readDrawn(share.draw(count, randomness), count, share.publicKey());
    }

    private List<G1> export(PasswordShare from, List<Bytes> ids) {
        return TestPasswords.readEvaluated(from.evaluate(TestPasswords.listOf(ids), randomness), ids, from.publicKey());
    }
}
