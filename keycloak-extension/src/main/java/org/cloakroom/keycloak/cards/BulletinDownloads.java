package org.cloakroom.keycloak.cards;

import jakarta.ws.rs.core.StreamingOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.keycloak.util.JsonSerialization;

/**
 * Bounds what a node spends on long bulletins. Anybody may ask for one, and a client that does not read it holds one of
 * Keycloak's threads and up to its length in buffers.
 */
final class BulletinDownloads {
    /** In characters: some 6,000 revoked cards. */
    static final int LONG = 256 * 1024;

    static final int LONG_AT_ONCE = 16;
    /** With those that have lost their place. By default Keycloak has 50 threads or more, and logins need the rest. */
    static final int MOST_THREADS = 32;
    /** An answer may never be written, as when the request's transaction fails. */
    static final Duration TIME_TO_BEGIN = Duration.ofSeconds(10);
    /** A client that never reads must not keep its place for good. */
    static final Duration TIME_TO_FINISH = Duration.ofMinutes(10);

    private final Map<Object, Instant> placesUntil = new ConcurrentHashMap<>();
    private final Set<Object> writing = ConcurrentHashMap.newKeySet();

    /** What writes the answer as JSON. Empty if its bulletin is long and all places are taken. */
    synchronized Optional<StreamingOutput> admit(Map<String, ?> answer, int bulletinLength, Instant now) {
        if (bulletinLength <= LONG) {
            return Optional.of(out -> JsonSerialization.writeValueToStream(out, answer));
        }
        placesUntil.values().removeIf(now::isAfter);
        long overdue = writing.stream()
                .filter(place -> !placesUntil.containsKey(place))
                .count();
        if (placesUntil.size() >= LONG_AT_ONCE || placesUntil.size() + overdue >= MOST_THREADS) {
            return Optional.empty();
        }
        Object place = new Object();
        placesUntil.put(place, now.plus(TIME_TO_BEGIN));
        return Optional.of(out -> {
            placesUntil.put(place, now.plus(TIME_TO_FINISH));
            writing.add(place);
            try {
                JsonSerialization.writeValueToStream(out, answer);
            } finally {
                writing.remove(place);
                placesUntil.remove(place);
            }
        });
    }
}
