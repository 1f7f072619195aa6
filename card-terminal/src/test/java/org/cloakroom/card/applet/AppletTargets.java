package org.cloakroom.card.applet;

import static org.cloakroom.card.testing.TestScheme.JANUARY;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.smartcardio.CardException;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;
import org.cloakroom.card.Tap;
import org.cloakroom.card.exchange.CardLink;
import org.cloakroom.card.exchange.Desk;
import org.cloakroom.card.exchange.DeskFailure;
import org.cloakroom.card.exchange.Exchange;
import org.cloakroom.card.exchange.Instruction;
import org.cloakroom.card.exchange.Question;
import org.cloakroom.card.testing.TestScheme;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.testing.fuzz.Target;

/** The applet on the simulator. A terminal or a desk is honest up to one command, and sends the input in its place. */
public final class AppletTargets {
    private static final int SUCCESS = 0x9000;
    /** What Java Card makes of an exception that the applet did not mean to throw. */
    private static final int UNCAUGHT = 0x6f00;

    private static final List<Instruction> OF_A_DESK = List.of(Instruction.OPEN, Instruction.STORE, Instruction.COMMIT);
    /** Enough for the proof to take two answers. */
    private static final String[] HELD = {"staff", "night", "senior"};

    private static final int POINT_LENGTH = 97;
    private static final int ID_LENGTH = 8;

    private final TestScheme scheme;
    private final CardLink card;
    private final Question question;
    private final Desk.Issuer issuer;

    public AppletTargets(TestScheme scheme) {
        this.scheme = scheme;
        card = checked(scheme.card(HELD));
        question = scheme.question(JANUARY, HELD);
        issuer = scheme.issuer(scheme.keys(JANUARY, HELD));
    }

    public List<Target> all() throws CardException, DeskFailure {
        Map<Integer, CommandAPDU> honest = new HashMap<>();
        CardLink recording = command -> {
            honest.putIfAbsent(command.getINS(), command);
            return card.transmit(command);
        };
        question.putTo(recording, scheme.randomness);
        new Desk(recording, issuer).topUp();

        List<Target> targets = new ArrayList<>();
        for (Instruction turn : Instruction.values()) {
            targets.add(Target.of("Applet." + turn, input -> replace(turn, input), plain(honest.get(turn.code()))));
        }
        Bytes challenge = Bytes.of(honest.get(Instruction.AUTHENTICATE.code()).getData());
        targets.add(Target.of(
                "Applet.challenge", this::askSigned, challenge.slice(0, POINT_LENGTH + 1 + HELD.length * ID_LENGTH)));
        return targets;
    }

    private void replace(Instruction turn, Bytes input) throws CardException {
        Decoder in = new Decoder(input);
        CommandAPDU damaged =
                new CommandAPDU(in.u8(), in.u8(), in.u8(), in.u8(), in.rest().toArray());
        CardLink link = command -> card.transmit(command.getINS() == turn.code() ? damaged : command);
        if (!OF_A_DESK.contains(turn)) {
            question.putTo(link, scheme.randomness);
            return;
        }
        try {
            new Desk(link, issuer).topUp();
        } catch (DeskFailure refused) {
            // The card must have kept what it held.
        }
        if (question.putTo(card, scheme.randomness) != Tap.ADMITTED) {
            throw new AssertionError("The card has lost its certificates.");
        }
    }

    /** A certified terminal signs the damaged challenge, so that the card reads all of it. */
    private void askSigned(Bytes challenge) throws CardException, GeneralSecurityException {
        Bytes nonce = Exchange.begin(card).orElseThrow().nonce();
        card.transmit(Instruction.CERTIFICATE.with(question.certificate().encode()));
        Signature ecdsa = Signature.getInstance("SHA256withECDSA");
        ecdsa.initSign(scheme.terminal.getPrivate());
        ecdsa.update(
                Encoder.versioned().u8(2).fixed(nonce).fixed(challenge).finish().toArray());
        card.transmit(Instruction.AUTHENTICATE.with(
                new Encoder().fixed(challenge).fixed(Bytes.of(ecdsa.sign())).finish()));
        card.transmit(Instruction.PROVE.with(Bytes.EMPTY));
    }

    /** Without its lengths, which a reader would not pass on if they were wrong. */
    private static Bytes plain(CommandAPDU command) {
        return new Encoder()
                .fixed(Bytes.of(command.getBytes()).slice(0, 4))
                .fixed(Bytes.of(command.getData()))
                .finish();
    }

    static CardLink checked(CardLink card) {
        return command -> {
            ResponseAPDU answer = card.transmit(command);
            if (answer.getSW() == UNCAUGHT) {
                throw new AssertionError("The applet throws instead of refusing.");
            }
            if (answer.getSW() != SUCCESS && answer.getNr() > 0) {
                throw new AssertionError("A refusal carries data.");
            }
            return answer;
        };
    }
}
