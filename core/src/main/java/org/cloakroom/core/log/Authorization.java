package org.cloakroom.core.log;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/** The header with which a device signs a request. */
public record Authorization(Claim claim, Proof signature) {
    public static final String SCHEME = "Cloakroom";

    static final String LABEL = "cloakroom/v1/log/request";

    public static Authorization sign(Claim claim, Bytes request, Scalar deviceSecret, Randomness randomness) {
        return new Authorization(claim, Schnorr.sign(LABEL, deviceSecret, randomness, request));
    }

    public static Authorization parse(String header) {
        String prefix = SCHEME + " ";
        MalformedException.unless(
                header.regionMatches(true, 0, prefix, 0, prefix.length()), "the scheme is not " + SCHEME);
        return Decoder.whole(
                Bytes.fromBase64Url(header.substring(prefix.length())),
                in -> new Authorization(Claim.read(in), Schnorr.read(in)));
    }

    public boolean signs(Bytes request, G1 deviceKey) {
        return Schnorr.verify(LABEL, deviceKey, signature, request);
    }

    public String header() {
        Encoder out = new Encoder().fixed(claim.encode());
        return SCHEME + " " + signature.writeTo(out).finish().toBase64Url();
    }
}
