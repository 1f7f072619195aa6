package org.cloakroom.cli.audit.export;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Times;

/** One object to a line, in ASCII, so that neither a terminal nor a locale can change it. */
public final class JsonLines implements Format {
    static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Function<Event, ObjectNode> object;

    JsonLines(Function<Event, ObjectNode> object) {
        this.object = object;
    }

    /** What {@code --json} prints. */
    public static JsonLines plain(Times times) {
        return new JsonLines(event -> {
            ObjectNode json = JSON.createObjectNode()
                    .put("id", event.id())
                    .put(
                            "time",
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                                    event.time().atZone(times.zone())))
                    .put("event", event.kind().code())
                    .put("user", event.user().map(Person::username).orElse(null))
                    .put("userId", event.userKey());
            event.user().filter(user -> !user.exists()).ifPresent(user -> json.put("userDeleted", true));
            event.where().ifPresent(where -> json.put("where", where));
            event.device().flatMap(Event.Device::name).ifPresent(name -> json.put("device", name));
            event.device().ifPresent(device -> json.put("deviceId", device.id()));
            event.address().ifPresent(address -> json.put("address", address));
            event.auditor().ifPresent(auditor -> json.put("auditor", auditor));
            event.record().ifPresent(number -> json.put("record", number));
            return event.detail().isEmpty() ? json : json.put("detail", event.detail());
        });
    }

    @Override
    public String of(List<Event> batch) {
        StringBuilder lines = new StringBuilder();
        try {
            for (Event event : batch) {
                lines.append(JSON.writeValueAsString(object.apply(event))).append('\n');
            }
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a tree of texts and numbers is always JSON", e);
        }
        return lines.toString();
    }
}
