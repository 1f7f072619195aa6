package org.cloakroom.core.receipt;

import java.time.Instant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/**
 * What the log signs once it has stored a record.
 *
 * @param keyCommitment P = g^k · u^ρ
 * @param tagCommitment C = T · g^ρ'
 */
public record Attested(Bytes realm, Bytes terms, G1 keyCommitment, G1 tagCommitment, SealedSite site, Instant time) {
    private static final String LABEL = "cloakroom/v1/audit/receipt";

    public Proof sign(Scalar secret, G1 logKey, Randomness randomness) {
        return Schnorr.sign(LABEL, secret, logKey, randomness, message());
    }

    boolean isSigned(G1 logKey, Proof signature) {
        return Schnorr.verify(LABEL, logKey, signature, message());
    }

    private Bytes[] message() {
        return new Bytes[] {
            realm,
            terms,
            keyCommitment.encode(),
            tagCommitment.encode(),
            site.bytes().sha256(),
            Bytes.u64(time.getEpochSecond())
        };
    }
}
