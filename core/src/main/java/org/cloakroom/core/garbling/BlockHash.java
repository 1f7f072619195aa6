package org.cloakroom.core.garbling;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.ot.Blocks;

/** Guo, Katz, Wang and Yu's tweakable correlation-robust hash, {@code π(π(x) ⊕ tweak) ⊕ π(x)}. For one thread at a time. */
public final class BlockHash {
    /** With an index, each names the one place where a block is hashed. */
    public enum Use {
        GARBLER_TRIPLE(0),
        EVALUATOR_TRIPLE(1),
        LEFT_LABEL(2),
        RIGHT_LABEL(3),
        LEFT_TAG(4),
        RIGHT_TAG(5);

        private final long tweak;

        Use(long number) {
            tweak = number << Integer.SIZE;
        }
    }

    private final Cipher permutation;
    private final ByteBuffer in = ByteBuffer.allocate(Blocks.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer out = ByteBuffer.allocate(Blocks.BYTES).order(ByteOrder.LITTLE_ENDIAN);

    // Single blocks under a public key, as a fixed permutation. Nothing is encrypted.
    @SuppressWarnings("InsecureCryptoUsage")
    public BlockHash(Bytes session) {
        try {
            permutation = Cipher.getInstance("AES/ECB/NoPadding");
            permutation.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(session.slice(0, Blocks.BYTES).toArray(), "AES"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES", e);
        }
    }

    /** Adds the hash of a block of {@code source} to a block of {@code target}. */
    public void add(long[] target, int to, long[] source, int from, int index, Use use) {
        permute(source[2 * from], source[2 * from + 1]);
        long low = out.getLong(0);
        long high = out.getLong(Long.BYTES);
        permute(low ^ use.tweak ^ index, high);
        target[2 * to] ^= out.getLong(0) ^ low;
        target[2 * to + 1] ^= out.getLong(Long.BYTES) ^ high;
    }

    private void permute(long low, long high) {
        in.putLong(0, low).putLong(Long.BYTES, high);
        try {
            permutation.update(in.array(), 0, Blocks.BYTES, out.array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a block does not fit in a block", e);
        }
    }
}
