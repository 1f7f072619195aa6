package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.store.SimulatedCluster.FAIR;
import static org.cloakroom.log.store.SimulatedCluster.lost;
import static org.cloakroom.log.store.StoreContract.ONE;
import static org.cloakroom.log.store.StoreContract.TWO;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders of events that real networks seldom produce on demand. */
class AgreementTest {
    private static final String KEY = "key";

    private final SimulatedCluster cluster = new SimulatedCluster(3, Runnable::run);

    @Test
    void aValueOnceReadStaysEvenIfItsWriteFailed() {
        write(1, 0, ONE);
        cluster.weather = (from, to, call, delivery) -> {
            if (call.equals("accept")) {
                throw lost();
            }
            return delivery.get();
        };
        assertThatThrownBy(() -> write(1, 1, TWO)).isInstanceOf(StoreUnavailableException.class);

        without(3);
        assertThat(cluster.proposer(1).read(KEY).value()).contains(TWO);
        without(1);
        assertThat(cluster.proposer(3).read(KEY).value()).contains(TWO);
    }

    @Test
    void aWriterLearnsThatARivalFinishedItsWrite() {
        overtakeNextWrite(3);

        assertThat(write(1, 0, ONE)).isTrue();
        assertThat(cluster.proposer(1).read(KEY).version()).isEqualTo(4);
    }

    @Test
    void aWriterThatCannotTellSaysSo() {
        overtakeNextWrite(Register.WRITES_KEPT);

        assertThatThrownBy(() -> write(1, 0, ONE)).hasMessageContaining("to tell whether it happened");
    }

    @Test
    void aPromiseOutlastsARestart() {
        assertThat(cluster.acceptor(1).prepare(KEY, new Ballot(9, 1)).granted()).isPresent();
        Register late = Register.EMPTY.at(new Ballot(8, 1));
        assertThat(cluster.acceptor(1).accept(KEY, late).granted()).isEmpty();

        cluster.restart(1);

        assertThat(cluster.acceptor(1).accept(KEY, late).granted()).isEmpty();
    }

    @Test
    void aNodeWithANewDiskKeepsThePromisesOfItsOldOne() throws InterruptedException {
        Ballot promised = new Ballot(9, 1);
        cluster.acceptor(1).prepare(KEY, promised);
        cluster.acceptor(2).prepare(KEY, promised);

        rebuild(2);

        Register late = Register.EMPTY.at(new Ballot(8, 1));
        assertThat(cluster.acceptor(2).accept(KEY, late).granted()).isEmpty();
    }

