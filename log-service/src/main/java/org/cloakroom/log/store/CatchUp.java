package org.cloakroom.log.store;

import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Copies to this node what it has missed. */
final class CatchUp {
    private final Acceptor local;
    private final Quorum quorum;
    private final Proposer proposer;
    private final Census census;

    CatchUp(Acceptor local, Quorum quorum, Proposer proposer, Census census) {
        this.local = local;
        this.quorum = quorum;
        this.proposer = proposer;
        this.census = census;
    }

    /** No answer depends on this. It restores the number of copies, and drops values that were removed meanwhile. */
    void run() {
        try (Stream<Census.Row> rows = census.of("")) {
            rows.filter(row -> row.agreed()
                            .map(agreed -> local.isBehind(row.key(), agreed.ballot()))
                            .orElse(true))
                    .forEach(row -> local.learn(row.key(), proposer.settle(row.key())));
        }
    }

    boolean canRebuild() {
        return quorum.existsWithoutThisNode();
    }

    /** For a node that has forgotten votes. It does not vote meanwhile, so all comes from a majority of others. */
    void rebuild() throws InterruptedException {
        // Outwaits every operation that may still count a vote of the lost disk.
        TimeUnit.NANOSECONDS.sleep(quorum.deadline() - System.nanoTime());
        quorum.ask(peer -> {
                    Peer.Status status = peer.status();
                    if (peer.equals(local) || !status.voting()) {
                        throw new StoreUnavailableException("a node has forgotten its promises");
                    }
                    return status.ceiling();
                })
                .forEach(local::refuseBelow);
        run();
        local.standing().markComplete();
    }
}
