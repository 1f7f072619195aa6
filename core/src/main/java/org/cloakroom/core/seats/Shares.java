package org.cloakroom.core.seats;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.passkeys.PasskeyShare;

/** All that a log holds of a vault's secrets, or one summand of that. */
public record Shares(Scalar password, PasskeyShare passkey) {
    static Shares read(Decoder in) {
        Shares shares = new Shares(Scalar.read(in), PasskeyShare.read(in));
        MalformedException.unless(in.count() == 0, "this log keeps no one-time codes");
        return shares;
    }

    Bytes encode() {
        return passkey.writeTo(new Encoder().fixed(password.encode())).u32(0).finish();
    }

    public Shares plus(Shares other) {
        return new Shares(password.plus(other.password), passkey.plus(other.passkey));
    }

    public boolean fit(G1 passwordKey, Bytes passkeyKey) {
        return G1.GENERATOR.times(password).equals(passwordKey) && passkey.hasPublicKey(passkeyKey);
    }
}
