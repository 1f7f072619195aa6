package org.cloakroom.bench;

import java.util.List;
import java.util.stream.IntStream;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.core.passwords.PasswordLogin;
import org.cloakroom.core.passwords.PasswordShare;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.testing.Yardstick;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Takes password logins from their bytes and the account's stored bytes to the answer, in turns with the yardstick. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
public class PasswordBenchmark {
    private static final int LOGINS = 4;

    @Param("128")
    public int accounts;

    private final Randomness randomness = Randomness.secure();
    private final TestPasswords vault = new TestPasswords(randomness);
    private final Bytes storedShare = PasswordShare.generate(randomness).encode();
    private final Bytes storedArchiveKey = vault.archiveKey.encode();
    private final Bytes context = randomness.bytes(64);
    private final Yardstick yardstick = new Yardstick();
    private Bytes storedList = Bytes.EMPTY;
    private List<Bytes> requests = List.of();

    @Setup
    public void prove() {
        List<Bytes> ids = TestPasswords.randomIds(accounts, randomness);
        storedList = TestPasswords.listOf(ids).toStored();
        requests = IntStream.range(0, LOGINS)
                .mapToObj(i -> vault.login(ids, i * accounts / LOGINS, context).request())
                .toList();
    }

    /** Nothing of the account is kept decoded, because a log is cold for most logins. */
    @Benchmark
    public Bytes verify(Totals totals) {
        Bytes request = requests.get((int) (totals.rounds++ % LOGINS));
        long start = System.nanoTime();
        Bytes answer = answer(request);
        long answered = System.nanoTime();
        yardstick.check();
        totals.yardstickNanos += System.nanoTime() - answered;
        totals.verifyNanos += answered - start;
        return answer;
    }

    int exchangedBytes() {
        return requests.get(0).length() + answer(requests.get(0)).length();
    }

    private Bytes answer(Bytes request) {
        PasswordLogin.Proven proven = PasswordLogin.read(new Decoder(request))
                .verify(IdList.fromStored(storedList), G1.decode(storedArchiveKey), context, randomness)
                .orElseThrow();
        return PasswordShare.decode(storedShare).answer(proven, randomness);
    }
}
