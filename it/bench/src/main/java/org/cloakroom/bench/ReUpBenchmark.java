package org.cloakroom.bench;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.InMemoryTokenStore;
import org.cloakroom.core.subscription.SeatServer;
import org.cloakroom.core.subscription.TokenStore;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.core.testing.Yardstick;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Takes re-ups from their bytes to a stored token and a pass, in turns with the yardstick. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
public class ReUpBenchmark {
    private static final int SESSIONS = 256;

    private final TestRealm realm = new TestRealm("bench");
    private final Service service = TestRealm.SERVICES.get(0);
    private final SeatServer server = new SeatServer(realm.publicKey().schema().realm(), service);
    private final InMemoryTokenStore store = new InMemoryTokenStore();
    private final Yardstick yardstick = new Yardstick();
    private List<Bytes> reUps = List.of();

    @Setup
    public void admit() {
        long t = service.epochAt(TestRealm.NOW);
        reUps = Stream.generate(() -> {
                    TestSubscriber seat = new TestSubscriber(realm.issue(realm.newWallet(), TestRealm.NOW), service, 0);
                    Bytes session = realm.randomness.bytes(32);
                    store.claim(
                            t,
                            seat.token(t).encode(),
                            new TokenStore.Holder(session, session, Instant.MAX),
                            Instant.MAX);
                    return seat.reUp(session, t, realm.randomness);
                })
                .limit(SESSIONS)
                .toList();
    }

    /** A repeated re-up is verified in full. */
    @Benchmark
    public void verify(Totals totals) {
        Bytes reUp = reUps.get((int) (totals.rounds++ % SESSIONS));
        long start = System.nanoTime();
        Admission admission = server.reUp(reUp, store, TestRealm.NOW);
        long verified = System.nanoTime();
        yardstick.check();
        totals.yardstickNanos += System.nanoTime() - verified;
        totals.verifyNanos += verified - start;
        if (!(admission instanceof Admission.Pass)) {
            throw new IllegalStateException("the re-up was refused: " + admission);
        }
    }
}
