package org.cloakroom.cli.audit.export;

import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;

/** RFC 4180, in which no cell is a formula and every row is one line. */
public final class Csv implements Format {
    private static final CSVFormat FORM =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();
    /** Without it, Excel does not read UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    /** Also after a semicolon, at which spreadsheets in much of Europe start a cell whatever the quotes. The wide signs count in East Asia. */
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*[-=+@\uFF0D\uFF1D\uFF0B\uFF20])");

    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final Map<String, Function<Event, String>> columns = new LinkedHashMap<>();

    public Csv(Times times) {
        columns.put("time", event -> LOCAL.format(event.time().atZone(times.zone())));
        columns.put("time_zone", event -> times.zoneName());
        columns.put("time_utc", event -> event.time().toString());
        columns.put("event", event -> event.kind().code());
        columns.put("user", Event::userLabel);
        columns.put("user_id", Event::userKey);
        columns.put("where", Event::whereLabel);
        columns.put("device", Event::deviceLabel);
        columns.put("address", event -> event.address().orElse(""));
        columns.put("detail", Event::detail);
        columns.put("id", Event::id);
    }

    @Override
    public String start() {
        return BYTE_ORDER_MARK + row(columns.keySet().stream());
    }

    @Override
    public String of(List<Event> batch) {
        return batch.stream()
                .map(event -> row(columns.values().stream().map(column -> inert(column.apply(event)))))
                .collect(Collectors.joining());
    }

    static String inert(String text) {
        return FORMULA.matcher(Terminal.printable(text.replaceAll("\\R|\\t", " ")))
                .replaceAll("$1'");
    }

    private static String row(Stream<String> cells) {
        return FORM.format(cells.toArray()) + FORM.getRecordSeparator();
    }
}
