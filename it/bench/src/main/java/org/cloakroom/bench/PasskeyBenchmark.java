package org.cloakroom.bench;

import java.util.List;
import java.util.stream.IntStream;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.passkeys.PasskeyLogin;
import org.cloakroom.core.passkeys.PasskeyShare;
import org.cloakroom.core.passkeys.Presignature;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.TestPasskeys.SiteKey;
import org.cloakroom.core.testing.Yardstick;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Takes passkey logins from their bytes to the log's answer, in turns with the yardstick. Nothing is stored. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
public class PasskeyBenchmark {
    private static final int LOGINS = 8;
    private static final Bytes CONTEXT = Bytes.utf8("account, device and presignature");

    private final Randomness randomness = Randomness.secure();
    private final PasskeyShare.Generated log = PasskeyShare.generate(randomness);
    private final TestPasskeys device = TestPasskeys.generate(randomness);
    private final Bytes commitment = device.archiveCommitment();
    private final Bytes batch = device.dealBatch(LOGINS, randomness);
    private final Yardstick yardstick = new Yardstick();
    private List<Bytes> requests = List.of();

    @Setup
    public void prove() {
        SiteKey key = SiteKey.generate(log.publicKey(), randomness);
        requests = IntStream.range(0, LOGINS)
                .mapToObj(
                        index -> device.login(key, TestPasskeys.message("bank.example", randomness), index, randomness)
                                .request(CONTEXT))
                .toList();
    }

    @Benchmark
    public Bytes verify(Totals totals) {
        long start = System.nanoTime();
        Bytes answer = answer((int) (totals.rounds++ % LOGINS));
        long answered = System.nanoTime();
        yardstick.check();
        totals.yardstickNanos += System.nanoTime() - answered;
        totals.verifyNanos += answered - start;
        return answer;
    }

    /** The longest request that there can be, and its answer. */
    int exchangedBytes() {
        return PasskeyLogin.MAX_LENGTH + answer(0).length();
    }

    private Bytes answer(int index) {
        Decoder in = new Decoder(requests.get(index));
        PasskeyLogin login = PasskeyLogin.read(in);
        in.end();
        Presignature presignature =
                Presignature.decode(batch.slice(index * Presignature.LENGTH, (index + 1) * Presignature.LENGTH));
        return log.share()
                .answer(login.verify(commitment, presignature, CONTEXT).orElseThrow());
    }
}
