package org.cloakroom.core.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/**
 * Shows that committed witnesses are all 0 or 1, over fixed bases and with two points whatever their number. This is the
 * bit proof of Groth and Kohlweiss, in vector form.
 *
 * <p>For a response {@code z = k - c·b}, {@code z(z + c) = k² + c·k(1 - 2b) + c²(b² - b)}. The prover commits to the first
 * two coefficients before it knows {@code c}, and has no way to account for the third unless it is zero.
 */
public record BitVector(Witness blinding, List<Witness> bits) {
    public static final int MAX_BITS = 64;

    public static final G1 BLINDING_BASE = G1.hash("BLINDING-BASE", List.of()).fixedBase();
    private static final List<G1> BIT_BASES = IntStream.range(0, MAX_BITS)
            .mapToObj(i -> G1.hash("BIT-BASE", List.of(Bytes.u32(i))).fixedBase())
            .toList();

    /** What a proof carries for one vector: the commitment to the linear coefficients, and the blinding's response. */
    public record Evidence(G1 crossTerms, Scalar response) {}

    /** The prover's first move. */
    record Opening(G1 crossTerms, G1 squares, Scalar crossBlinding, Scalar squareBlinding) {
        Evidence respond(Scalar challenge) {
            return new Evidence(crossTerms, squareBlinding.plus(challenge.times(crossBlinding)));
        }
    }

    public BitVector {
        bits = List.copyOf(bits);
        if (bits.isEmpty() || bits.size() > MAX_BITS) {
            throw new IllegalArgumentException("a vector has 1 to 64 bits");
        }
    }

    public G1 commit(Function<Witness, Scalar> values) {
        return combine(values.apply(blinding), values, G1::times);
    }

    /** The commitment as a relation. It is what fixes the bits before the challenge. */
    List<Term> terms() {
        List<Term> terms = new ArrayList<>(List.of(blinding.times(BLINDING_BASE)));
        for (int i = 0; i < bits.size(); i++) {
            terms.add(bits.get(i).times(BIT_BASES.get(i)));
        }
        return terms;
    }

    Opening open(Function<Witness, Scalar> values, Function<Witness, Scalar> masks, Randomness randomness) {
        Scalar crossBlinding = Scalar.random(randomness);
        Scalar squareBlinding = Scalar.random(randomness);
        Function<Witness, Scalar> crossTerm = bit ->
                masks.apply(bit).times(Scalar.ONE.minus(values.apply(bit)).minus(values.apply(bit)));
        return new Opening(
                combine(crossBlinding, crossTerm, G1::times),
                combine(squareBlinding, bit -> masks.apply(bit).times(masks.apply(bit)), G1::times),
                crossBlinding,
                squareBlinding);
    }

    /** The verifier's reconstruction of {@link Opening#squares}. */
    G1 squares(Evidence evidence, Function<Witness, Scalar> responses, Scalar challenge) {
        return combine(
                        evidence.response(),
                        bit -> responses.apply(bit).times(responses.apply(bit).plus(challenge)),
                        G1::timesPublic)
                .minus(evidence.crossTerms().timesPublic(challenge));
    }

    private G1 combine(Scalar blindingScalar, Function<Witness, Scalar> scalars, BiFunction<G1, Scalar, G1> multiply) {
        G1 sum = multiply.apply(BLINDING_BASE, blindingScalar);
        for (int i = 0; i < bits.size(); i++) {
            sum = sum.plus(multiply.apply(BIT_BASES.get(i), scalars.apply(bits.get(i))));
        }
        return sum;
    }
}
