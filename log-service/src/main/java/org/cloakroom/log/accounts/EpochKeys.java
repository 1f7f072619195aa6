package org.cloakroom.log.accounts;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.passkeys.PasskeyShare;
import org.cloakroom.core.passwords.PasswordShare;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Epoch;

/** What a vault gives the log for each epoch. */
public final class EpochKeys {
    private static final int COMMITMENT_LENGTH = 32;
    private static final int MAX_ENVELOPE = 16 * 1024;

    private EpochKeys() {}

    public record Archive(G1 passwordKey, Bytes passkeyCommitment) {
        public Archive {
            MalformedException.unless(
                    passkeyCommitment.length() == COMMITMENT_LENGTH, "the passkeys' commitment must have 32 bytes");
        }
    }

    public record Recovery(G1 signingKey, Bytes envelope) {
        public Recovery {
            checkEnvelope(envelope);
        }
    }

    public static void checkEnvelope(Bytes envelope) {
        Code.TOO_LARGE.unless(envelope.length() <= MAX_ENVELOPE, "An envelope takes at most 16 KiB.");
    }

    public static Epoch epoch(
            int number, PasswordShare password, PasskeyShare passkey, Archive archive, Recovery recovery) {
        return new Epoch(
                number,
                password.encode(),
                passkey.encode(),
                archive.passwordKey.encode(),
                archive.passkeyCommitment,
                recovery.signingKey.encode(),
                recovery.envelope);
    }
}
