package org.cloakroom.core.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** An immutable byte string, compared in constant time. */
public final class Bytes {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    private final byte[] value;

    private Bytes(byte[] value) {
        this.value = value;
    }

    public static Bytes of(byte[] value) {
        return new Bytes(value.clone());
    }

    public static Bytes utf8(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    public static Bytes u32(int value) {
        return new Bytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    public static Bytes u64(long value) {
        return new Bytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    /** Accepts only the one unpadded spelling that {@link #toBase64Url} writes. */
    public static Bytes fromBase64Url(String text) {
        Bytes decoded;
        try {
            decoded = new Bytes(Base64.getUrlDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw new MalformedException("not base64url");
        }
        MalformedException.unless(decoded.toBase64Url().equals(text), "not canonical base64url");
        return decoded;
    }

    /** Prefixes each part with its length, so that no two lists of parts give the same bytes. */
    public static Bytes frame(List<Bytes> parts) {
        ByteBuffer framed = ByteBuffer.allocate(
                parts.stream().mapToInt(part -> Integer.BYTES + part.length()).sum());
        parts.forEach(part -> framed.putInt(part.length()).put(part.value));
        return new Bytes(framed.array());
    }

    /** SHA-256 of the label and the parts, framed. */
    public static Bytes digest(String label, Bytes... parts) {
        return frame(Stream.concat(Stream.of(utf8(label)), Stream.of(parts)).toList())
                .sha256();
    }

    public int length() {
        return value.length;
    }

    public Bytes slice(int from, int to) {
        return new Bytes(Arrays.copyOfRange(value, from, to));
    }

    public Bytes sha256() {
        return new Bytes(DigestUtils.sha256(value));
    }

    public byte[] toArray() {
        return value.clone();
    }

    public String toBase64Url() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && MessageDigest.isEqual(value, bytes.value);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        return "Bytes[" + value.length + "]";
    }
}
