package org.cloakroom.log.store;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cloakroom.log.store.Peer.Status;
import org.jboss.logging.Logger;

/** Keeps in touch with the other members, and decides when this node joins in. */
final class Membership implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Membership.class);

    /** For writes that a busy member dropped without ever being out of reach. */
    private static final Duration CATCH_UP_EVERY = Duration.ofHours(1);

    private static final long CLUSTERS = 1L << 53;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Standing standing;
    private final List<RemotePeer> others;
    private final PeerServer server;
    private final CatchUp catchUp;
    private final Timing timing;
    private final Threads threads = new Threads("membership");
    // Has an entry for each member that has been tried, which is empty while it is out of reach.
    private final Map<RemotePeer, Optional<Status>> statuses = new ConcurrentHashMap<>();
    private volatile long catchUpAt = System.nanoTime();
    private String lastReport = "";

    private Membership(Standing standing, List<RemotePeer> others, PeerServer server, CatchUp catchUp, Timing timing) {
        this.standing = standing;
        this.others = others;
        this.server = server;
        this.catchUp = catchUp;
        this.timing = timing;
    }

    static Membership start(
            Acceptor local, List<RemotePeer> others, PeerServer server, CatchUp catchUp, Timing timing) {
        Membership membership = new Membership(local.standing(), others, server, catchUp, timing);
        others.forEach(peer -> membership.everyBeat(() -> membership.probe(peer)));
        membership.everyBeat(membership::advance);
        return membership;
    }

    @Override
    public void close() {
        server.close();
        others.forEach(RemotePeer::close);
        threads.close();
    }

    private void everyBeat(Threads.Step step) {
        threads.repeat(() -> {
            try {
                step.run();
            } catch (StoreUnavailableException unavailable) {
                LOG.debug("Trying again at the next beat", unavailable);
            } catch (RuntimeException unexpected) {
                LOG.error("Trying again at the next beat", unexpected);
            }
            Thread.sleep(timing.beat().toMillis());
        });
    }

    private void probe(RemotePeer peer) {
        Status status;
        try {
            status = peer.status();
        } catch (StoreUnavailableException unreachable) {
            peer.disconnect();
            if (!Optional.empty().equals(statuses.put(peer, Optional.empty())) && !threads.isClosed()) {
                LOG.warnf("Node %d is out of reach: %s", peer.node(), unreachable.getMessage());
            }
            return;
        }
        boolean isMember = standing.belongsTo(status.cluster());
        if (isMember) {
            standing.heard(peer.node(), status);
        }
        statuses.put(peer, Optional.of(status));
        vouchIfWitnessed();
        boolean votes = isMember && status.voting();
        if (votes && !peer.isVoting()) {
            LOG.infof("Node %d is in reach and votes.", peer.node());
            catchUpAt = System.nanoTime();
        }
        peer.setVoting(votes);
    }

    /** Each member in reach has had its chance to object to this node's folder, and with it they are a majority. */
    private void vouchIfWitnessed() {
        long witnesses = inReach().stream()
                .filter(status -> status.complete() && standing.belongsTo(status.cluster()))
                .count();
        if (statuses.size() == others.size() && witnesses + 1 >= standing.seat().majority()) {
            standing.vouchFor();
        }
    }

    private void advance() throws InterruptedException {
        if (!standing.isComplete()) {
            complete();
        } else if (standing.isVoting() && System.nanoTime() - catchUpAt >= 0) {
            report("This node votes.");
            catchUpAt = System.nanoTime() + CATCH_UP_EVERY.toNanos();
            try {
                catchUp.run();
            } catch (StoreUnavailableException unavailable) {
                catchUpAt = System.nanoTime() + timing.patience().toNanos();
                throw unavailable;
            }
        }
    }

    private void complete() throws InterruptedException {
        boolean isNew = isNewCluster();
        if (standing.cluster() == Standing.NO_CLUSTER) {
            (isNew ? newCluster() : majoritysCluster()).ifPresent(standing::join);
        }
        if (isNew && standing.cluster() != Standing.NO_CLUSTER) {
            standing.markComplete();
        } else if (catchUp.canRebuild()) {
            report("This node copies the data from the others, and votes afterwards.");
            catchUp.rebuild();
        } else {
            report("This node has no data to rely on. It waits for a majority of the members among the others,"
                    + " or in a new cluster for all of them.");
        }
    }

    /** A majority of empty nodes would not do: they may be replacements, out of reach of the one that has the data. */
    private boolean isNewCluster() {
        List<Status> answers = inReach();
        return standing.ceiling() == 0
                && answers.size() == others.size()
                && answers.stream().allMatch(status -> status.ceiling() == 0);
    }

    /** The first node draws its identity, and the others take it over. */
    private Optional<Long> newCluster() {
        return inReach().stream()
                .map(Status::cluster)
                .filter(cluster -> cluster != Standing.NO_CLUSTER)
                .findFirst()
                .or(() -> standing.seat().node() == 1 ? Optional.of(RANDOM.nextLong(1, CLUSTERS)) : Optional.empty());
    }

    private Optional<Long> majoritysCluster() {
        List<Long> clusters =
                inReach().stream().filter(Status::voting).map(Status::cluster).toList();
        return clusters.stream()
                .filter(cluster -> Collections.frequency(clusters, cluster)
                        >= standing.seat().majority())
                .findFirst();
    }

    private List<Status> inReach() {
        return statuses.values().stream().flatMap(Optional::stream).toList();
    }

    private void report(String state) {
        if (!state.equals(lastReport)) {
            lastReport = state;
            LOG.info(state);
        }
    }
}
