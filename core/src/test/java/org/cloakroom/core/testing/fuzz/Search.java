package org.cloakroom.core.testing.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Jazzer's entry to a {@link FuzzSuite}. An input's first byte picks the target. It carries on past a finding, and saves
 * one input for each place at which a target fails.
 */
public final class Search {
    /** Jazzer changes bytes. These also swap whole tokens, which it would take long to come upon. */
    private static final int DAMAGED_SEEDS = 300;

    private static final Set<String> REPORTED = new HashSet<>();
    private static List<Target> targets;

    private Search() {}

    /**
     * @param arguments the suite's class, the folder that Jazzer then reads as its corpus, the most seconds to spend on
     *     damaged seeds, and perhaps the starts of the wanted targets' names
     */
    public static void fuzzerInitialize(String[] arguments) {
        try {
            prepare(arguments);
        } catch (Exception | Error failure) {
            // A suite's stub server would keep the JVM alive.
            failure.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void prepare(String[] arguments) throws Exception {
        List<String> wanted = List.of((arguments.length > 3 ? arguments[3] : "").split(",", -1));
        targets = ((FuzzSuite) ReflectionSupport.newInstance(Class.forName(arguments[0])))
                .targets().stream()
                        .filter(target -> wanted.stream().anyMatch(target.name()::startsWith))
                        .toList();
        if (targets.isEmpty()) {
            throw new IllegalArgumentException("No target's name begins with any of " + wanted + ".");
        }
        if (targets.size() > 256) {
            throw new IllegalStateException("One byte no longer picks among the targets.");
        }
        Duration perTarget = Duration.ofSeconds(Long.parseLong(arguments[2])).dividedBy(targets.size());
        Mutations mutations = new Mutations(System.nanoTime());
        for (int number = 0; number < targets.size(); number++) {
            Target target = targets.get(number);
            for (Bytes seed : target.seeds()) {
                target.reader().read(seed);
                save(Path.of(arguments[1]), new Encoder().u8(number).fixed(seed).finish());
            }
            Instant enough = Instant.now().plus(perTarget);
            for (int round = 0; round < DAMAGED_SEEDS && Instant.now().isBefore(enough); round++) {
                check(target, mutations.ofAny(target.seeds()));
            }
        }
        System.err.println("TARGETS " + targets.size());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 0) {
            check(
                    targets.get(Byte.toUnsignedInt(input[0]) % targets.size()),
                    Bytes.of(input).slice(1, input.length));
        }
    }

    private static void check(Target target, Bytes input) throws IOException {
        try {
            target.check(input);
        } catch (AssertionError finding) {
            Throwable cause = finding.getCause() == null ? finding : finding.getCause();
            String place = Stream.of(cause.getStackTrace())
                    .map(String::valueOf)
                    .filter(frame -> frame.contains("org.cloakroom."))
                    .findFirst()
                    .orElse("");
            if (REPORTED.add(target.name() + cause.getClass() + place)) {
                System.err.printf(
                        "FINDING %s: %s at %s%n",
                        save(FuzzSuite.findingsOf(target), input),
                        String.valueOf(cause).replace('\n', ' '),
                        place);
            }
        }
    }

    private static Path save(Path folder, Bytes input) throws IOException {
        String name = HexFormat.of().formatHex(input.sha256().toArray(), 0, 6);
        return Files.write(Files.createDirectories(folder).resolve(name), input.toArray());
    }
}
