package org.cloakroom.bench;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.passkeys.JointLogin;
import org.cloakroom.core.passkeys.JointPresignature;
import org.cloakroom.core.passkeys.PasskeyShare;
import org.cloakroom.core.testing.TestJointBatch;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.Yardstick;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Takes one log of two through a joint passkey login, opening included, in turns with the yardstick. Nothing is stored. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
public class JointBenchmark {
    private static final int LOGINS = 8;
    private static final Bytes CONTEXT = Bytes.utf8("account, device and presignature");

    private final Randomness randomness = Randomness.secure();
    private final PasskeyShare.Generated log = PasskeyShare.generate(randomness);
    private final TestPasskeys device = TestPasskeys.generate(randomness);
    private final Bytes commitment = device.archiveCommitment();
    private final Bytes presignature =
            new TestJointBatch(device.seed(), List.of(1, 2)).deal(1, randomness).get(0);
    private final Yardstick yardstick = new Yardstick();
    private List<Bytes> requests = List.of();

    @Setup
    public void prove() {
        TestPasskeys.SiteKey key = TestPasskeys.SiteKey.generate(log.publicKey(), randomness);
        requests = Stream.generate(
                        () -> device.login(key, TestPasskeys.message("bank.example", randomness), 0, randomness))
                .map(login -> TestJointBatch.request(login, TestP256.random(randomness), CONTEXT))
                .limit(LOGINS)
                .toList();
    }

    @Benchmark
    public List<Bytes> verify(Totals totals) {
        long start = System.nanoTime();
        Bytes opening = log.share().opening(JointPresignature.decode(presignature));
        Bytes answer = JointLogin.read(new Decoder(requests.get((int) (totals.rounds++ % LOGINS))))
                .verify(commitment, JointPresignature.decode(presignature), CONTEXT)
                .orElseThrow()
                .answer();
        long answered = System.nanoTime();
        yardstick.check();
        totals.yardstickNanos += System.nanoTime() - answered;
        totals.verifyNanos += answered - start;
        return List.of(opening, answer);
    }
}
