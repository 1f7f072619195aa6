package org.cloakroom.core.testing;

import java.math.BigInteger;
import supranational.blst.P1;
import supranational.blst.P1_Affine;
import supranational.blst.P2;
import supranational.blst.P2_Affine;
import supranational.blst.Pairing;

/** jblst's bare two-pairing check on decoded points. Figures are ratios to it, so that they compare across machines. */
public final class Yardstick {
    private static final BigInteger EXPONENT = BigInteger.valueOf(7).pow(90);

    private final P1_Affine a = P1.generator().mult(EXPONENT).to_affine();
    private final P2_Affine b = P2_Affine.generator();
    private final P1_Affine c = P1.generator().neg().to_affine();
    private final P2_Affine d = P2.generator().mult(EXPONENT).to_affine();

    public void check() {
        Pairing product = new Pairing(false, "");
        product.raw_aggregate(b, a);
        product.raw_aggregate(d, c);
        if (!product.as_fp12().final_exp().is_one()) {
            throw new IllegalStateException("the yardstick's equation does not hold");
        }
    }
}
