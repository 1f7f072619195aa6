package org.cloakroom.cli.audit.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cloakroom.cli.audit.timeline.Event;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;

/** For a terminal. A column with nothing in it is left out, and a later batch that needs more room gets its own heading. */
public final class Table implements Format {
    private record Column(String heading, Function<Event, String> value) {}

    private final List<Column> columns = new ArrayList<>();
    private final int[] widths;
    private long rows;

    public Table(Times times, boolean withUsers) {
        columns.add(new Column("Time", event -> times.of(event.time())));
        if (withUsers) {
            columns.add(new Column("User", Event::userLabel));
        }
        columns.add(new Column("Event", event -> event.kind().label()));
        columns.add(new Column("Where", Event::whereLabel));
        columns.add(new Column("Device", Event::deviceLabel));
        columns.add(new Column("Address", event -> event.address().orElse("")));
        widths = new int[columns.size()];
    }

    @Override
    public String of(List<Event> batch) {
        int[] before = widths.clone();
        for (int i = 0; i < widths.length; i++) {
            Column column = columns.get(i);
            int needed = batch.stream()
                    .map(column.value())
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            widths[i] = Math.max(
                    widths[i],
                    needed == 0 ? 0 : Math.max(needed, column.heading().length()));
        }
        StringBuilder text = new StringBuilder(Arrays.equals(before, widths) ? "" : line(Column::heading));
        for (Event event : batch) {
            text.append(line(column -> column.value().apply(event)));
            if (!event.detail().isEmpty()) {
                text.append(" ".repeat(widths[0] + 4)
                        + Terminal.printable(event.detail().replaceAll("\\R", " "))
                        + System.lineSeparator());
            }
        }
        rows += batch.size();
        return text.toString();
    }

    @Override
    public String end(String assurance, List<String> gaps) {
        return "%s%n".formatted(rows == 0 ? "Nothing in this range." + System.lineSeparator() : "");
    }

    private String line(Function<Column, String> cell) {
        return IntStream.range(0, widths.length)
                        .filter(i -> widths[i] > 0)
                        .mapToObj(
                                i -> ("%-" + widths[i] + "s").formatted(Terminal.printable(cell.apply(columns.get(i)))))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()
                + System.lineSeparator();
    }
}
