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
    private static final int LENGTH = 16;

    /** Takes two digests, and keeps half of each. */
    public static Mark of(Bytes id, Bytes source, long now, Duration lifetime) {
        return new Mark(id.slice(0, LENGTH), source.slice(0, LENGTH), now, now + lifetime.toSeconds());
    }

    static Mark read(Decoder in) {
        return new Mark(in.fixed(LENGTH), in.fixed(LENGTH), in.u64(), in.u64());
    }

    void writeTo(Encoder out) {
        out.fixed(id).fixed(source).u64(time).u64(until);
    }
}
