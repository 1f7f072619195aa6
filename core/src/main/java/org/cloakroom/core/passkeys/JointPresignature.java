package org.cloakroom.core.passkeys;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.p256.P256Scalar;

/** One log's part of an ECDSA nonce that several logs share: docs/protocol/several-logs.md. It answers once. */
public final class JointPresignature {
    public static final int LENGTH = 5 * P256Scalar.LENGTH;

    private final P256Scalar f;
    private final P256Scalar u;
    private final P256Scalar w;
    private final P256Scalar b;
    private final P256Scalar c;

    private JointPresignature(Decoder in) {
        f = P256Scalar.read(in);
        u = P256Scalar.read(in);
        w = P256Scalar.read(in);
        b = P256Scalar.read(in);
        c = P256Scalar.read(in);
    }

    public static JointPresignature decode(Bytes encoded) {
        MalformedException.unless(encoded.length() == LENGTH, "a joint presignature is not " + LENGTH + " bytes long");
        return new JointPresignature(new Decoder(encoded));
    }

    Bytes opening(P256Scalar x) {
        return x.minus(b).encode();
    }

    Bytes answer(P256Scalar h, P256Scalar e) {
        return new Encoder()
                .fixed(f.encode())
                .fixed(u.times(h).plus(c).plus(e.times(w)).encode())
                .finish();
    }

    @Override
    public String toString() {
        return "JointPresignature[redacted]";
    }
}
