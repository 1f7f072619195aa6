package org.cloakroom.core.p256;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/**
 * An integer modulo the order of P-256. No branch or index depends on a value. The JDK offers only {@code BigInteger},
 * whose timing a client could probe at will, because a refused MAC spends no presignature.
 */
public final class P256Scalar {
    public static final int LENGTH = 32;

    private static final int LIMBS = LENGTH / Integer.BYTES;
    private static final int[] ORDER = limbs(
            Bytes.of(HexFormat.of().parseHex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551")));
    private static final Bytes ZERO = Bytes.of(new byte[LENGTH]);

    /** Big-endian. */
    private final int[] value;

    private P256Scalar(int[] value) {
        this.value = value;
    }

    public static P256Scalar read(Decoder in) {
        return decode(in.fixed(LENGTH));
    }

    public static P256Scalar decode(Bytes encoded) {
        MalformedException.unless(encoded.length() == LENGTH, "a P-256 scalar is not 32 bytes long");
        P256Scalar scalar = reduce(encoded);
        MalformedException.unless(scalar.encode().equals(encoded), "a P-256 scalar is not canonical");
        return scalar;
    }

    /** Any 32 bytes, as ECDSA reads a digest. */
    public static P256Scalar reduce(Bytes digest) {
        int[] value = limbs(digest);
        reduceOnce(value, 0);
        return new P256Scalar(value);
    }

    /** 64 random bytes, reduced. */
    public static P256Scalar random(Randomness randomness) {
        Bytes wide = randomness.bytes(2 * LENGTH);
        int[] overflow = new int[LIMBS];
        subtract(overflow, ORDER);
        return reduce(wide.slice(0, LENGTH))
                .times(new P256Scalar(overflow))
                .plus(reduce(wide.slice(LENGTH, 2 * LENGTH)));
    }

    /** {@code BigInteger} sees only the product with a random factor. */
    public P256Scalar inverse(Randomness randomness) {
        P256Scalar factor = random(randomness);
        BigInteger inverse = times(factor).toBigInteger().modInverse(new P256Scalar(ORDER).toBigInteger());
        Bytes padded = Bytes.of(inverse.setBit(8 * LENGTH).toByteArray());
        return decode(padded.slice(1, 1 + LENGTH)).times(factor);
    }

    /** For the libraries, which take no other form. */
    BigInteger toBigInteger() {
        return new BigInteger(1, encode().toArray());
    }

    public P256Scalar plus(P256Scalar other) {
        int[] sum = value.clone();
        reduceOnce(sum, add(sum, other.value, -1));
        return new P256Scalar(sum);
    }

    public P256Scalar minus(P256Scalar other) {
        int[] difference = value.clone();
        add(difference, ORDER, subtract(difference, other.value));
        return new P256Scalar(difference);
    }

    /** Doubles and adds, which is slow and plain: a login needs only six products. */
    public P256Scalar times(P256Scalar other) {
        int[] product = new int[LIMBS];
        for (int limb : other.value) {
            for (int bit = 0; bit < Integer.SIZE; bit++) {
                reduceOnce(product, add(product, product, -1));
                reduceOnce(product, add(product, value, (limb << bit) >> 31));
            }
        }
        return new P256Scalar(product);
    }

    public boolean isZero() {
        return encode().equals(ZERO);
    }

    public Bytes encode() {
        ByteBuffer bytes = ByteBuffer.allocate(LENGTH);
        bytes.asIntBuffer().put(value);
        return Bytes.of(bytes.array());
    }

    @Override
    public String toString() {
        return "P256Scalar[redacted]";
    }

    private static int[] limbs(Bytes encoded) {
        int[] limbs = new int[LIMBS];
        ByteBuffer.wrap(encoded.toArray()).asIntBuffer().get(limbs);
        return limbs;
    }

    /** Reduces {@code carry · 2^256 + x}, which is below twice the order. */
    private static void reduceOnce(int[] x, int carry) {
        add(x, ORDER, subtract(x, ORDER) & (carry - 1));
    }

    /** Adds {@code y & mask} to {@code x}, and returns the carry. */
    private static int add(int[] x, int[] y, int mask) {
        long carry = 0;
        for (int i = LIMBS - 1; i >= 0; i--) {
            carry += Integer.toUnsignedLong(x[i]) + Integer.toUnsignedLong(y[i] & mask);
            x[i] = (int) carry;
            carry >>= 32;
        }
        return (int) carry;
    }

    /** Subtracts {@code y} from {@code x}, and returns -1 if that borrowed, else 0. */
    private static int subtract(int[] x, int[] y) {
        long borrow = 0;
        for (int i = LIMBS - 1; i >= 0; i--) {
            borrow += Integer.toUnsignedLong(x[i]) - Integer.toUnsignedLong(y[i]);
            x[i] = (int) borrow;
            borrow >>= 32;
        }
        return (int) borrow;
    }
}
