package org.cloakroom.card.applet;

import static org.cloakroom.card.testing.TestScheme.FEBRUARY;
import static org.cloakroom.card.testing.TestScheme.JANUARY;

import java.util.List;
import java.util.NoSuchElementException;
import javacard.framework.SystemException;
import javax.smartcardio.CardException;
import org.cloakroom.card.exchange.CardLink;
import org.cloakroom.card.exchange.Desk;
import org.cloakroom.card.exchange.DeskFailure;
import org.cloakroom.card.exchange.Exchange;
import org.cloakroom.card.simulator.SimulatedCard;
import org.cloakroom.card.simulator.SimulatedIssuer;
import org.cloakroom.core.card.AttributeKey;
import org.cloakroom.core.card.Bulletin;
import org.cloakroom.core.card.CardAuthority;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.Limits;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.fuzz.Target;

/** The applet's install parameters. Damaged ones are refused, or make a card that no desk issues. */
public final class InstallTarget {
    /** Java Card's limit on install data, less the AID and three lengths. */
    private static final int MAX_LENGTH = 127 - Exchange.AID.length() - 3;

    private final CardAuthority authority = new CardAuthority(Limits.zeros(CardAuthority.SEED_LENGTH));
    private final List<AttributeKey> keys = List.of(authority.key("staff", JANUARY, FEBRUARY));
    private final Bulletin bulletin =
            Bulletin.verify(authority.bulletin(JANUARY, FEBRUARY, keys, List.of()), authority.verificationKey());
    private final Bytes honest = authority.installParameters(new SeededRandomness("blank"));

    private InstallTarget() {}

    public static Target create() {
        InstallTarget target = new InstallTarget();
        return Target.of("Applet.install", target::install, target.honest);
    }

    private void install(Bytes parameters) throws CardException {
        MalformedException.unless(parameters.length() <= MAX_LENGTH, "no card passes on so much");
        boolean fits = parameters.length() == honest.length() && parameters.toArray()[0] == Transcript.VERSION;
        CardLink card;
        try {
            card = AppletTargets.checked(new SimulatedCard(parameters));
        } catch (SystemException refused) {
            // The simulator makes this of whatever the applet throws, so only the input tells a refusal from a crash.
            if (fits) {
                throw new AssertionError("It fails on parameters of the right length and version.", refused);
            }
            return;
        }
        if (!fits) {
            throw new AssertionError("It installs with parameters of another length or version.");
        }
        if (isIssued(card) != parameters.equals(honest)) {
            throw new AssertionError("A desk must issue the honest card, and no other.");
        }
    }

    private boolean isIssued(CardLink card) throws CardException {
        try {
            new Desk(card, new SimulatedIssuer(authority, keys, () -> bulletin))
                    .issue(false, new SeededRandomness("desk"), code -> {});
            return true;
        } catch (DeskFailure | NoSuchElementException notRecognised) {
            return false;
        }
    }
}
