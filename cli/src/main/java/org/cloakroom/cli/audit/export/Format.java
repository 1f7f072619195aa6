package org.cloakroom.cli.audit.export;

import java.util.List;
import org.cloakroom.cli.audit.timeline.Event;

/** Turns events into text, a batch at a time. */
public interface Format {
    /** What a new file begins with. */
    default String start() {
        return "";
    }

    String of(List<Event> batch);

    /** @param assurance how far the events have been checked */
    default String end(String assurance, List<String> gaps) {
        return "";
    }
}
