package org.cloakroom.cli.audit.export;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Times;

/** Where a report's marks lie on a line of time, in percent. Events that would overlap share one larger mark. */
final class Chart {
    private static final int COLUMNS = 100;
    private static final int MAX_TICKS = 7;
    private static final int MIN_RADIUS = 4;
    private static final int MAX_RADIUS = 10;
    private static final List<Duration> STEPS = Stream.of(
                    "PT10S",
                    "PT30S",
                    "PT1M",
                    "PT5M",
                    "PT15M",
                    "PT30M",
                    "PT1H",
                    "PT3H",
                    "PT6H",
                    "PT12H",
                    "P1D",
                    "P2D",
                    "P7D",
                    "P14D",
                    "P30D",
                    "P91D",
                    "P365D",
                    "P3650D",
                    "P365000D")
            .map(Duration::parse)
            .toList();

    private final List<Event> events;
    private final Times times;
    private final Instant start;
    private final Duration span;

    /** @param events at least one */
    Chart(List<Event> events, Times times) {
        this.events = events;
        this.times = times;
        List<Instant> moments = events.stream().map(Event::time).sorted().toList();
        Duration covered = Duration.between(moments.get(0), moments.get(moments.size() - 1));
        Duration margin = Collections.max(List.of(covered.dividedBy(25), STEPS.get(0)));
        start = moments.get(0).minus(margin);
        span = covered.plus(margin.multipliedBy(2));
    }

    List<Map<String, Object>> lanes() {
        Map<Lane, Map<Long, List<Event>>> lanes = events.stream()
                .collect(Collectors.groupingBy(
                        Lane::of,
                        TreeMap::new,
                        Collectors.groupingBy(event -> Math.round(shareOf(event.time()) * COLUMNS))));
        List<Map<String, Object>> rows = new ArrayList<>();
        lanes.forEach((lane, columns) -> rows.add(Map.of(
                "label", lane.label(),
                "style", lane.style(),
                "count", columns.values().stream().mapToInt(List::size).sum(),
                "marks", columns.values().stream().map(this::mark).toList())));
        return rows;
    }

    /** Counted in local time from a midnight, so that they fall on round hours and days. */
    List<Map<String, Object>> ticks() {
        Duration step = STEPS.stream()
                .filter(one -> span.compareTo(one.multipliedBy(MAX_TICKS)) <= 0)
                .findFirst()
                .orElseThrow();
        DateTimeFormatter form = DateTimeFormatter.ofPattern(patternFor(step), Locale.ENGLISH);
        return Stream.iterate(start.atZone(times.zone()).toLocalDate().atStartOfDay(), local -> local.plus(step))
                .map(local -> local.atZone(times.zone()))
                .dropWhile(tick -> shareOf(tick.toInstant()) < 0.02)
                .takeWhile(tick -> shareOf(tick.toInstant()) <= 0.98)
                .map(tick -> Map.<String, Object>of("x", percentOf(tick.toInstant()), "label", form.format(tick)))
                .toList();
    }

    private String patternFor(Duration step) {
        if (step.toDays() > 0) {
            return step.toDays() < 30 ? "d MMM" : "d MMM uuuu";
        }
        if (step.toMinutes() == 0) {
            return "HH:mm:ss";
        }
        return step.toHours() < 3 ? "HH:mm" : "d MMM HH:mm";
    }

    private Map<String, Object> mark(List<Event> together) {
        Event first = together.get(0);
        return Map.of(
                "x", percentOf(first.time()),
                "radius", Math.min(MAX_RADIUS, MIN_RADIUS + Math.round(Math.sqrt(together.size() - 1.0))),
                "title",
                        times.of(first.time())
                                + (together.size() == 1 ? "" : ", and " + (together.size() - 1) + " more"));
    }

    private String percentOf(Instant time) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * shareOf(time));
    }

    private double shareOf(Instant time) {
        return (double) Duration.between(start, time).toMillis() / span.toMillis();
    }
}
