package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;

/** The fields that a browser posts to the callback. A GET has none. */
record HolderOfKeyForm(Map<String, String> fields) {
    private static final int MAX_FIELDS = 8;

    static HolderOfKeyForm parse(Bytes body) {
        MalformedException.unless(body.length() > 0, "the body is empty, or another filter has read it");
        String[] pairs = new String(body.toArray(), UTF_8).split("&", MAX_FIELDS + 1);
        MalformedException.unless(pairs.length <= MAX_FIELDS, "the form has over 8 fields");
        Map<String, String> fields = new HashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            MalformedException.unless(parts.length == 2, "the body is not a form");
            MalformedException.unless(fields.put(parts[0], decode(parts[1])) == null, "the form repeats a field");
        }
        return new HolderOfKeyForm(fields);
    }

    Optional<String> field(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("the form has a broken escape");
        }
    }
}
