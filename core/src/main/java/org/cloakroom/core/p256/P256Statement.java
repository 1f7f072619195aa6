package org.cloakroom.core.p256;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/**
 * Linear relations in P-256, declared once for prover and verifier. Every relation has one base for each witness.
 *
 * @param context what else the proof is bound to
 */
public record P256Statement(String label, List<Bytes> context, List<Relation> relations) {
    private static final int CHALLENGE_LENGTH = 16;

    /** {@code target = Σ witness_i · base_i}. */
    public record Relation(P256Point target, List<P256Point> bases) {
        public static Relation of(P256Point target, P256Point... bases) {
            return new Relation(target, List.of(bases));
        }
    }

    public static int proofLength(int witnesses) {
        return CHALLENGE_LENGTH + witnesses * P256Scalar.LENGTH;
    }

    public Bytes prove(List<P256Scalar> witnesses, Randomness randomness) {
        List<P256Scalar> nonces =
                witnesses.stream().map(witness -> P256Scalar.random(randomness)).toList();
        Bytes challenge = challenge(relations.stream()
                .map(relation -> IntStream.range(0, nonces.size())
                        .mapToObj(i -> relation.bases.get(i).times(nonces.get(i)))
                        .reduce(P256Point::plus)
                        .orElseThrow())
                .toList());
        Encoder out = new Encoder().fixed(challenge);
        for (int i = 0; i < nonces.size(); i++) {
            out.fixed(nonces.get(i)
                    .minus(widened(challenge).times(witnesses.get(i)))
                    .encode());
        }
        return out.finish();
    }

    public boolean verify(Bytes proof) {
        Bytes challenge;
        List<P256Scalar> scalars;
        try {
            Decoder in = new Decoder(proof);
            challenge = in.fixed(CHALLENGE_LENGTH);
            scalars =
                    prepend(widened(challenge), in.repeat(relations.get(0).bases.size(), P256Scalar::read));
            in.end();
        } catch (MalformedException e) {
            return false;
        }
        return challenge.equals(challenge(relations.stream()
                .map(relation -> P256Point.publicSum(prepend(relation.target, relation.bases), scalars))
                .toList()));
    }

    public Bytes challenge(List<P256Point> commitments) {
        List<Bytes> points = new ArrayList<>();
        relations.forEach(
                relation -> prepend(relation.target, relation.bases).forEach(point -> points.add(point.encode())));
        commitments.forEach(point -> points.add(point.encode()));
        return Bytes.digest(label, Bytes.frame(context), Bytes.frame(points)).slice(0, CHALLENGE_LENGTH);
    }

    private static P256Scalar widened(Bytes challenge) {
        return P256Scalar.decode(new Encoder()
                .fixed(Bytes.of(new byte[P256Scalar.LENGTH - CHALLENGE_LENGTH]))
                .fixed(challenge)
                .finish());
    }

    private static <T> List<T> prepend(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
