package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloakroom.card.AttributeTerminal;
import org.cloakroom.card.Tap;
import org.cloakroom.card.exchange.Desk;
import org.cloakroom.card.simulator.SimulatedChannel;
import org.cloakroom.card.testing.ReleasedCard;
import org.cloakroom.cli.card.KeycloakIssuer;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.PackagedCli;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's cards, with that release's applet, at today's desk and terminal. See frozen/README.md. */
@Isolated
class FrozenCardsIT {
    static List<Sample> samples() throws IOException {
        return Sample.ofEveryRelease("cards");
    }

    static void sync(Scene scene) {
        scene.cli()
                .run(
                        "card",
                        "sync",
                        "--dir=terminal",
                        "--issuer=" + scene.realm.issuer(),
                        "--authority=" + scene.sample.text("authority"))
                .succeeded();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aCardIsToppedUpAdmittedAndRevokedByItsCode(Sample sample, @TempDir Path folder) throws Exception {
        try (Scene scene = Scene.toOpen(sample, folder)) {
            ReleasedCard kept = ReleasedCard.load(sample.file("applet.jar"), sample.file("kept.card"));
            ReleasedCard lost = ReleasedCard.load(sample.file("applet.jar"), sample.file("lost.card"));

            topUp(scene, kept);
            assertThat(tapAfterSync(scene, kept)).isEqualTo(Tap.ADMITTED);
            assertThatThrownBy(() -> topUp(scene, lost)).hasMessageContaining("has been revoked");

            PackagedCli.Run revoked = PackagedCli.run(
                    folder,
                    scene.cli().environment(),
                    List.of("card", "revoke", "--issuer=" + scene.realm.issuer()),
                    sample.text("keptCode") + "\n");
            assertThat(revoked.status()).as(revoked.output()).isZero();
            assertThat(tapAfterSync(scene, kept)).isEqualTo(Tap.REVOKED);
        }
    }

    private static void topUp(Scene scene, ReleasedCard card) throws Exception {
        AdminClient operator = new EscrowRealm(scene.realm, scene.realm.admin()).as(scene.sample.account("operator"));
        String server = TestKeycloak.running().url();
        new Desk(card, new KeycloakIssuer(operator, server, "/" + scene.realm.name(), "", false)).topUp();
    }

    private static Tap tapAfterSync(Scene scene, ReleasedCard card) throws IOException {
        sync(scene);
        return AttributeTerminal.open(scene.folder.resolve("terminal"))
                .askFor(List.of("first-class"))
                .check(new SimulatedChannel(card));
    }
}
