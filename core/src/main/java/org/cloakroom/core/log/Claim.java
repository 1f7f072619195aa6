package org.cloakroom.core.log;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;

/** Who says that they make a request, and when. The nonce tells two equal requests apart. */
public record Claim(Bytes account, Bytes device, long time, Bytes nonce) {
    public static final int NONCE_LENGTH = 16;

    static Claim read(Decoder in) {
        return new Claim(in.fixed(Ids.LENGTH), in.fixed(Ids.LENGTH), in.u64(), in.fixed(NONCE_LENGTH));
    }

    /** What the device signs, and what a record names. {@code path} runs from {@code /v1} to the end of the query. */
    public Bytes request(G1 logKey, String method, String path, Bytes body) {
        return Bytes.digest(
                Authorization.LABEL, logKey.encode(), encode(), Bytes.utf8(method), Bytes.utf8(path), body.sha256());
    }

    Bytes encode() {
        return Encoder.versioned()
                .fixed(account)
                .fixed(device)
                .u64(time)
                .fixed(nonce)
                .finish();
    }
}
