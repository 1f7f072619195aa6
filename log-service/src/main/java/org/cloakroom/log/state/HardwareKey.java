package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** A WebAuthn credential. {@code credential} is its attested credential data, which holds its public key. */
public record HardwareKey(Bytes id, Bytes credential, long counter, long addedAt) {
    static HardwareKey read(Decoder in) {
        return new HardwareKey(in.blob(), in.blob(), in.u32(), in.u64());
    }

    void writeTo(Encoder out) {
        out.blob(id).blob(credential).u32(counter).u64(addedAt);
    }
}
