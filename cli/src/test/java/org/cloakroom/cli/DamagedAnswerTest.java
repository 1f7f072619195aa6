package org.cloakroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that answers nonsense gets a sentence, and no stack trace or say over the terminal. */
class DamagedAnswerTest {
    private final CannedServer server = new CannedServer();
    private final AdminTargets admin = new AdminTargets(server);

    DamagedAnswerTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theHonestAnswersTakeEachCommandToItsEnd() {
        assertThat(admin.run("realm doctor")).contains("keeps records for 90 days", "staff is absent", "Errors: 1.");
        assertThat(admin.run("realm committee list")).contains("Cases opened: 1");
        assertThat(admin.run("realm committee withdraw Board")).contains("It is withdrawn");
        assertThat(admin.openCase())
                .contains("Declined by  C", "The user is ada (id 1).")
                .doesNotContain("deleted");
        assertThat(admin.run("realm cards")).contains("gate key=k");
        assertThat(admin.run("card blank")).matches("\\p{XDigit}{96}\\R");
    }

    @Test
    void aTokenThatFitsNoHeaderIsRefusedAndNotShown() {
        damage(AdminTargets.TOKEN, "\"token\"", "\"secret\\n\"");

        assertThat(admin.run("card blank"))
                .contains("did not answer with a token")
                .doesNotContain("secret");
    }

    @Test
    void aTokenMayClaimToLastForEver() {
        damage(AdminTargets.TOKEN, "600", String.valueOf(Long.MAX_VALUE));

        assertThat(admin.run("card blank")).matches("\\p{XDigit}{96}\\R");
    }

    @Test
    void aStatusCannotSteerTheTerminal() {
        damage(AdminTargets.STATUS, "\"staff\"", "\"\\u001b[2J\"");

        assertThat(admin.run("realm doctor")).contains("?[2J");
    }

    @Test
    void theDoctorNamesAnAddressThatIsNoUrl() {
        damage(AdminTargets.STATUS, "/wallet/", "/wal let/");
        damage(AdminTargets.STATUS, "\"log\":\"" + server.url(), "\"log\":\"no log");

        assertThat(admin.run("realm doctor")).contains("wal let/ does not answer", "no log/v1/log does not answer");
    }

    @Test
    void anIdThatFitsNoPathIsRefused() {
        damage(AdminTargets.ESCROW, "\"key\":\"", "\"key\":\"% ");

        assertThat(admin.run("realm committee withdraw Board")).contains("is no valid address");
    }

    @ParameterizedTest
    @ValueSource(strings = {"user", "username", "id", "exists"})
    void anOpeningThatLacksPartOfItsUserNamesNobody(String member) {
        damage(AdminTargets.OPENINGS, '"' + member + '"', "\"other\"");

        assertThat(admin.openCase()).contains("does not name the user").doesNotContain("The user is", "deleted");
    }

    @Test
    void aDeskNamesATimeZoneThatItDoesNotKnow() {
        damage(AdminTargets.LOADS, "Berlin", "Atlantis");

        assertThatThrownBy(() -> admin.desk().certify(Bytes.EMPTY, Bytes.EMPTY))
                .isInstanceOf(CommandFailure.class)
                .hasMessageContaining("Europe/Atlantis");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "1", ""})
    void aSummaryThatIsNoObjectIsMalformed(String summary) {
        server.put("/realms/test/cloakroom/escrow", summary);

        assertThatThrownBy(() -> Published.summary(server.url() + "/realms/test"))
                .isInstanceOf(MalformedException.class);
    }

    private void damage(String path, String part, String replacement) {
        server.put(path, new String(server.answerAt(path).toArray(), UTF_8).replace(part, replacement));
    }
}
