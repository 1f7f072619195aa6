package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.cloakroom.card.AttributeTerminal;
import org.cloakroom.card.applet.CardApplet;
import org.cloakroom.card.testing.ReleasedCard;
import org.cloakroom.core.card.RevocationCode;
import org.cloakroom.it.cards.CardRealm;

/** Makes {@code cards/}: the applet, a card that works, one that is revoked, and a terminal that knows it. */
final class CardsSample {
    private CardsSample() {}

    static void make(Scene scene) throws Exception {
        Sample sample = scene.sample;
        CardRealm realm = new CardRealm(scene.realm);
        scene.remember("operator", realm.operator);
        Path applet = Path.of(CardApplet.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        sample.keep("applet.jar", applet);
        for (String name : List.of("kept", "lost")) {
            ReleasedCard card = ReleasedCard.blank(sample.file("applet.jar"), realm.installParameters());
            RevocationCode code =
                    CardRealm.issue(card, realm.issuer(realm.traveller().username(), false), false);
            card.save(sample.file(name + ".card"));
            sample.expect(name + "Code", code.text());
        }
        assertThat(realm.revoke(sample.text("lostCode")).statusCode()).isEqualTo(200);

        String key = AttributeTerminal.create(scene.folder.resolve("terminal")).publicKey();
        realm.configure("terminals", "gate-1 key=" + key + " attributes=first-class,staff");
        sample.expect("authority", realm.authority().fingerprint());
        FrozenCardsIT.sync(scene);
        scene.keep("terminal");
    }
}
