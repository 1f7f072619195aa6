package org.cloakroom.core.groups;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import supranational.blst.PT;
import supranational.blst.Pairing;

/** Checks several pairing equations with one Miller loop per distinct G2 point and one final exponentiation. */
public final class PairingCheck {
    private static final int WEIGHT_BYTES = 16;

    private record Equation(G1 a, G2 b, G1 c, G2 d) {}

    /** {@code e(g, point)}, with its Miller loop done once for many checks. */
    public static final class Constant {
        private final PT millerLoop;

        public Constant(G2 point) {
            millerLoop = point.isIdentity() ? PT.one() : new PT(G1.GENERATOR.affine(), point.affine());
        }
    }

    private final List<Equation> equations = new ArrayList<>();
    private final PT constant;

    public PairingCheck() {
        constant = PT.one();
    }

    /** Begins with {@code constant · e(a, b) = e(c, d)}. Only the first equation can have a constant, because it has no weight. */
    public PairingCheck(Constant constant, G1 a, G2 b, G1 c, G2 d) {
        this.constant = constant.millerLoop;
        equations.add(new Equation(a, b, c, d));
    }

    /** Whether {@code e(a, b)} is {@code e(c, d)} or its inverse, for points whose signs are unknown. None may be the identity. */
    public static boolean holdsUpToSign(G1 a, G2 b, G1 c, G2 d) {
        PT left = new PT(a.affine(), b.affine()).final_exp();
        PT right = new PT(c.affine(), d.affine()).final_exp();
        return left.is_equal(right) || left.mul(right).is_one();
    }

    /** Adds {@code e(a, b) = e(c, d)}. */
    public PairingCheck require(G1 a, G2 b, G1 c, G2 d) {
        equations.add(new Equation(a, b, c, d));
        return this;
    }

    public boolean holds(Randomness randomness) {
        Map<G2, G1> factors = new HashMap<>();
        for (Equation equation : equations) {
            G1 left = equation.a();
            G1 right = equation.c();
            // With equal or predictable weights, an error in one equation could cancel an error in another.
            // Only their ratios matter, so the first weight can be 1.
            if (!factors.isEmpty()) {
                Scalar weight = Scalar.of(
                        new BigInteger(1, randomness.bytes(WEIGHT_BYTES).toArray()));
                left = left.timesPublic(weight);
                right = right.timesPublic(weight);
            }
            factors.merge(equation.b(), left, G1::plus);
            factors.merge(equation.d(), right.negate(), G1::plus);
        }
        // A pairing with the identity is 1, but blst's multi-loop does not handle it.
        factors.entrySet()
                .removeIf(factor ->
                        factor.getKey().isIdentity() || factor.getValue().isIdentity());
        PT product = constant.dup();
        if (!factors.isEmpty()) {
            Pairing loops = new Pairing(false, "");
            factors.forEach((q, p) -> loops.raw_aggregate(q.affine(), p.affine()));
            product.mul(loops.as_fp12());
        }
        return product.final_exp().is_one();
    }
}
