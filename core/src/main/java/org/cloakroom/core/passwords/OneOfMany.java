package org.cloakroom.core.passwords;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.BucketSum;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/**
 * An ElGamal ciphertext with Groth and Kohlweiss's proof that it holds one of a list's points. The names and the
 * equations' numbers are those of docs/protocol/passwords.md.
 */
record OneOfMany(G1 c1, G1 c2, List<Commitments> commitments, List<Responses> responses, Scalar z) {
    private static final String LABEL = "cloakroom/v1/password-login";
    private static final int WEIGHT_LENGTH = 16;

    /** Never the archive key: a thief knows its logarithm, and could open a commitment to anything. */
    private static final G1 U = G1.hash("BLINDING-BASE", List.of());

    /** For one bit of the index: the bit, its mask, their product, and one coefficient's ciphertext. */
    record Commitments(G1 l, G1 a, G1 b, G1 d1, G1 d2) {}

    record Responses(Scalar f, Scalar za, Scalar zb) {}

    static int length(int bits) {
        return (2 + 5 * bits) * G1.LENGTH + (3 * bits + 1) * Scalar.LENGTH;
    }

    static OneOfMany read(Decoder in, int bits) {
        return new OneOfMany(
                G1.read(in),
                G1.read(in),
                in.repeat(bits, it -> new Commitments(G1.read(it), G1.read(it), G1.read(it), G1.read(it), G1.read(it))),
                in.repeat(bits, it -> new Responses(Scalar.read(it), Scalar.read(it), Scalar.read(it))),
                Scalar.read(in));
    }

    /** Checks all equations as one sum. Each has its own random weight, so that their errors cannot cancel. */
    boolean holds(IdList list, G1 archiveKey, Bytes context, Randomness randomness) {
        Scalar x = challenge(list, archiveKey, context);
        Supplier<Scalar> weights = () ->
                Scalar.of(new BigInteger(1, randomness.bytes(WEIGHT_LENGTH).toArray()));
        BucketSum sum = new BucketSum();
        addBitEquations(sum, x, weights);
        addCiphertextEquations(sum, x, weights, list, archiveKey);
        return sum.total().isIdentity();
    }

    Scalar challenge(IdList list, G1 archiveKey, Bytes context) {
        List<Bytes> parts = new ArrayList<>(List.of(
                Encoder.versioned().finish(),
                Bytes.utf8(LABEL),
                context,
                archiveKey.encode(),
                list.digest(),
                c1.encode(),
                c2.encode()));
        for (Commitments bit : commitments) {
            List.of(bit.l(), bit.a(), bit.b(), bit.d1(), bit.d2()).forEach(point -> parts.add(point.encode()));
        }
        return Scalar.hash("PASSWORD-CHALLENGE", parts);
    }

    /** (1) {@code x·L + A = f·g + za·u} ties f to the committed value, and (2) {@code (x - f)·L + B = zb·u} makes that a bit. */
    private void addBitEquations(BucketSum sum, Scalar x, Supplier<Scalar> weights) {
        Scalar ofG = Scalar.ZERO;
        Scalar ofU = Scalar.ZERO;
        for (int j = 0; j < commitments.size(); j++) {
            Commitments bit = commitments.get(j);
            Responses response = responses.get(j);
            Scalar w1 = weights.get();
            Scalar w2 = weights.get();
            sum.add(bit.l(), w1.times(x).plus(w2.times(x.minus(response.f()))))
                    .add(bit.a(), w1)
                    .add(bit.b(), w2);
            ofG = ofG.minus(w1.times(response.f()));
            ofU = ofU.minus(w1.times(response.za())).minus(w2.times(response.zb()));
        }
        sum.add(G1.GENERATOR, ofG).add(U, ofU);
    }

    /** (3) {@code x^m·c1 = z·g + Σ x^j·D1} and (4) {@code x^m·c2 = z·X + Σ x^j·D2 + Σ p_i·H_i}. One z means one r. */
    private void addCiphertextEquations(BucketSum sum, Scalar x, Supplier<Scalar> weights, IdList list, G1 archiveKey) {
        Scalar w3 = weights.get();
        Scalar w4 = weights.get();
        sum.add(G1.GENERATOR, w3.times(z)).add(archiveKey, w4.times(z));
        Scalar power = Scalar.ONE;
        for (Commitments bit : commitments) {
            sum.add(bit.d1(), w3.times(power)).add(bit.d2(), w4.times(power));
            power = power.times(x);
        }
        sum.add(c1, w3.times(power).negate()).add(c2, w4.times(power).negate());

        List<G1> points = list.points();
        List<Scalar> slots = selectors(x, w4);
        for (int i = 0; i < points.size(); i++) {
            // A padding slot repeats the entry that mirrors it.
            int mirror = slots.size() - 1 - i;
            sum.add(
                    points.get(i),
                    mirror < points.size() ? slots.get(i) : slots.get(i).plus(slots.get(mirror)));
        }
    }

    /** The weight times {@code p_i}, for each slot: the product of f where i has a 1, and x - f where it has a 0. */
    private List<Scalar> selectors(Scalar x, Scalar weight) {
        List<Scalar> products = List.of(weight);
        for (Responses response : responses) {
            List<Scalar> longer = new ArrayList<>();
            for (Scalar factor : List.of(x.minus(response.f()), response.f())) {
                products.forEach(product -> longer.add(product.times(factor)));
            }
            products = longer;
        }
        return products;
    }
}
