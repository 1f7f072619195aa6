package org.cloakroom.cli.audit.timeline;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.cloakroom.cli.audit.source.TimeRange;

/** Times for people to read. Each has its offset, because an hour comes twice when the clocks go back. */
public record Times(ZoneId zone) {
    private static final DateTimeFormatter FORM = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx", Locale.ROOT);

    public String of(Instant time) {
        return FORM.format(time.atZone(zone));
    }

    public String of(TimeRange range) {
        if (range.hasStart()) {
            return of(range.from()) + (range.hasEnd() ? " to " + of(range.to()) : " onwards");
        }
        return range.hasEnd() ? "up to " + of(range.to()) : "all time";
    }

    public String zoneName() {
        return zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }
}
