package org.cloakroom.core.holderofkey;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.pbc.RealmKey;

/** SPK′, with the id of the realm's key that made it. */
public record AssertionProof(Bytes keyId, Bytes signature) {
    public static AssertionProof parse(String text) {
        return Decoder.whole(
                Bytes.fromBase64Url(text), in -> new AssertionProof(in.fixed(RealmKey.ID_LENGTH), in.rest()));
    }

    public String text() {
        return Encoder.versioned().fixed(keyId).fixed(signature).finish().toBase64Url();
    }
}
