package org.cloakroom.core.passwords;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestPasswords;
import org.junit.jupiter.api.Test;

class IdListTest {
    private final List<Bytes> ids = TestPasswords.randomIds(IdList.MAX + 1, new SeededRandomness("ids"));

    @Test
    void holdsOneIdToTheLimit() {
        for (int size : List.of(1, IdList.MAX)) {
            List<Bytes> some = ids.subList(0, size);
            assertThat(TestPasswords.listOf(some).encode()).isEqualTo(TestPasswords.encodeList(some));
        }
        assertThatThrownBy(() -> TestPasswords.listOf(List.of())).hasMessageContaining("1 to 8192");
        assertThatThrownBy(() -> TestPasswords.listOf(ids)).hasMessageContaining("1 to 8192");
        assertThatThrownBy(() -> IdList.read(new Decoder(Bytes.u32(-1)))).hasMessageContaining("1 to 8192");
    }

    @Test
    void refusesADuplicate() {
        assertThatThrownBy(() -> TestPasswords.listOf(List.of(ids.get(0), ids.get(1), ids.get(0))))
                .hasMessageContaining("twice");
    }

    @Test
    void comesBackFromStorageUnlessItsPointsAreDamaged() {
        IdList list = TestPasswords.listOf(ids.subList(0, 3));
        Bytes stored = list.toStored();

        assertThat(IdList.fromStored(stored).digest()).isEqualTo(list.digest());
        assertThat(IdList.fromStored(stored).points()).isEqualTo(list.points());
        for (Bytes damaged : List.of(
                Tampering.flipBit(stored, 1),
                Tampering.flipBit(stored, 8 * stored.length() - 1),
                Tampering.resize(stored, stored.length() - 1),
                Tampering.resize(stored, stored.length() + 1))) {
            assertThatThrownBy(() -> IdList.fromStored(damaged)).isInstanceOf(MalformedException.class);
        }
    }
}
