package org.cloakroom.core.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads one message strictly. Every method throws {@link MalformedException} on bad input. */
public final class Decoder {
    /** JavaScript numbers are exact up to here. */
    private static final long MAX_U64 = (1L << 53) - 1;

    private final ByteBuffer in;

    public Decoder(Bytes message) {
        this.in = ByteBuffer.wrap(message.toArray());
    }

    public static Decoder versioned(Bytes message) {
        MalformedException.unless(message.length() > 0, "the message is empty");
        Decoder decoder = new Decoder(message);
        MalformedException.unless(decoder.u8() == Encoder.VERSION, "the message has an unknown version");
        return decoder;
    }

    /** Reads all of a versioned message. */
    public static <T> T whole(Bytes message, Function<Decoder, T> content) {
        Decoder in = versioned(message);
        T value = content.apply(in);
        in.end();
        return value;
    }

    public int u8() {
        return Byte.toUnsignedInt(take(1).get());
    }

    public long u32() {
        return Integer.toUnsignedLong(take(4).getInt());
    }

    /** A {@code u32} that counts or numbers things in memory. */
    public int count() {
        int value = take(4).getInt();
        MalformedException.unless(value >= 0, "a number is too large");
        return value;
    }

    public long u64() {
        long value = take(8).getLong();
        MalformedException.unless(value >= 0 && value <= MAX_U64, "a number is too large");
        return value;
    }

    /** Seconds from 1970, as a {@code u64}. */
    public Instant time() {
        return Instant.ofEpochSecond(u64());
    }

    public boolean flag() {
        int value = u8();
        MalformedException.unless(value <= 1, "a flag is neither 0 nor 1");
        return value == 1;
    }

    public Bytes fixed(int length) {
        ByteBuffer source = take(length);
        byte[] value = new byte[length];
        source.get(value);
        return Bytes.of(value);
    }

    public Bytes rest() {
        return fixed(in.remaining());
    }

    public Bytes blob() {
        return fixed(Short.toUnsignedInt(take(2).getShort()));
    }

    public String text() {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(blob().toArray())).toString();
        } catch (CharacterCodingException e) {
            throw new MalformedException("a text is not UTF-8");
        }
    }

    public Optional<String> optionalText() {
        return optional(Decoder::text);
    }

    public <T> Optional<T> optional(Function<Decoder, T> content) {
        return flag() ? Optional.of(content.apply(this)) : Optional.empty();
    }

    public <T> List<T> repeat(int count, Function<Decoder, T> element) {
        List<T> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.apply(this));
        }
        return List.copyOf(elements);
    }

    public boolean atEnd() {
        return !in.hasRemaining();
    }

    public void end() {
        MalformedException.unless(!in.hasRemaining(), "the message has trailing bytes");
    }

    private ByteBuffer take(int length) {
        MalformedException.unless(in.remaining() >= length, "the message is truncated");
        return in;
    }
}
