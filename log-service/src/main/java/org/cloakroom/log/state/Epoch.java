package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;

/** The shares and keys that a revocation replaces. They stay encoded, since most requests need none of them. */
public record Epoch(
        int number,
        Bytes passwordShare,
        Bytes passkeyShare,
        Bytes archiveKey,
        Bytes passkeyCommitment,
        Bytes recoveryKey,
        Bytes recoveryEnvelope) {
    static Epoch read(Decoder in) {
        return new Epoch(in.count(), in.blob(), in.blob(), in.blob(), in.blob(), in.blob(), in.blob());
    }

    void writeTo(Encoder out) {
        out.u32(number).blob(passwordShare).blob(passkeyShare).blob(archiveKey).blob(passkeyCommitment);
        out.blob(recoveryKey).blob(recoveryEnvelope);
    }

    public void require(int claimed) {
        Code.STALE.unless(claimed == number, "The account is in another epoch. Read it again.");
    }
}
