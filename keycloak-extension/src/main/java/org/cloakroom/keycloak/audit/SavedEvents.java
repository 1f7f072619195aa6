package org.cloakroom.keycloak.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.cloakroom.keycloak.holders.HolderHistory;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.events.Details;
import org.keycloak.events.Event;
import org.keycloak.events.EventQuery;
import org.keycloak.events.EventStoreProvider;
import org.keycloak.events.EventType;

/**
 * Those of Keycloak's saved events that belong in a timeline.
 *
 * @param to in milliseconds, inclusive
 */
record SavedEvents(Transactions transactions, Optional<String> user, long to) {
    private static final int BATCH = 1000;

    /** The rest can name sessions, or hold what somebody typed in place of their username. */
    private static final Set<String> DETAILS = Set.of(
            Details.AUTH_METHOD,
            Details.IDENTITY_PROVIDER,
            HolderHistory.DEVICE_NAME,
            HolderHistory.BY,
            HolderHistory.CAUSE);

    /** By time and then by id, since a database may order the events of one millisecond differently for each page. */
    List<Map<String, Object>> page(long from, int first, int max) {
        List<Map<String, Object>> page = new ArrayList<>();
        long toSkip = first;
        long next = from;
        int size = BATCH;
        while (page.size() < max && next <= to) {
            List<Event> batch = read(next, size);
            // A full batch may end in the middle of a millisecond, which is then left to the next.
            long end = batch.size() < size ? to + 1 : batch.get(size - 1).getTime();
            for (Event event : batch) {
                if (event.getTime() < end && belongs(event) && toSkip-- <= 0 && page.size() < max) {
                    page.add(toJson(event));
                }
            }
            size = end == next ? size * 2 : BATCH;
            next = end;
        }
        return page;
    }

    private List<Event> read(long from, int size) {
        return transactions.call(session -> {
            EventQuery query = session.getProvider(EventStoreProvider.class)
                    .createQuery()
                    .realm(transactions.realmId())
                    .type(EventType.LOGIN, EventType.LOGIN_ERROR, HolderHistory.TYPE)
                    .fromDate(from)
                    .toDate(to)
                    .orderByAscTime()
                    .maxResults(size);
            return user.map(query::user)
                    .orElse(query)
                    .getResultStream()
                    .sorted(Comparator.comparingLong(Event::getTime).thenComparing(Event::getId))
                    .toList();
        });
    }

    private static boolean belongs(Event event) {
        return event.getUserId() != null
                && (event.getType() != HolderHistory.TYPE || details(event).containsKey(HolderHistory.WHAT));
    }

    private static Map<String, Object> toJson(Event event) {
        Map<String, String> details = new TreeMap<>(details(event));
        Map<String, Object> json = new TreeMap<>(Map.of(
                "id", event.getId(),
                "time", event.getTime(),
                "user", event.getUserId(),
                "type", details.getOrDefault(HolderHistory.WHAT, event.getType().name())));
        Optional.ofNullable(event.getClientId()).ifPresent(client -> json.put("client", client));
        Optional.ofNullable(event.getIpAddress()).ifPresent(address -> json.put("address", address));
        Optional.ofNullable(event.getError()).ifPresent(error -> json.put("error", error));
        Optional.ofNullable(details.get(HolderHistory.DEVICE)).ifPresent(device -> json.put("device", device));
        details.keySet().retainAll(DETAILS);
        json.put("details", details);
        return json;
    }

    private static Map<String, String> details(Event event) {
        return Objects.requireNonNullElse(event.getDetails(), Map.of());
    }
}
