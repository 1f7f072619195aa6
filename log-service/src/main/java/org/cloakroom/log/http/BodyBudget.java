package org.cloakroom.log.http;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Counts the memory of requests' bodies. When it is used up, a body that is still arriving gives way, so that stalled
 * ones keep nobody out: the oldest of an address that takes more than its share, or else the oldest of all.
 */
final class BodyBudget {
    /** Enough for a password login, so that a flood of large bodies does not stop those. */
    private static final int ALWAYS_TAKEN = 8 * 1024;

    private static final int SHARES = 8;

    private final long limit;
    private final Set<Claim> arriving = new LinkedHashSet<>();
    private final Map<String, Long> heldBy = new HashMap<>();
    private long held;

    BodyBudget(long limit) {
        this.limit = limit;
    }

    /** @param giveWay runs on any thread, and must not block */
    Claim claim(String address, Runnable giveWay) {
        return new Claim(address, giveWay);
    }

    private Claim nextToGiveWay() {
        return arriving.stream()
                .filter(claim -> heldBy.getOrDefault(claim.address, 0L) > limit / SHARES)
                .findFirst()
                .orElseGet(() -> arriving.iterator().next());
    }

    final class Claim {
        private final String address;
        private final Runnable giveWay;
        private long bytes;
        private boolean released;

        private Claim(String address, Runnable giveWay) {
            this.address = address;
            this.giveWay = giveWay;
        }

        /** False if this body has had to give way. */
        boolean grow(int more) {
            synchronized (BodyBudget.this) {
                if (!released) {
                    count(more);
                    if (bytes > ALWAYS_TAKEN) {
                        arriving.add(this);
                        makeRoom();
                    }
                }
                return !released;
            }
        }

        void arrived() {
            synchronized (BodyBudget.this) {
                arriving.remove(this);
            }
        }

        void release() {
            synchronized (BodyBudget.this) {
                released = true;
                arriving.remove(this);
                count(-bytes);
            }
        }

        private void makeRoom() {
            while (held > limit && !released) {
                Claim other = nextToGiveWay();
                other.release();
                other.giveWay.run();
            }
        }

        private void count(long more) {
            bytes += more;
            held += more;
            heldBy.merge(address, more, Long::sum);
            heldBy.remove(address, 0L);
        }
    }
}
