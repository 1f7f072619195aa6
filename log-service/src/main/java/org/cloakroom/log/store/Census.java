package org.cloakroom.log.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.log.store.Peer.Range;
import org.cloakroom.log.store.Peer.Summary;

/** Lists the keys of a majority, among which is every key ever acknowledged. Holds one page at a time. */
final class Census {
    static final int PAGE_SIZE = 4096;

    /** {@code agreed} is empty where the members differ. */
    record Row(String key, Optional<Summary> agreed) {}

    private record Page(List<Row> rows, Optional<Range> next) {}

    private final Quorum quorum;
    private final int pageSize;

    Census(Quorum quorum, int pageSize) {
        this.quorum = quorum;
        this.pageSize = pageSize;
    }

    Stream<Row> of(String prefix) {
        return Stream.iterate(
                        startOf(0, prefix).map(this::page),
                        Optional::isPresent,
                        page -> page.flatMap(Page::next).map(this::page))
                .flatMap(page -> page.orElseThrow().rows().stream());
    }

    private Page page(Range range) {
        List<List<Summary>> lists = quorum.ask(peer -> peer.list(range));
        // Where the first full list ends, its member has not said what it holds.
        Optional<String> end = lists.stream()
                .filter(list -> list.size() == pageSize)
                .map(list -> list.get(pageSize - 1).key())
                .min(Comparator.naturalOrder());
        List<Row> rows = lists.stream()
                .flatMap(List::stream)
                .filter(summary -> end.isEmpty() || summary.key().compareTo(end.get()) < 0)
                .collect(groupingBy(Summary::key))
                .values()
                .stream()
                .map(copies -> row(copies, lists.size()))
                .toList();
        return new Page(
                rows,
                end.map(from -> new Range(range.segment(), range.prefix(), from, pageSize))
                        .or(() -> startOf(range.segment() + 1, range.prefix())));
    }

    private Optional<Range> startOf(int segment, String prefix) {
        return segment < Disk.SEGMENTS ? Optional.of(new Range(segment, prefix, "", pageSize)) : Optional.empty();
    }

    private static Row row(List<Summary> copies, int members) {
        Summary first = copies.get(0);
        boolean agreed = copies.size() == members && copies.stream().allMatch(first::equals);
        return new Row(first.key(), agreed ? Optional.of(first) : Optional.empty());
    }
}
