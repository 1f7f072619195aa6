package org.cloakroom.bench;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.predicate.Predicate;
import org.cloakroom.core.revocation.Accumulator;
import org.cloakroom.core.revocation.Entries;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Ask;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Terms;
import org.cloakroom.core.signon.Verdict;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestProver;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.Yardstick;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Verifies sign-ons with ten attributes, one disclosed, and a pseudonym, in turns with the yardstick. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
public class SignOnBenchmark {
    /** Enough that table look-ups miss the processor's caches, as they do with real traffic. */
    private static final int SIGN_ONS = 256;

    record SignOn(Bytes request, Bytes response) {}

    /** Both sides are timed in one loop, so that a noisy neighbour slows them alike. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Totals {
        public long rounds;
        public long verifyNanos;
        public long yardstickNanos;

        @Setup(Level.Iteration)
        public void reset() {
            rounds = 0;
            verifyNanos = 0;
            yardstickNanos = 0;
        }
    }

    public enum Variant {
        /** With revocation turned off. */
        PLAIN,
        /** Likewise, and with a proof of an age of 18. */
        AGE,
        /** Against an empty revocation list. */
        REVOCABLE,
        /** Against a list that is full. */
        REVOCABLE_FULL,
        /** Likewise, and with escrow. */
        ESCROW
    }

    @Param
    public Variant variant = Variant.PLAIN;

    private final TestRealm realm = new TestRealm("bench");
    private SignOnVerifier verifier =
            new SignOnVerifier(new Origin("https://shop.example"), List.of(realm.publicKey()), Randomness.secure());
    private final Yardstick yardstick = new Yardstick();
    private Entries lastEntry = Entries.NONE;
    private List<SignOn> signOns = List.of();

    @Setup
    public void prove() {
        if (variant != Variant.PLAIN && variant != Variant.AGE) {
            verifier =
                    verifier.withCommittees(List.of(TestRealm.BOARD.committee().listing()));
            holdLists(variant == Variant.REVOCABLE ? 0 : RevocationList.MAX_LENGTH);
        }
        signOns = Stream.generate(this::newSignOn).limit(SIGN_ONS).toList();
    }

    @Benchmark
    public void verify(Totals totals) {
        SignOn signOn = signOns.get((int) (totals.rounds++ % SIGN_ONS));
        long start = System.nanoTime();
        Verdict verdict = verifier.verify(SignOnRequest.decode(signOn.request()), signOn.response(), TestRealm.NOW);
        long verified = System.nanoTime();
        yardstick.check();
        totals.yardstickNanos += System.nanoTime() - verified;
        totals.verifyNanos += verified - start;
        if (!(verdict instanceof Verdict.Accepted)) {
            throw new IllegalStateException("the sign-on was refused: " + verdict);
        }
    }

    private SignOn newSignOn() {
        List<Predicate> predicates = variant == Variant.AGE
                ? List.of(Predicate.age("birthdate", 18, LocalDate.ofInstant(TestRealm.NOW, ZoneOffset.UTC)))
                : List.of();
        Terms terms = new Terms(true, List.of(new Ask("email", true)), predicates, Terms.Purpose.SIGN_ON);
        SignOnRequest request = verifier.newRequest(
                variant == Variant.ESCROW ? TestRealm.BOARD.demandedIn(terms, TestRealm.NOW) : terms);
        TestCredential credential = realm.issue(realm.newWallet(), TestRealm.NOW);
        TestProver prover = credential.prover(request, realm.randomness);
        if (lastEntry.length() > 0) {
            // The issuer's key gives at once the witness that a wallet reaches entry by entry.
            Scalar handle = credential.certified().revocationHandle();
            Entries withOwn = accumulator().extend(lastEntry, List.of(handle));
            prover.showWitness(
                    withOwn.valueAfter(withOwn.length(), credential.listId()), handle, Scalar.random(realm.randomness));
        }
        return new SignOn(request.encode(), prover.respond());
    }

    int responseBytes() {
        return signOns.get(0).response().length();
    }

    private void holdLists(int length) {
        Entries entries = accumulator()
                .extend(
                        Entries.NONE,
                        Stream.generate(() -> Scalar.random(realm.randomness))
                                .limit(length)
                                .toList());
        List<RevocationList> lists = new ArrayList<>(realm.lists(TestRealm.NOW, List.of()));
        lists.set(1, accumulator().sign(entries, TestRealm.NOW, TestRealm.LIST_AGE, realm.randomness));
        verifier = verifier.withLists(lists);
        int end = entries.encoded().length();
        lastEntry = length == 0 ? entries : new Entries(entries.encoded().slice(end - end / length, end));
    }

    private Accumulator accumulator() {
        return realm.key.accumulator(realm.publicKey().schema().period().expiryWhenIssuedAt(TestRealm.NOW));
    }
}
