package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/** A record. Once it is {@code pruned}, {@code data} is the digest of its content in place of the content. */
public record StoredRecord(long time, boolean pruned, Bytes data) {
    public static StoredRecord decode(Bytes item) {
        return Decoder.whole(item, in -> new StoredRecord(in.u64(), in.flag(), in.rest()));
    }

    Bytes encode() {
        return Encoder.versioned().u64(time).flag(pruned).fixed(data).finish();
    }

    StoredRecord prunedIfBefore(long cutoff) {
        return pruned || time >= cutoff ? this : new StoredRecord(time, true, data.sha256());
    }
}
