package org.cloakroom.log.trails;

import java.time.Duration;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/**
 * What an owner's trail remembers of a record for a while, to know it when it comes again and to count it.
 *
 * @param source the credential or the auditor that it counts against
 */
public record Mark(Bytes id, Bytes source, long time, long until) {
    private static final int ID_LENGTH = 32;
    private static final int SOURCE_LENGTH = 16;

    /** Takes two digests. The id stays whole: a depositor who found two with one id would get a receipt without a record. */
    public static Mark of(Bytes id, Bytes source, long now, Duration lifetime) {
        return new Mark(id, source.slice(0, SOURCE_LENGTH), now, now + lifetime.toSeconds());
    }

    static Mark read(Decoder in) {
        return new Mark(in.fixed(ID_LENGTH), in.fixed(SOURCE_LENGTH), in.u64(), in.u64());
    }

    void writeTo(Encoder out) {
        out.fixed(id).fixed(source).u64(time).u64(until);
    }
}
