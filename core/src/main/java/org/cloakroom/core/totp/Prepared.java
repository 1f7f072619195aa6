package org.cloakroom.core.totp;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.garbling.InputKeys;

/** What the log keeps of a finished preparation: 360 to 450 secret bytes. Two answers from it give away the log's shares. */
public final class Prepared {
    private final Suite suite;
    private final Bytes keys;

    Prepared(Suite suite, Bytes keys) {
        this.suite = suite;
        this.keys = keys;
    }

    /** Cheap: it builds no circuit. */
    public static Prepared decode(Bytes encoded) {
        return Decoder.whole(encoded, in -> new Prepared(Suite.read(in), in.rest()));
    }

    public Bytes encode() {
        return Encoder.versioned().u8(suite.id()).fixed(keys).finish();
    }

    public Suite suite() {
        return suite;
    }

    InputKeys keys() {
        return InputKeys.decode(suite.plan(), keys);
    }

    @Override
    public String toString() {
        return "Prepared[redacted]";
    }
}
