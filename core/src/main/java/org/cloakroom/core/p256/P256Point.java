package org.cloakroom.core.p256;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.math.ec.WNafUtil;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/** A point of P-256, written additively. */
public final class P256Point {
    public static final int LENGTH = 33;

    private static final int HALF_BITS = 128;

    static final X9ECParameters CURVE = CustomNamedCurves.getByName("secp256r1");

    public static final P256Point GENERATOR = new P256Point(CURVE.getG());

    private static final ECPoint HIGH_GENERATOR =
            CURVE.getG().timesPow2(HALF_BITS).normalize();

    static {
        WNafUtil.configureBasepoint(HIGH_GENERATOR);
    }

    final ECPoint point;

    private P256Point(ECPoint point) {
        this.point = point.normalize();
    }

    public static P256Point read(Decoder in) {
        return decode(in.fixed(LENGTH));
    }

    /** Takes only compressed points, and so never the identity. */
    public static P256Point decode(Bytes encoded) {
        MalformedException.unless(encoded.length() == LENGTH, "a P-256 point is not 33 bytes long");
        try {
            return new P256Point(CURVE.getCurve().decodePoint(encoded.toArray()));
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a point is not on P-256");
        }
    }

    /** Variable-time: only for scalars that are no secret. The generator's is halved, so a short one beside it halves the time. */
    static P256Point publicSum(List<P256Point> bases, List<P256Scalar> scalars) {
        List<ECPoint> points = new ArrayList<>();
        List<BigInteger> factors = new ArrayList<>();
        for (int i = 0; i < bases.size(); i++) {
            BigInteger factor = scalars.get(i).toBigInteger();
            if (bases.get(i).equals(GENERATOR)) {
                BigInteger high = factor.shiftRight(HALF_BITS);
                points.add(HIGH_GENERATOR);
                factors.add(high);
                factor = factor.subtract(high.shiftLeft(HALF_BITS));
            }
            points.add(bases.get(i).point);
            factors.add(factor);
        }
        return new P256Point(
                ECAlgorithms.sumOfMultiplies(points.toArray(ECPoint[]::new), factors.toArray(BigInteger[]::new)));
    }

    public P256Point plus(P256Point other) {
        return new P256Point(point.add(other.point));
    }

    public P256Point negate() {
        return new P256Point(point.negate());
    }

    /** Bouncy Castle's multiplication for secret scalars, whose steps and look-ups do not depend on them. */
    public P256Point times(P256Scalar scalar) {
        return new P256Point(new FixedPointCombMultiplier().multiply(point, scalar.toBigInteger()));
    }

    /** 33 bytes, or the one byte 0 for the identity. */
    public Bytes encode() {
        return Bytes.of(point.getEncoded(true));
    }

    public Bytes x() {
        return Bytes.of(point.getAffineXCoord().getEncoded());
    }

    public Bytes y() {
        return Bytes.of(point.getAffineYCoord().getEncoded());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof P256Point that && point.equals(that.point);
    }

    @Override
    public int hashCode() {
        return point.hashCode();
    }
}
