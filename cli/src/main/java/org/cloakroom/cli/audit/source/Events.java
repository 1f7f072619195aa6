package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.cloakroom.cli.CommandFailure;

/** Keycloak's events in a range, oldest first, one page at a time. Where Keycloak fails, they end, and the rest is reported missing. */
public final class Events {
    private static final int PAGE = 1000;

    private final Realm realm;
    private final Optional<String> user;
    private final Deque<KeycloakEvent> page = new ArrayDeque<>();
    private Optional<EventMark> mark = Optional.empty();
    private TimeRange rest;
    /** How many of the first second of {@link #rest} have been read. An offset from the very start would get slower with each page. */
    private int alreadyRead;

    private boolean ended;
    private boolean saved = true;
    private Optional<String> failure = Optional.empty();

    public Events(Realm realm, Optional<String> user, TimeRange range) {
        this.realm = realm;
        this.user = user;
        this.rest = range;
    }

    /** All of the realm's that the mark has not passed. Taking one moves the mark. */
    public static Events after(EventMark mark, Realm realm) {
        Events events = new Events(realm, Optional.empty(), new TimeRange(mark.from(), TimeRange.ALL.to()));
        events.mark = Optional.of(mark);
        return events;
    }

    public Optional<KeycloakEvent> peek() {
        while (page.isEmpty() && !ended) {
            fetch();
        }
        return Optional.ofNullable(page.peek());
    }

    public KeycloakEvent take() {
        KeycloakEvent event = page.remove();
        mark.ifPresent(reached -> reached.add(event));
        return event;
    }

    public boolean areSaved() {
        return saved;
    }

    public Optional<String> failure() {
        return failure;
    }

    private void fetch() {
        try {
            JsonNode answer = realm.events(user, rest, alreadyRead, PAGE);
            saved = answer.path("saved").asBoolean();
            answer.path("events").forEach(event -> page.add(new KeycloakEvent(event)));
        } catch (CommandFailure e) {
            failure = Optional.of(String.valueOf(e.getMessage()));
        }
        ended = page.size() < PAGE;
        for (KeycloakEvent event : page) {
            Instant second = event.time().truncatedTo(ChronoUnit.SECONDS);
            alreadyRead = second.equals(rest.from()) ? alreadyRead + 1 : 1;
            rest = new TimeRange(second, rest.to());
        }
        mark.ifPresent(reached -> page.removeIf(reached::knows));
    }
}
