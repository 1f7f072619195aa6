package org.cloakroom.cli.audit.timeline;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.cloakroom.cli.audit.source.Events;
import org.cloakroom.cli.audit.source.Excerpt;
import org.cloakroom.cli.audit.source.KeycloakEvent;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.Subject;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;

/** Merges trails and Keycloak's events by time, and hands them out in batches, so that a realm's takes no more memory than a user's. */
public final class Timeline implements Closeable {
    private final Realm realm;
    private final People people;
    private final RecordEvents records;
    private final List<Excerpt> excerpts = new ArrayList<>();
    private final Set<TrailRecord.Opening> openings = new HashSet<>();
    private final Instant now = Instant.now();
    private Optional<Events> events = Optional.empty();
    private long count;
    private long pastRetention;
    private long removedEarly;

    public Timeline(Realm realm, Log log, Opened opened, Times times) {
        this.realm = realm;
        people = new People(realm, log);
        records = new RecordEvents(people, opened, new PasswordNames(log), times);
    }

    /** It is closed with this. */
    public void add(Excerpt excerpt) {
        excerpts.add(excerpt);
    }

    public void add(Events saved) {
        events = Optional.of(saved);
    }

    /** Keycloak lists only present devices. The event that removed one still has its name. */
    public void nameDevicesOf(Subject subject, Instant since) {
        Person person = subject.person();
        Map<String, String> devices = new HashMap<>();
        Events later = new Events(realm, Optional.of(person.id()), new TimeRange(since, TimeRange.ALL.to()));
        while (later.peek().isPresent()) {
            KeycloakEvent event = later.take();
            event.field(KeycloakEvents.DEVICE)
                    .ifPresent(id -> event.detail(KeycloakEvents.DEVICE_NAME).ifPresent(name -> devices.put(id, name)));
        }
        devices.putAll(person.devices());
        people.assume(
                new Person(person.id(), person.username(), person.exists(), person.deviceBase(), devices),
                subject.owners());
    }

    public boolean hasMore() {
        return earliestExcerpt().isPresent() || events.flatMap(Events::peek).isPresent();
    }

    /** May be empty, where retention has removed every record of the batch. */
    public List<Event> nextBatch() throws IOException {
        List<Supplier<Event>> batch = new ArrayList<>();
        Set<Owner> owners = new HashSet<>();
        Set<String> users = new HashSet<>();
        for (int i = 0; i < Realm.MAX_NAMES && hasMore(); i++) {
            Optional<Excerpt> excerpt = earliestExcerpt().filter(this::precedesEvents);
            if (excerpt.isEmpty()) {
                KeycloakEvent event = events.orElseThrow().take();
                users.add(event.user());
                batch.add(() -> KeycloakEvents.of(event, people));
                continue;
            }
            Leaf leaf = excerpt.get().take();
            Optional<TrailRecord> record = leaf.record();
            if (record.filter(one -> isEcho(one, excerpt.get())).isPresent()) {
                continue;
            }
            if (record.isPresent()) {
                owners.add(record.get().owner());
                batch.add(() -> records.of(leaf, record.get()));
            } else if (leaf.content().isEmpty() && !leaf.isYoungerThan(Log.MIN_RETENTION, now)) {
                pastRetention++;
            } else {
                removedEarly += leaf.content().isEmpty() ? 1 : 0;
                batch.add(() -> records.unreadable(leaf, excerpt.get().owner()));
            }
        }
        people.learn(owners, users);
        count += batch.size();
        return batch.stream().map(Supplier::get).toList();
    }

    /** Once all is read: how far it has been checked. */
    public String assurance() {
        if (excerpts.stream().anyMatch(excerpt -> excerpt.passed().isEmpty())) {
            return "These records are on the log's word. Add --check to read the whole log and check them against its signed head.";
        }
        return "The log's records match its signed head. Names%s are on Keycloak's word."
                .formatted(events.isPresent() ? " and Keycloak's events" : "");
    }

    /** Once all is read: what is missing. */
    public List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        if (removedEarly > 0) {
            gaps.add("The log has removed content younger than 30 days, as it never may (records: %d)."
                    .formatted(removedEarly));
        }
        events.flatMap(Events::failure)
                .ifPresent(why ->
                        gaps.add("Keycloak's events could not be read, so they are missing or incomplete: " + why));
        if (events.isPresent() && !events.get().areSaved()) {
            gaps.add(
                    "Keycloak keeps no events for this realm, so its logins, issuance, devices and revocations are missing.");
        }
        if (pastRetention > 0) {
            gaps.add("Records past the log's retention keep only their time and hash, and are left out (records: %d)."
                    .formatted(pastRetention));
        }
        return gaps;
    }

    /** How many events have been handed out. */
    public long count() {
        return count;
    }

    /** How many of the records read so far had a key. */
    public int openedRecords() {
        return records.openedCount();
    }

    public boolean hasContentRemovedEarly() {
        return removedEarly > 0;
    }

    public boolean lacksEvents() {
        return events.flatMap(Events::failure).isPresent();
    }

    @Override
    public void close() throws IOException {
        for (Excerpt excerpt : excerpts) {
            excerpt.close();
        }
    }

    /** The log records an opening in the wallet's trail and in the vault's, and a user's timeline shows it once. */
    private boolean isEcho(TrailRecord record, Excerpt from) {
        return from.owner().isPresent()
                && record.body() instanceof TrailRecord.Opening opening
                && !openings.add(opening);
    }

    private Optional<Excerpt> earliestExcerpt() {
        return excerpts.stream()
                .filter(excerpt -> excerpt.peek().isPresent())
                .min(Comparator.comparing(
                        excerpt -> excerpt.peek().orElseThrow().time()));
    }

    /** The log counts whole seconds. Within one, Keycloak's come first, since a login leads to a sign-on. */
    private boolean precedesEvents(Excerpt excerpt) {
        long second = excerpt.peek().orElseThrow().time().getEpochSecond();
        return events.flatMap(Events::peek).stream()
                .allMatch(event -> second < event.time().getEpochSecond());
    }
}
