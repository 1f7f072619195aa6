package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cloakroom.core.encoding.JsonObject;

/**
 * How far Keycloak's events have been read. They have no positions, and one can be saved after a later one, so each reading goes back a
 * little, and skips those that it knows.
 */
public final class EventMark {
    private static final Duration OVERLAP = Duration.ofMinutes(2);

    /** Times by id. */
    private final Map<String, Instant> recent = new LinkedHashMap<>();

    private Instant from;

    public EventMark(Instant from) {
        this.from = from;
    }

    public static EventMark fromJson(JsonObject json) {
        EventMark mark = new EventMark(json.time("from"));
        json.objects("recent", Integer.MAX_VALUE)
                .forEach(event -> mark.recent.put(event.text("id"), event.time("time")));
        return mark;
    }

    public Instant from() {
        return from;
    }

    public void writeTo(ObjectNode json) {
        var events = json.put("from", from.getEpochSecond()).putArray("recent");
        recent.forEach((id, time) -> events.addObject().put("id", id).put("time", time.getEpochSecond()));
    }

    boolean knows(KeycloakEvent event) {
        return recent.containsKey(event.id());
    }

    void add(KeycloakEvent event) {
        Instant second = event.time().truncatedTo(ChronoUnit.SECONDS);
        recent.put(event.id(), second);
        if (second.minus(OVERLAP).isAfter(from)) {
            from = second.minus(OVERLAP);
            recent.values().removeIf(from::isAfter);
        }
    }
}
