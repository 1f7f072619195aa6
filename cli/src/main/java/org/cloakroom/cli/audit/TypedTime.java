package org.cloakroom.cli.audit;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.core.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/** A time as people type it. What could mean two moments is refused. */
final class TypedTime {
    private static final String EXAMPLES = "Write it as 2027-01-15, 2027-01-15 14:30, 15 Jan 2027, yesterday or 7d.";

    private static final Pattern AGO =
            Pattern.compile("(\\d{1,4}) ?(min|mins|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?");
    private static final Pattern WITH_TIME =
            Pattern.compile("(?<date>.+?)(?:t|,? (?:at )?)(?<hour>\\d{1,2})(?=:| ?[ap]m)"
                    + "(?::(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d{1,9})?)?)?(?: ?(?<half>[ap])m)?"
                    + "(?: ?(?<zone>[a-z]+|(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?))?");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4})");
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final List<Pattern> NAMED_MONTH = List.of(
            Pattern.compile(DAY + "[ -]" + MONTH + ",?[ -](?<year>\\d{4})"),
            Pattern.compile(MONTH + " " + DAY + ",? (?<year>\\d{4})"));

    private TypedTime() {}

    /** From the first to the last second of what was typed, so that a day as an end includes that day. */
    static TimeRange read(String option, String typed, ZoneId zone, Instant now) {
        try {
            TimeRange span = read(
                    typed.replaceAll("[\\h\\s]+", " ").strip().toLowerCase(Locale.ROOT),
                    now.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
            MalformedException.unless(span.from().isAfter(Instant.EPOCH), "is not after 1970.");
            return span;
        } catch (MalformedException e) {
            throw new CommandFailure(Terminal.printable("%s \"%s\" %s".formatted(option, typed, e.getMessage())));
        } catch (DateTimeException e) {
            throw new CommandFailure(Terminal.printable(
                    "%s \"%s\" is no date or time that exists. %s".formatted(option, typed, EXAMPLES)));
        }
    }

    private static TimeRange read(String text, ZonedDateTime now) {
        Matcher ago = AGO.matcher(text);
        if (text.equals("now") || ago.matches()) {
            Instant moment = (text.equals("now") ? now : now.minus(Long.parseLong(ago.group(1)), unitOf(ago.group(2))))
                    .toInstant();
            return new TimeRange(moment, moment);
        }
        Matcher timed = WITH_TIME.matcher(text);
        if (timed.matches()) {
            Instant start = momentOf(
                    dateOf(timed.group("date"), now).atTime(timeOf(timed)),
                    timed.group("zone") == null ? now.getZone() : offsetOf(timed.group("zone")));
            return new TimeRange(start, start.plusSeconds(timed.group("second") == null ? 59 : 0));
        }
        LocalDate day = dateOf(text, now);
        return new TimeRange(
                day.atStartOfDay(now.getZone()).toInstant(),
                day.plusDays(1).atStartOfDay(now.getZone()).toInstant().minusSeconds(1));
    }

    private static ChronoUnit unitOf(String word) {
        return switch (word.charAt(0)) {
            case 'm' -> ChronoUnit.MINUTES;
            case 'h' -> ChronoUnit.HOURS;
            case 'd' -> ChronoUnit.DAYS;
            default -> ChronoUnit.WEEKS;
        };
    }

    private static LocalDate dateOf(String text, ZonedDateTime now) {
        if (text.equals("today") || text.equals("yesterday")) {
            return now.toLocalDate().minusDays(text.equals("today") ? 0 : 1);
        }
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return LocalDate.of(number(date.group(1)), number(date.group(2)), number(date.group(3)));
        }
        date = YEAR_LAST.matcher(text);
        if (date.matches()) {
            int first = number(date.group(1));
            int second = number(date.group(3));
            MalformedException.unless(
                    first == second || Math.max(first, second) > 12,
                    "is ambiguous: either number could be the month. " + EXAMPLES);
            return LocalDate.of(number(date.group(4)), Math.min(first, second), Math.max(first, second));
        }
        Matcher named = NAMED_MONTH.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(() ->
                        new MalformedException("is not a date with a day, a month and a whole year. " + EXAMPLES));
        Month month = Stream.of(Month.values())
                .filter(one -> one.name().toLowerCase(Locale.ROOT).startsWith(named.group("month")))
                .findFirst()
                .orElseThrow(() -> new MalformedException("has no English month. " + EXAMPLES));
        return LocalDate.of(number(named.group("year")), month, number(named.group("day")));
    }

    private static LocalTime timeOf(Matcher time) {
        int hour = number(time.group("hour"));
        if (time.group("half") != null) {
            MalformedException.unless(hour >= 1 && hour <= 12, "has an hour that does not go with am or pm.");
            hour = hour % 12 + (time.group("half").equals("p") ? 12 : 0);
        }
        return LocalTime.of(hour, number(time.group("minute")), number(time.group("second")));
    }

    private static ZoneId offsetOf(String text) {
        if (List.of("z", "utc", "gmt").contains(text)) {
            return ZoneOffset.UTC;
        }
        MalformedException.unless(
                !text.matches("[a-z]+"),
                "has an abbreviation for its zone, and those are ambiguous. Give an offset such as +01:00, or --zone.");
        return ZoneOffset.of(text.replaceFirst("^[a-z]*", "").replaceFirst("^(.)(\\d:)", "$10$2"));
    }

    private static Instant momentOf(LocalDateTime local, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        MalformedException.unless(!offsets.isEmpty(), "does not exist in " + zone + ", where the clocks skip it.");
        MalformedException.unless(
                offsets.size() == 1,
                "is ambiguous: it comes twice in " + zone + ". Add one of the offsets " + offsets + ".");
        return local.toInstant(offsets.get(0));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
