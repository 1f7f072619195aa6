package org.cloakroom.cli.audit.source;

import java.time.Duration;
import java.time.Instant;

/** Whole seconds, with both ends included. */
public record TimeRange(Instant from, Instant to) {
    public static final TimeRange ALL = new TimeRange(Instant.EPOCH, Instant.parse("9999-12-31T23:59:59Z"));

    public boolean hasStart() {
        return from.isAfter(ALL.from);
    }

    public boolean hasEnd() {
        return to.isBefore(ALL.to);
    }

    public boolean contains(Instant time) {
        return !time.isBefore(from) && time.getEpochSecond() <= to.getEpochSecond();
    }

    public TimeRange widenedBy(Duration margin) {
        return new TimeRange(from.minus(margin), to.plus(margin));
    }
}
