package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cloakroom.core.encoding.Bytes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InfinispanStoreTest extends StoreContract {
    @TempDir
    static Path shared;

    private static InfinispanStore store;

    @BeforeAll
    static void open() {
        store = InfinispanStore.open(shared);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    @Override
    Store store() {
        return store;
    }

    @Test
    void keepsValuesRemovalsAndVersionsOverARestart(@TempDir Path folder) {
        long removedAt;
        try (InfinispanStore first = InfinispanStore.open(folder)) {
            put(first, "kept", ONE);
            put(first, "kept", TWO);
            put(first, "removed", ONE);
            removedAt = version(first, "removed");
            first.remove("removed");
        }
        try (InfinispanStore second = InfinispanStore.open(folder)) {
            assertThat(keys(second, "")).containsExactly("kept");
            assertThat(second.get("kept").map(Store.Entry::value)).contains(TWO);
            put(second, "removed", TWO);
            assertThat(version(second, "removed")).isGreaterThan(removedAt);
        }
    }

    @Test
    void refusesAFolderThatIsInUseOrAFile(@TempDir Path folder) throws Exception {
        assertThatThrownBy(() -> InfinispanStore.open(shared)).hasMessageContaining("is in use");
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> InfinispanStore.open(file)).hasMessageContaining("cannot be used");
    }

    @Test
    void takesKeysAndValuesUpToTheLimits() {
        String longest = "k".repeat(InfinispanStore.MAX_KEY_LENGTH);
        Bytes largest = Bytes.of(new byte[InfinispanStore.MAX_VALUE_LENGTH]);
        Bytes tooLarge = Bytes.of(new byte[InfinispanStore.MAX_VALUE_LENGTH + 1]);
        put(store, longest, largest);

        assertThat(store.get(longest).map(Store.Entry::value)).contains(largest);
        assertThatThrownBy(() -> store.get(longest + "k")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> store.get("line\n")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> put(store, "k", tooLarge)).isInstanceOf(IllegalArgumentException.class);
    }
}
