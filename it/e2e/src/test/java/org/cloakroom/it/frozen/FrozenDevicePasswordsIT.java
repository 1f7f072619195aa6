package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's device password, on today's login page. See frozen/README.md. */
@Isolated
class FrozenDevicePasswordsIT {
    static List<Sample> samples() throws IOException {
        return Sample.ofEveryRelease("device-passwords");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void itLogsInAndAWrongOneDoesNot(Sample sample, @TempDir Path folder) throws IOException {
        try (Scene scene = Scene.toOpen(sample, folder)) {
            PasswordRealm realm = new PasswordRealm(scene.realm, Scene.KEYCLOAK, scene.realm.admin());
            Account user = sample.account("user");
            PasswordPages pages =
                    new PasswordPages(scene.returning(user, "browser.json").browser(), realm);

            assertThat(pages.open("app").logIn(user.username(), "another").error())
                    .contains("Invalid username or password");
            pages.logIn(user.username(), sample.text("devicePassword")).awaitIn();
            assertThat(realm.labels(user)).isEqualTo(sample.texts("labels"));
        }
    }
}
