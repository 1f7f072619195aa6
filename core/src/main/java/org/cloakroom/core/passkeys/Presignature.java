package org.cloakroom.core.passkeys;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.p256.P256Scalar;

/** The log's part of one ECDSA nonce. It is secret from the client, and two answers from it give away the log's share. */
public final class Presignature {
    public static final int LENGTH = 7 * P256Scalar.LENGTH;

    private final P256Scalar f;
    private final P256Scalar k0;
    private final P256Scalar a0;
    private final P256Scalar b0;
    private final P256Scalar c0;
    private final P256Scalar alpha;
    private final P256Scalar beta;

    private Presignature(Decoder in) {
        f = P256Scalar.read(in);
        k0 = P256Scalar.read(in);
        a0 = P256Scalar.read(in);
        b0 = P256Scalar.read(in);
        c0 = P256Scalar.read(in);
        alpha = P256Scalar.read(in);
        beta = P256Scalar.read(in);
    }

    public static Presignature decode(Bytes encoded) {
        MalformedException.unless(encoded.length() == LENGTH, "a presignature is not " + LENGTH + " bytes long");
        Presignature presignature = new Presignature(new Decoder(encoded));
        MalformedException.unless(!presignature.f.isZero(), "a presignature's f is zero");
        MalformedException.unless(!presignature.alpha.isZero(), "a presignature's MAC key is zero");
        return presignature;
    }

    boolean authenticates(P256Scalar d1, P256Scalar tag) {
        return alpha.times(d1).plus(beta).encode().equals(tag.encode());
    }

    /** The log's half of {@code s = k·(h + f·(x + y))}, where the triple multiplies {@code k} by {@code x + y}. */
    Bytes answer(P256Scalar x, P256Scalar h, P256Scalar d1, P256Scalar e1) {
        P256Scalar d0 = k0.minus(a0);
        P256Scalar e0 = x.minus(b0);
        P256Scalar d = d0.plus(d1);
        P256Scalar e = e0.plus(e1);
        P256Scalar z0 = c0.plus(d.times(b0)).plus(e.times(a0)).plus(d.times(e));
        P256Scalar s0 = k0.times(h).plus(f.times(z0));
        return Encoder.versioned()
                .fixed(d0.encode())
                .fixed(e0.encode())
                .fixed(f.encode())
                .fixed(s0.encode())
                .finish();
    }

    @Override
    public String toString() {
        return "Presignature[redacted]";
    }
}
