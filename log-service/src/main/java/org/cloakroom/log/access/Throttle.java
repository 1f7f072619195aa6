package org.cloakroom.log.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.time.InstantSource;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Window;

/** A limit on requests a minute, for each of many clients. Every node counts for itself, in memory. */
public final class Throttle {
    private static final int MINUTE = 60;
    private static final int MAX_CLIENTS = 50_000;

    private final int perMinute;
    private final InstantSource clock;
    private final LoadingCache<String, Window> windows = Caffeine.newBuilder()
            .maximumSize(MAX_CLIENTS)
            .expireAfterAccess(Duration.ofSeconds(MINUTE))
            .build(client -> new Window(MINUTE));

    public Throttle(int perMinute, InstantSource clock) {
        this.perMinute = perMinute;
        this.clock = clock;
    }

    public void count(Signer device) {
        count(device, 1);
    }

    void count(Signer device, int weight) {
        count(device.account().toBase64Url() + device.device().toBase64Url(), weight);
    }

    void count(String client) {
        count(client, 1);
    }

    /** One request may count as many, but never as more than a whole minute's. */
    private void count(String client, int weight) {
        Window window = windows.get(client);
        long wait;
        synchronized (window) {
            wait = window.take(
                    Math.min(weight, perMinute), perMinute, clock.instant().getEpochSecond());
        }
        if (wait > 0) {
            throw Code.RATE.forSeconds(wait, "Too many such requests. Try again in " + wait + " seconds.");
        }
    }
}
