package org.cloakroom.card.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import com.licel.jcardsim.utils.AIDUtil;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import javacard.framework.AID;
import javacard.framework.Applet;
import javacard.security.RandomData;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;
import org.cloakroom.card.exchange.CardLink;
import org.cloakroom.card.exchange.Exchange;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/**
 * A card that keeps the applet of its release for life, as real ones do. Its image is all that went into it: the install data,
 * and each command with the random bytes that it drew. Playing those to the released classes gives the same card again.
 */
public final class ReleasedCard implements CardLink {
    private static final String APPLET_PACKAGE = "org.cloakroom.card.applet.";
    private static final HexFormat HEX = HexFormat.of();

    private final List<String> image = new ArrayList<>();
    private final Deque<byte[]> recordedDraws = new ArrayDeque<>();
    private final Simulator simulator;

    private ReleasedCard(Path appletJar, byte[] installData) throws IOException, ReflectiveOperationException {
        Chip chip = new Chip();
        simulator = new Simulator(chip);
        simulator.changeProtocol("T=1");
        AID aid = AIDUtil.create(
                Bytes.of(installData).slice(1, 1 + installData[0]).toArray());
        simulator.installApplet(aid, appletIn(appletJar), installData, (short) 0, (byte) installData.length);
        replaceRandomnessIn(chip.applet(aid), new Draws());
        note("install", installData);
    }

    public static ReleasedCard blank(Path appletJar, Bytes parameters)
            throws IOException, ReflectiveOperationException {
        Encoder data =
                new Encoder().u8(Exchange.AID.length()).fixed(Exchange.AID).u8(0);
        return new ReleasedCard(
                appletJar,
                data.u8(parameters.length()).fixed(parameters).finish().toArray());
    }

    public static ReleasedCard load(Path appletJar, Path imageFile) throws IOException, ReflectiveOperationException {
        List<String> lines = Files.readAllLines(imageFile);
        ReleasedCard card =
                new ReleasedCard(appletJar, valuesOf("install", lines).get(0));
        card.recordedDraws.addAll(valuesOf("random", lines));
        valuesOf("command", lines).forEach(command -> card.transmit(new CommandAPDU(command)));
        assertThat(card.image).as("the card's life, played again").isEqualTo(lines);
        card.simulator.reset();
        return card;
    }

    public void save(Path imageFile) throws IOException {
        Files.writeString(imageFile, String.join("\n", image) + "\n");
    }

    @Override
    public ResponseAPDU transmit(CommandAPDU command) {
        note("command", command.getBytes());
        byte[] answer = simulator.transmitCommand(command.getBytes());
        note("answer", answer);
        return new ResponseAPDU(answer);
    }

    private void note(String kind, byte[] value) {
        image.add(kind + " " + HEX.formatHex(value));
    }

    private static List<byte[]> valuesOf(String kind, List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> HEX.parseHex(line.substring(kind.length() + 1)))
                .toList();
    }

    private static Class<? extends Applet> appletIn(Path jar) throws IOException, ClassNotFoundException {
        ClassLoader withoutTodaysApplet = new ClassLoader(ReleasedCard.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith(APPLET_PACKAGE)) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, withoutTodaysApplet)
                .loadClass(APPLET_PACKAGE + "CardApplet")
                .asSubclass(Applet.class);
    }

    private static void replaceRandomnessIn(Object part, RandomData draws) throws IllegalAccessException {
        for (Field field : part.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            if (field.getType() == RandomData.class) {
                field.set(part, draws);
            } else if (field.getType().getName().startsWith(APPLET_PACKAGE)) {
                replaceRandomnessIn(field.get(part), draws);
            }
        }
    }

    private static final class Chip extends SimulatorRuntime {
        Applet applet(AID aid) {
            return getApplet(aid);
        }
    }

    /** The recorded bytes while they last, and then new ones. */
    private final class Draws extends RandomData {
        private final SecureRandom fresh = new SecureRandom();

        @Override
        public short nextBytes(byte[] buffer, short offset, short length) {
            byte[] drawn = recordedDraws.poll();
            if (drawn == null) {
                drawn = new byte[length];
                fresh.nextBytes(drawn);
            }
            note("random", drawn);
            System.arraycopy(drawn, 0, buffer, offset, length);
            return (short) (offset + length);
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        public void generateData(byte[] buffer, short offset, short length) {
            nextBytes(buffer, offset, length);
        }

        @Override
        public void setSeed(byte[] buffer, short offset, short length) {}

        @Override
        public byte getAlgorithm() {
            return ALG_KEYGENERATION;
        }
    }
}
