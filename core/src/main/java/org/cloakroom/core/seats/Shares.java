package org.cloakroom.core.seats;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.CodeShares;
import org.cloakroom.core.passkeys.PasskeyShare;

/** All that a log holds of a vault's secrets, or one summand of that. */
public record Shares(Scalar password, PasskeyShare passkey, CodeShares codes) {
    static Shares read(Decoder in) {
        return new Shares(Scalar.read(in), PasskeyShare.read(in), CodeShares.read(in));
    }

    Bytes encode() {
        return codes.writeTo(passkey.writeTo(new Encoder().fixed(password.encode())))
                .finish();
    }

    /** A vault that needs several logs has no codes. Any in its parcels are a thief's, and must not stop its move. */
    public Shares plus(Shares other) {
        return new Shares(password.plus(other.password), passkey.plus(other.passkey), CodeShares.NONE);
    }

    public boolean fit(G1 passwordKey, Bytes passkeyKey) {
        return G1.GENERATOR.times(password).equals(passwordKey) && passkey.hasPublicKey(passkeyKey);
    }
}
