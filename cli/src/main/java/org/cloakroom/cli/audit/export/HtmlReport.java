package org.cloakroom.cli.audit.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;

/** One page that needs no network and runs no script. It starts with a summary, so it is written only at the end. */
public final class HtmlReport implements Format {
    private static final int MAX_EVENTS = 20_000;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE, d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

    private final List<Event> events = new ArrayList<>();
    private final String issuer;
    private final Optional<Person> person;
    private final TimeRange range;
    private final Times times;

    public HtmlReport(String issuer, Optional<Person> person, TimeRange range, Times times) {
        this.issuer = issuer;
        this.person = person;
        this.range = range;
        this.times = times;
    }

    @Override
    public String of(List<Event> batch) {
        events.addAll(batch);
        if (events.size() > MAX_EVENTS) {
            throw new CommandFailure(
                    "A report holds at most 20,000 events. Name a user or a shorter range, or export as OCSF or CSV.");
        }
        return "";
    }

    @Override
    public String end(String assurance, List<String> gaps) {
        Map<String, Object> page = new HashMap<>();
        page.put("title", person.map(one -> plain(one.label())).orElse("All users"));
        page.put("userId", person.map(one -> plain(one.id())).orElse(""));
        page.put("withUsers", person.isEmpty());
        page.put("issuer", issuer);
        page.put("range", times.of(range));
        page.put("zone", times.zoneName());
        page.put("made", times.of(Instant.now()));
        page.put("assurance", assurance);
        page.put("gaps", gaps);
        page.put("hasEvents", !events.isEmpty());
        if (!events.isEmpty()) {
            Chart chart = new Chart(events, times);
            List<Map<String, Object>> reached = reached();
            page.putAll(Map.of(
                    "lanes", chart.lanes(),
                    "ticks", chart.ticks(),
                    "days", days(),
                    "reached", reached,
                    "hasReached", !reached.isEmpty(),
                    "sealed", events.stream().filter(HtmlReport::isStillSealed).count()));
        }
        try (Reader template = new InputStreamReader(
                Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.mustache")), UTF_8)) {
            return Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .zeroIsFalse(true)
                    .compile(template)
                    .execute(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Map<String, Object>> reached() {
        return grouped(
                        events.stream().filter(event -> event.kind().isSealed() && !isStillSealed(event)),
                        Event::whereLabel)
                .map(visits -> Map.<String, Object>of(
                        "where", plain(visits.get(0).whereLabel()),
                        "count", visits.size(),
                        "first", times.of(visits.get(0).time()),
                        "last", times.of(visits.get(visits.size() - 1).time()),
                        "devices",
                                plain(visits.stream()
                                        .map(Event::deviceLabel)
                                        .filter(label -> !label.isEmpty())
                                        .distinct()
                                        .collect(Collectors.joining(", ")))))
                .toList();
    }

    private List<Map<String, Object>> days() {
        return grouped(events.stream(), this::dayOf)
                .map(ofDay -> Map.<String, Object>of(
                        "day", dayOf(ofDay.get(0)),
                        "events", ofDay.stream().map(this::row).toList()))
                .toList();
    }

    private String dayOf(Event event) {
        return DAY.format(event.time().atZone(times.zone()));
    }

    private Map<String, Object> row(Event event) {
        return Map.of(
                "clock", CLOCK.format(event.time().atZone(times.zone())),
                "time", times.of(event.time()),
                "style", Lane.of(event).style(),
                "label", event.kind().label(),
                "user", plain(event.userLabel()),
                "where", plain(event.where().orElse("")),
                "isSealed", isStillSealed(event),
                "device", plain(event.deviceLabel()),
                "address", plain(event.address().orElse("")),
                "detail", plain(event.detail()));
    }

    private static Stream<List<Event>> grouped(Stream<Event> events, Function<Event, String> key) {
        Map<String, List<Event>> groups =
                events.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return groups.values().stream();
    }

    private static boolean isStillSealed(Event event) {
        return event.kind().isSealed() && event.where().isEmpty();
    }

    /** The template escapes markup. This is against characters that hide or reverse text. */
    private static String plain(String text) {
        return text.lines().map(Terminal::printable).collect(Collectors.joining("\n"));
    }
}
