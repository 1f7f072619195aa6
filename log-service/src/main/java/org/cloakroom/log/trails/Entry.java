package org.cloakroom.log.trails;

import java.util.Optional;
import org.cloakroom.core.audit.TrailRecord;

/**
 * A record to add.
 *
 * @param limit how many live marks the mark's source may have in the owner's trail
 */
public record Entry(TrailRecord record, Optional<Mark> mark, int limit) {
    /** It is added each time, and counts against nobody. */
    public static Entry plain(TrailRecord record) {
        return new Entry(record, Optional.empty(), 0);
    }

    /** It is added once for as long as its mark lasts. */
    public static Entry marked(TrailRecord record, Mark mark, int limit) {
        return new Entry(record, Optional.of(mark), limit);
    }
}
