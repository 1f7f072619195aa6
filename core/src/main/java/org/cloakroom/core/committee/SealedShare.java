package org.cloakroom.core.committee;

import java.util.List;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/**
 * A decryption share E1^x · H(subject)^z, encrypted to an opening key R, with a proof that it is one. Anybody can check it, and
 * only the holder of that key can use it.
 */
public record SealedShare(G1 ephemeral, G1 sealed, Proof proof) {
    private static final Witness SEALING = new Witness("sealing randomness");

    /**
     * An ElGamal ciphertext under the committee's key, and the occasion on which it is opened.
     *
     * @param subject a digest that covers the ciphertext, and serves for no other
     */
    public record Target(Bytes subject, G1 first, G1 second) {
        /** @param shares a threshold of shares that hold, by their senders' positions */
        public G1 open(Map<Integer, SealedShare> shares, Scalar openingSecret) {
            List<Integer> positions = List.copyOf(shares.keySet());
            List<SealedShare> ordered = List.copyOf(shares.values());
            List<Scalar> weights = Polynomials.weights(positions);
            G1 plaintext = second;
            for (int i = 0; i < ordered.size(); i++) {
                plaintext = plaintext.minus(ordered.get(i).unseal(openingSecret).times(weights.get(i)));
            }
            return plaintext;
        }

        /** The masks share zero, so they cancel among the shares for one subject, and in no mixture of subjects. */
        private G1 maskBase() {
            return G1.hash("CASE-BASE", List.of(subject));
        }
    }

    /** The caller has checked that the target may be opened, and by the holder of this key. */
    public static SealedShare of(Target target, Seat seat, G1 openingKey, Randomness randomness) {
        Scalar k = Scalar.random(randomness);
        Share share = seat.share();
        G1 ephemeral = G1.GENERATOR.times(k);
        G1 sealed = target.first()
                .times(share.key())
                .plus(target.maskBase().times(share.mask()))
                .plus(openingKey.times(k));
        Proof proof = statement(target, seat.committee(), seat.position(), openingKey, ephemeral, sealed)
                .prove(
                        Map.of(Commitments.KEY_SHARE, share.key(), Commitments.MASK_SHARE, share.mask(), SEALING, k),
                        randomness);
        return new SealedShare(ephemeral, sealed, proof);
    }

    public static SealedShare read(Decoder in) {
        return new SealedShare(G1.read(in), G1.read(in), Proof.read(in, 3, 0));
    }

    public void writeTo(Encoder out) {
        proof.writeTo(out.fixed(ephemeral.encode()).fixed(sealed.encode()));
    }

    public boolean holds(Target target, Committee committee, int position, G1 openingKey) {
        return statement(target, committee, position, openingKey, ephemeral, sealed)
                .verify(proof);
    }

    public G1 unseal(Scalar openingSecret) {
        return sealed.minus(ephemeral.times(openingSecret));
    }

    private static Statement statement(
            Target target, Committee committee, int position, G1 openingKey, G1 ephemeral, G1 sealed) {
        Statement.Builder statement =
                Statement.labelled("cloakroom/v1/share", target.subject(), committee.id(), Bytes.u32(position));
        return committee
                .commitments()
                .requireShare(statement, position)
                .require(ephemeral, SEALING.times(G1.GENERATOR))
                .require(
                        sealed,
                        Commitments.KEY_SHARE.times(target.first()),
                        Commitments.MASK_SHARE.times(target.maskBase()),
                        SEALING.times(openingKey))
                .build();
    }
}
