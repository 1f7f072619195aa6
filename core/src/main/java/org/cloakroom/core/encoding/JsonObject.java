package org.cloakroom.core.encoding;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Typed access to a JSON object that some library has parsed. A missing or mistyped member is malformed. */
public final class JsonObject {
    private final Map<?, ?> members;

    public JsonObject(Map<?, ?> members) {
        this.members = members;
    }

    public String text(String name) {
        return as(String.class, members.get(name), name);
    }

    public Bytes bytes(String name) {
        return Bytes.fromBase64Url(text(name));
    }

    public boolean flag(String name) {
        return as(Boolean.class, members.get(name), name);
    }

    public long number(String name, long min, long max) {
        Object member = members.get(name);
        if (member instanceof Integer || member instanceof Long) {
            long value = ((Number) member).longValue();
            if (value >= min && value <= max) {
                return value;
            }
        }
        throw new MalformedException("\"" + name + "\" is not a whole number from " + min + " to " + max);
    }

    /** Seconds from 1970. */
    public Instant time(String name) {
        return Instant.ofEpochSecond(number(name, 0, Instant.MAX.getEpochSecond()));
    }

    public JsonObject object(String name) {
        return new JsonObject(as(Map.class, members.get(name), name));
    }

    public Optional<JsonObject> optionalObject(String name) {
        return members.get(name) == null ? Optional.empty() : Optional.of(object(name));
    }

    public List<JsonObject> objects(String name, int maxCount) {
        return elements(name, maxCount)
                .map(element -> new JsonObject(as(Map.class, element, name)))
                .toList();
    }

    public List<String> texts(String name, int maxCount) {
        return elements(name, maxCount)
                .map(element -> as(String.class, element, name))
                .toList();
    }

    private Stream<?> elements(String name, int maxCount) {
        List<?> elements = as(List.class, members.get(name), name);
        MalformedException.unless(elements.size() <= maxCount, "\"" + name + "\" has over " + maxCount + " entries");
        return elements.stream();
    }

    private static <T> T as(Class<T> type, @Nullable Object member, String name) {
        if (member == null || !type.isInstance(member)) {
            throw new MalformedException("\"" + name + "\" is missing or has the wrong type");
        }
        return type.cast(member);
    }
}
