package org.cloakroom.core.totp;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.ot.Aes;

/** The log's share of one entry's secret. */
public final class CodeShare {
    public static final int LENGTH = 144;
    public static final int SHIFT_LENGTH = 32;

    private final Bytes value;

    private CodeShare(Bytes value) {
        this.value = value;
    }

    public static CodeShare read(Decoder in) {
        return new CodeShare(in.fixed(LENGTH));
    }

    public Bytes encode() {
        return value;
    }

    /** The same seed shifts it back. */
    public CodeShare shifted(Bytes seed, Bytes id) {
        MalformedException.unless(seed.length() == SHIFT_LENGTH, "a code's shift must have " + SHIFT_LENGTH + " bytes");
        return new CodeShare(Aes.addStream(Bytes.digest("cloakroom/v1/totp/shift", seed, id), value));
    }

    @Override
    public String toString() {
        return "CodeShare[redacted]";
    }
}
