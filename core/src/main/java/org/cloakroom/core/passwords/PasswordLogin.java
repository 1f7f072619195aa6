package org.cloakroom.core.passwords;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;

/** A request for the log's share of one password: a record, and a proof that it encrypts an id of a list. */
public final class PasswordLogin {
    private final Bytes listDigest;
    private final int indexBits;
    private final Bytes recordAndProof;

    private PasswordLogin(Bytes listDigest, int indexBits, Bytes recordAndProof) {
        this.listDigest = listDigest;
        this.indexBits = indexBits;
        this.recordAndProof = recordAndProof;
    }

    /** Takes at most 4,529 bytes, and leaves decoding their points, which is costly, to {@link #verify}. */
    public static PasswordLogin read(Decoder in) {
        Bytes listDigest = in.fixed(IdList.DIGEST_LENGTH);
        int indexBits = in.u8();
        MalformedException.unless(
                indexBits >= 1 && indexBits <= IdList.indexBits(IdList.MAX), "a login's proof fits no list");
        return new PasswordLogin(listDigest, indexBits, in.fixed(OneOfMany.length(indexBits)));
    }

    public Bytes listDigest() {
        return listDigest;
    }

    /**
     * Empty unless the record encrypts one of the list's ids to the archive key, and the proof was made for this context.
     *
     * @param randomness must be unpredictable to the client, since it weighs the proof's equations
     */
    public Optional<Proven> verify(IdList list, G1 archiveKey, Bytes context, Randomness randomness) {
        if (!list.digest().equals(listDigest) || indexBits != IdList.indexBits(list.size())) {
            return Optional.empty();
        }
        OneOfMany proof;
        try {
            proof = OneOfMany.read(new Decoder(recordAndProof), indexBits);
        } catch (MalformedException e) {
            return Optional.empty();
        }
        return proof.holds(list, archiveKey, context, randomness)
                ? Optional.of(new Proven(proof.c1(), proof.c2()))
                : Optional.empty();
    }

    /** A login whose proof holds. The log answers nothing else. */
    public static final class Proven {
        private final G1 c1;
        private final G1 c2;

        private Proven(G1 c1, G1 c2) {
            this.c1 = c1;
            this.c2 = c2;
        }

        /** The 96 bytes that must be durable before the answer leaves. */
        public Bytes record() {
            return new Encoder().fixed(c1.encode()).fixed(c2.encode()).finish();
        }

        G1 first() {
            return c1;
        }

        public G1 blindedId() {
            return c2;
        }
    }
}
