package org.cloakroom.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One message as a block of text that survives e-mail, and that says what it is and whether it is whole. */
public record Armor(Kind kind, Bytes content) {
    /** Above the largest block, which is a decision on the most records that an auditor may ask for. */
    public static final int MAX_TEXT_LENGTH = 1024 * 1024;

    private static final int CHECKSUM_LENGTH = 8;
    private static final int LINE_LENGTH = 64;
    /** What mail programs put in when they wrap, quote or indent. */
    private static final Pattern PADDING = Pattern.compile("[\\s\\h>]+");

    private static final Pattern BEGIN = Pattern.compile("-----BEGINCLOAKROOM([A-Z]{1,20})-----");

    public enum Kind {
        CARD,
        CHARTER,
        DEAL,
        CONFIRMATION,
        COMPLAINT,
        COMMITTEE,
        CASE,
        REQUEST,
        DECISION,
        SECRETS;

        public String noun() {
            return name().toLowerCase(Locale.ROOT);
        }

        private static Kind named(String name) {
            return Arrays.stream(values())
                    .filter(kind -> kind.name().equals(name))
                    .findFirst()
                    .orElseThrow(
                            () -> new MalformedException("it holds a kind of block that this version does not know"));
        }
    }

    /** Every block in the text, which may be a whole e-mail. There is at least one. */
    public static List<Armor> readAll(String text) {
        MalformedException.unless(text.length() <= MAX_TEXT_LENGTH, "it is over 1 MiB");
        String packed = PADDING.matcher(text).replaceAll("");
        List<Armor> blocks = new ArrayList<>();
        Matcher begin = BEGIN.matcher(packed);
        while (begin.find()) {
            Kind kind = Kind.named(begin.group(1));
            int end = packed.indexOf('-', begin.end());
            MalformedException.unless(
                    end >= 0 && packed.startsWith("-----ENDCLOAKROOM" + kind + "-----", end),
                    "it is truncated: the END line of the " + kind.noun() + " is missing");
            blocks.add(unwrap(kind, packed.substring(begin.end(), end)));
        }
        MalformedException.unless(
                blocks.size() >= packed.split("-----ENDCLOAKROOM", -1).length - 1,
                "it is truncated: a BEGIN line is missing");
        MalformedException.unless(!blocks.isEmpty(), "it has no line \"-----BEGIN CLOAKROOM\" in plain text");
        return blocks;
    }

    /** The content of the text's only block. A reply may quote that block again. */
    public static Bytes read(String text, Kind expected) {
        List<Armor> blocks = readAll(text).stream().distinct().toList();
        MalformedException.unless(
                blocks.size() == 1, "it holds several blocks, where one " + expected.noun() + " is needed");
        return blocks.get(0).as(expected);
    }

    public Bytes as(Kind expected) {
        MalformedException.unless(
                kind == expected,
                "it is the wrong file: a %s, where a %s is needed".formatted(kind.noun(), expected.noun()));
        return content;
    }

    public String text() {
        Bytes wrapped = new Encoder()
                .u32(content.length())
                .fixed(content)
                .fixed(checksum())
                .finish();
        String lines = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'})
                .withoutPadding()
                .encodeToString(wrapped.toArray());
        return "-----BEGIN CLOAKROOM " + kind + "-----\n" + lines + "\n-----END CLOAKROOM " + kind + "-----\n";
    }

    private static Armor unwrap(Kind kind, String base64) {
        String damaged = "it is damaged: the " + kind.noun() + " has changed on its way";
        MalformedException.unless(base64.matches("[A-Za-z0-9+/]*"), damaged);
        // One character on its own is no byte, and would make the decoder throw.
        Bytes wrapped = Bytes.of(Base64.getDecoder()
                .decode(base64.substring(0, base64.length() - (base64.length() % 4 == 1 ? 1 : 0))));
        Decoder in = new Decoder(wrapped);
        int length = wrapped.length() - Integer.BYTES - CHECKSUM_LENGTH;
        MalformedException.unless(
                length >= 0 && length >= in.u32(), "it is truncated: part of the " + kind.noun() + " is missing");
        Armor block = new Armor(kind, in.fixed(length));
        MalformedException.unless(block.checksum().equals(in.fixed(CHECKSUM_LENGTH)), damaged);
        return block;
    }

    /** Tells an accident in the post from cheating, which would be blamed on the sender. */
    private Bytes checksum() {
        return Bytes.digest(kind.name(), content).slice(0, CHECKSUM_LENGTH);
    }
}
