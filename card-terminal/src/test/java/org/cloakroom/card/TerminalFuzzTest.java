package org.cloakroom.card;

import static org.cloakroom.card.testing.TestScheme.JANUARY;
import static org.cloakroom.card.testing.TestScheme.MARCH;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.smartcardio.ResponseAPDU;
import org.cloakroom.card.applet.AppletTargets;
import org.cloakroom.card.applet.InstallTarget;
import org.cloakroom.card.exchange.CardLink;
import org.cloakroom.card.exchange.Question;
import org.cloakroom.card.testing.TestScheme;
import org.cloakroom.core.card.AttributeKey;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;

class TerminalFuzzTest extends FuzzSuite {
    private final TestScheme scheme = new TestScheme();

    TerminalFuzzTest() {
        super(Tap.class);
    }

    @Override
    protected List<?> samples() throws IOException {
        return List.of(Json.write(Map.of("name", "gate")));
    }

    @Override
    protected List<Target> written() throws Exception {
        List<Target> targets = new ArrayList<>(List.of(synced(), key(), answers(), InstallTarget.create()));
        targets.addAll(new AppletTargets(scheme).all());
        return targets;
    }

    private Target synced() throws IOException {
        List<AttributeKey> keys = scheme.keys(JANUARY, "staff");
        VerificationKey terminal = VerificationKey.of(scheme.terminal.getPublic());
        Bytes file = Json.write(Map.of(
                "authority", scheme.authority.verificationKey().encoded().toBase64Url(),
                "bulletin",
                        scheme.authority
                                .bulletin(JANUARY, MARCH, keys, List.of())
                                .toBase64Url(),
                "terminal",
                        Map.of(
                                "name",
                                "gate",
                                "certificates",
                                List.of(scheme.certificate(keys).encode().toBase64Url()))));
        return Target.of(
                        "Synced",
                        Target.viaFile(path -> Synced.read(path, terminal).status(JANUARY)),
                        file)
                .refusingWith(IOException.class);
    }

    private static Target key() throws IOException {
        Path folder = Files.createTempDirectory("fuzz");
        Path file = folder.resolve("key.json");
        TerminalKey.createIn(folder);
        List.of(folder, folder.resolve("lock"), file)
                .forEach(path -> path.toFile().deleteOnExit());
        Target.Reader<Bytes> reader = input -> {
            Files.write(file, input.toArray());
            TerminalKey.readFrom(folder);
        };
        return Target.of("TerminalKey", reader, Bytes.of(Files.readAllBytes(file)))
                .refusingWith(IOException.class);
    }

    /** A card that plays back, and damages, what a real one answered in an earlier tap. */
    private Target answers() {
        Question question = scheme.question(JANUARY, "staff");
        CardLink card = scheme.card("staff");
        Encoder heard = new Encoder();
        question.putTo(
                command -> {
                    ResponseAPDU answer = card.transmit(command);
                    heard.blob(Bytes.of(answer.getBytes()));
                    return answer;
                },
                scheme.randomness);
        return Target.of("Question", script -> playBack(question, new Decoder(script)), heard.finish());
    }

    private void playBack(Question question, Decoder script) {
        List<ResponseAPDU> answers = new ArrayList<>();
        while (!script.atEnd()) {
            byte[] answer = script.blob().toArray();
            MalformedException.unless(answer.length >= 2, "no reader passes on an answer without a status");
            answers.add(new ResponseAPDU(answer));
        }
        Iterator<ResponseAPDU> next = answers.iterator();
        CardLink card = command -> next.hasNext() ? next.next() : new ResponseAPDU(new byte[2]);
        try {
            if (question.putTo(card, scheme.randomness) == Tap.ADMITTED) {
                throw new AssertionError("A replay is admitted.");
            }
        } catch (MalformedException e) {
            throw new AssertionError("A tap ends with no verdict.", e);
        }
    }
}
