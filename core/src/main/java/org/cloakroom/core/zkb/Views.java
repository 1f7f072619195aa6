package org.cloakroom.core.zkb;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;

/**
 * The tapes and commitments of one proof, for one thread. A party's view is its share of the input, then its share of
 * each AND gate's result. Its tape has the same shape.
 */
public final class Views {
    private static final byte TAPE = 1;
    private static final byte COMMITMENT = 2;
    private static final IvParameterSpec FIRST_COUNTER = new IvParameterSpec(new byte[16]);

    private final Circuit circuit;
    private final byte[] salt;
    private final byte[] zeros;
    private final MessageDigest sha256 = DigestUtils.getSha256Digest();
    private final Cipher aes;

    public Views(Circuit circuit, Bytes salt) {
        this.circuit = circuit;
        this.salt = salt.toArray();
        this.zeros = new byte[length(circuit)];
        try {
            this.aes = Cipher.getInstance("AES/CTR/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-CTR", e);
        }
    }

    static int length(Circuit circuit) {
        return (circuit.inputCount() + circuit.andCount() + 7) / 8;
    }

    /** The bits of a view's last byte that no gate fills. */
    static int padding(Circuit circuit) {
        return (0xff00 >> (-circuit.andCount() & 7)) & 0xff;
    }

    public byte[] tape(int repetition, int party, Bytes seed) {
        begin(TAPE, repetition, party, seed);
        try {
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(sha256.digest(), "AES"), FIRST_COUNTER);
            byte[] tape = aes.doFinal(zeros);
            tape[tape.length - 1] &= (byte) ~padding(circuit);
            return tape;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-256", e);
        }
    }

    public byte[] commit(int repetition, int party, Bytes seed, byte[] view) {
        begin(COMMITMENT, repetition, party, seed);
        return sha256.digest(view);
    }

    /** With the salt and the place in each hash, a guess at a seed tests one seed of one proof, and no other. */
    private void begin(byte purpose, int repetition, int party, Bytes seed) {
        sha256.update(new byte[] {1, purpose, (byte) repetition, (byte) party});
        sha256.update(salt);
        sha256.update(seed.toArray());
    }
}
