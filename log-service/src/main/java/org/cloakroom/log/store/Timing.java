package org.cloakroom.log.store;

import java.time.Duration;

/**
 * @param beat how often a node asks the others for their status
 * @param patience how long an operation may take, which must be the same on all members
 */
record Timing(Duration beat, Duration patience) {
    static final Timing DEFAULT = new Timing(Duration.ofMillis(500), Duration.ofSeconds(5));

    int patienceMillis() {
        return Math.toIntExact(patience.toMillis());
    }
}
