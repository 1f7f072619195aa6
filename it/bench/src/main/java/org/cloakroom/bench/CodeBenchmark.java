package org.cloakroom.bench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.testing.Yardstick;
import org.cloakroom.core.totp.CodeLogin;
import org.cloakroom.core.totp.CodeShare;
import org.cloakroom.core.totp.Preparation;
import org.cloakroom.core.totp.Prepared;
import org.cloakroom.core.totp.Suite;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Takes one-time codes from a preparation's first bytes to the login's answer, for 20 entries with SHA-1. Only the log's
 * turns are timed, each followed by the yardstick. Nothing is stored.
 */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 3, time = 4)
@Measurement(iterations = 4, time = 4)
public class CodeBenchmark {
    private static final Suite SUITE = new Suite(1);
    private static final int ENTRIES = 20;
    private static final int CHECKS_PER_TURN = 10;
    private static final long TIME = 1_800_000_000;
    private static final Bytes CONTEXT = Bytes.utf8("account, device and preparation");

    private final Randomness randomness = Randomness.secure();
    private final TestPasswords vault = new TestPasswords(randomness);
    private final List<TestCodes.Entry> entries = Stream.generate(() -> TestCodes.Entry.random(randomness))
            .limit(ENTRIES)
            .toList();
    private final List<Bytes> ids = entries.stream().map(TestCodes.Entry::id).toList();
    private final Map<Bytes, CodeShare> shares =
            entries.stream().collect(Collectors.toMap(TestCodes.Entry::id, TestCodes.Entry::logShare));
    private final Yardstick yardstick = new Yardstick();

    /** Of the messages in both directions. */
    record Exchanged(long preparing, long online) {}

    @Benchmark
    public long prepareAndLogIn(Totals totals) {
        return code(totals).online;
    }

    Exchanged code(Totals totals) {
        AtomicLong preparing = new AtomicLong();
        Preparation preparation = new Preparation(SUITE, CONTEXT, randomness);
        TestEvaluator evaluator = TestCodes.prepare(
                SUITE,
                CONTEXT,
                (step, message) -> {
                    Bytes answer = timed(totals, () -> preparation.next(step, message));
                    preparing.addAndGet((long) message.length() + answer.length());
                    return answer;
                },
                randomness);
        TestCodes.Entry entry = entries.get(0);
        TestCodes.Login login = new TestCodes.Login(evaluator, vault, ids, 0, entry.own(), TIME, CONTEXT);
        Bytes request = login.request();
        Bytes answer =
                timed(totals, () -> answer(preparation.result().orElseThrow().encode(), request));
        if (login.finish(answer) != entry.expected().apply(TIME)) {
            throw new IllegalStateException("the code is wrong");
        }
        totals.rounds++;
        return new Exchanged(preparing.get(), (long) request.length() + answer.length());
    }

    private Bytes answer(Bytes stored, Bytes request) {
        return CodeLogin.read(new Decoder(request))
                .verify(Prepared.decode(stored), TIME, vault.archiveKey, CONTEXT, randomness)
                .orElseThrow()
                .answer(id -> Optional.ofNullable(shares.get(id)), randomness);
    }

    /** The checks after all of a code's turns count as one. */
    private Bytes timed(Totals totals, Supplier<Bytes> turn) {
        long start = System.nanoTime();
        Bytes answer = turn.get();
        long answered = System.nanoTime();
        for (int i = 0; i < CHECKS_PER_TURN; i++) {
            yardstick.check();
        }
        totals.yardstickNanos += (System.nanoTime() - answered) / (CHECKS_PER_TURN * (Preparation.STEPS + 1L));
        totals.verifyNanos += answered - start;
        return answer;
    }
}