    @Test
    void aNodeWithANewDiskDoesNotTakeItsPromisesFromAnotherSuch() {
        Peer.Status wiped = new Peer.Status(Standing.NO_CLUSTER, false, false, 0, 0, 0);
        cluster.weather = (from, to, call, delivery) -> to == 3 && call.equals("status") ? wiped : delivery.get();

        assertThatThrownBy(() -> rebuild(2)).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void aVoteOfALostDiskDoesNotCountOnceTheNewOneVotes() {
        cluster.patience = Duration.ofSeconds(1);
        cluster.restart(1);
        // Node 2 accepts and is replaced. Its answer and node 1's own vote are held up meanwhile, and node 3 gets
        // nothing.
        cluster.weather = (from, to, call, delivery) -> {
            if (from == 1 && to == 3) {
                throw lost();
            }
            Object answer = delivery.get();
            if (call.equals("accept")) {
                assertThatNoException().isThrownBy(() -> rebuild(2));
            }
            return answer;
        };
        Register proposal = Register.EMPTY.after(Ballot.NONE, Optional.of(ONE)).at(new Ballot(9, 1));
        Quorum quorum = cluster.quorum(1);

        assertThatThrownBy(() ->
                        quorum.ask(peer -> peer.equals(cluster.acceptor(1)) ? Ballot.NONE : peer.accept(KEY, proposal)))
                .isInstanceOf(StoreUnavailableException.class);
        assertThat(cluster.acceptor(2).read(KEY).value()).isEmpty();
    }

    @Test
    void pagesOfUnequalMembersListEachKeyOnce() {
        List<String> keys =
                IntStream.range(0, 900).mapToObj(index -> "page/" + index).toList();
        Random random = new Random(1);
        for (String key : keys) {
            int absent = random.nextInt(3) + 1;
            without(absent);
            cluster.proposer(absent % 3 + 1).write(key, any -> true, Optional.of(ONE));
        }
        without(2);

        assertThat(new Census(cluster.quorum(1), 4).of("page/").map(Census.Row::key))
                .containsExactlyInAnyOrderElementsOf(keys);
    }

    /** Clients append their own numbers to one list, while calls are lost and delayed and nodes restart. */
    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void aStormLosesNoWinAndRevivesNoLoss(int size) throws Exception {
        ExecutorService network = Executors.newCachedThreadPool();
        SimulatedCluster stormy = new SimulatedCluster(size, network);
        Random random = new Random(size);
        stormy.weather = (from, to, call, delivery) -> {
            LockSupport.parkNanos(random.nextInt(random.nextInt(20) == 0 ? 5_000_000 : 100_000));
            Object answer = random.nextInt(8) == 0 ? null : delivery.get();
            if (answer == null || random.nextInt(8) == 0) {
                throw lost();
            }
            return answer;
        };
        AtomicInteger numbers = new AtomicInteger();
        AtomicLong newestKnown = new AtomicLong();
        Map<Long, Integer> winners = new ConcurrentHashMap<>();
        Set<Integer> losers = ConcurrentHashMap.newKeySet();
        Map<Long, List<Integer>> reads = new ConcurrentHashMap<>();

        StoreContract.atOnce(6, client -> {
            while (winners.size() < 300) {
                if (client == 0 && random.nextInt(4) == 0) {
                    stormy.restart(random.nextInt(size) + 1);
                }
                try {
                    long known = newestKnown.get();
                    Register read = stormy.proposer(random.nextInt(size) + 1).read(KEY);
                    assertThat(read.version()).isGreaterThanOrEqualTo(known);
                    assertThat(reads.computeIfAbsent(read.version(), first -> numbers(read)))
                            .isEqualTo(numbers(read));
                    newestKnown.accumulateAndGet(read.version(), Math::max);

                    int number = numbers.incrementAndGet();
                    Bytes longer = new Encoder()
                            .fixed(read.value().orElse(Bytes.EMPTY))
                            .u32(number)
                            .finish();
                    if (stormy.proposer(random.nextInt(size) + 1)
                            .write(KEY, current -> current.version() == read.version(), Optional.of(longer))) {
                        assertThat(winners.put(read.version(), number)).isNull();
                        newestKnown.accumulateAndGet(read.version() + 1, Math::max);
                    } else {
                        losers.add(number);
                    }
                } catch (StoreUnavailableException undecided) {
                    // It may or may not be in the list.
                }
            }
            return client;
        });
        stormy.weather = FAIR;
        List<Integer> last = numbers(stormy.proposer(1).read(KEY));
        network.shutdown();

        assertThat(last).doesNotHaveDuplicates().doesNotContainAnyElementsOf(losers);
        winners.forEach(
                (version, number) -> assertThat(last.get(version.intValue())).isEqualTo(number));
        reads.forEach((version, read) ->
                assertThat(last.subList(0, version.intValue())).isEqualTo(read));
    }

    private static List<Integer> numbers(Register register) {
        Bytes value = register.value().orElse(Bytes.EMPTY);
        return new ArrayList<>(new Decoder(value).repeat(value.length() / 4, in -> (int) in.u32()));
    }

    private boolean write(int node, long version, Bytes value) {
        return cluster.proposer(node).write(KEY, current -> current.version() == version, Optional.of(value));
    }

    private void rebuild(int node) throws InterruptedException {
        cluster.patience = Duration.ofSeconds(1);
        cluster.replaceDisk(node);
        Quorum quorum = cluster.quorum(node);
        new CatchUp(cluster.acceptor(node), quorum, cluster.proposer(node), new Census(quorum, 4)).rebuild();
    }

    private void without(int node) {
        cluster.weather = (from, to, call, delivery) -> {
            if (from == node || to == node) {
                throw lost();
            }
            return delivery.get();
        };
    }

    /** The next write reaches node 2 unbeknown to its writer, and node 2 builds on it before it reaches node 3. */
    private void overtakeNextWrite(int writes) {
        cluster.weather = (from, to, call, delivery) -> {
            Object answer = delivery.get();
            if (call.equals("accept")) {
                cluster.weather = (rival, addressee, rivalsCall, rivalsDelivery) -> {
                    if (rival == 2 && addressee == 1) {
                        throw lost();
                    }
                    return rivalsDelivery.get();
                };
                IntStream.rangeClosed(1, writes)
                        .forEach(version -> assertThat(write(2, version, TWO)).isTrue());
                throw lost();
            }
            return answer;
        };
    }
}
