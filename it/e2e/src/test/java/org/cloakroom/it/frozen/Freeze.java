package org.cloakroom.it.frozen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Makes a release's samples, for {@code ./cloakroom freeze}. It is no part of the tests. */
@Isolated
@Order(0)
class Freeze {
    private static final List<Sample> MADE = new ArrayList<>();

    @TempDir
    Path folder;

    private interface Maker {
        void make(Scene scene) throws Exception;
    }

    @Test
    void signOn() throws Exception {
        make("sign-on", SignOnSample::make);
    }

    @Test
    void cards() throws Exception {
        make("cards", CardsSample::make);
    }

    @Test
    void devicePasswords() throws Exception {
        make("device-passwords", DevicePasswordsSample::make);
    }

    @Test
    void vaults() throws Exception {
        make("vaults", VaultsSample::make);
    }

    /** All at once, because an export takes a restart. */
    @AfterAll
    static void exportTheRealms(@TempDir Path exports) throws IOException {
        TestKeycloak.running().runStopped("export", "--dir=" + exports, "--users=realm_file");
        for (Sample sample : MADE) {
            String realm = sample.folder().getFileName().toString();
            sample.keep("realm.json", exports.resolve(realm + "-realm.json"));
            TestKeycloak.running().admin().delete("/" + realm);
        }
    }

    private void make(String part, Maker maker) throws Exception {
        String version = Objects.requireNonNull(System.getProperty("frozen.version"), "Run ./cloakroom freeze");
        Path release = Files.createDirectories(Sample.root().resolve(version));
        Sample sample = new Sample(Files.createDirectory(release.resolve(part)));
        try (Scene scene = Scene.toMake(sample, folder)) {
            maker.make(scene);
            sample.expect("madeAt", Instant.now().toString());
        }
        MADE.add(sample);
    }
}
