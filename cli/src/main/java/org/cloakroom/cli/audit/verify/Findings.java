package org.cloakroom.cli.audit.verify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.cloakroom.cli.audit.source.Breach;

/** What is wrong with a log. Of each kind it keeps the first few, and counts the rest. */
public final class Findings {
    private static final int SHOWN = 20;

    private final Map<Breach.Kind, List<String>> first = new EnumMap<>(Breach.Kind.class);
    private final Map<Breach.Kind, Long> counts = new EnumMap<>(Breach.Kind.class);

    void add(Breach.Kind kind, Supplier<String> sentence) {
        if (counts.merge(kind, 1L, Long::sum) <= SHOWN) {
            first.computeIfAbsent(kind, none -> new ArrayList<>()).add(sentence.get());
        }
    }

    /** For the one that says most. */
    void addFirst(Breach.Kind kind, String sentence) {
        counts.merge(kind, 1L, Long::sum);
        first.computeIfAbsent(kind, none -> new ArrayList<>()).add(0, sentence);
    }

    public Optional<Breach.Kind> gravest() {
        return counts.keySet().stream().findFirst();
    }

    boolean has(Breach.Kind kind) {
        return counts.containsKey(kind);
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        first.forEach((kind, sentences) -> {
            lines.addAll(sentences);
            long more = counts.getOrDefault(kind, 0L) - sentences.size();
            if (more > 0) {
                lines.add("Further findings of this kind: " + more + ".");
            }
        });
        return lines;
    }
}
