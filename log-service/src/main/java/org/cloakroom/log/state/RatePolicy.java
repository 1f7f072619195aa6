package org.cloakroom.log.state;

import java.util.List;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.refusal.Code;

/** An account's limits on logins, and what has been counted against them. */
public final class RatePolicy {
    private static final int MAX_LIMITS = 8;

    private record Counted(int logins, Window window) {}

    private final List<Counted> counted;

    private RatePolicy(List<Counted> counted) {
        this.counted = counted;
    }

    /** With nothing counted yet. */
    public static RatePolicy of(List<Limit> limits) {
        MalformedException.unless(limits.size() <= MAX_LIMITS, "a policy has at most " + MAX_LIMITS + " limits");
        return new RatePolicy(limits.stream()
                .map(limit -> new Counted(limit.logins(), new Window(limit.seconds())))
                .toList());
    }

    static RatePolicy read(Decoder in) {
        return new RatePolicy(in.repeat(in.count(), next -> new Counted(next.count(), Window.read(next))));
    }

    void writeTo(Encoder out) {
        out.u32(counted.size());
        counted.forEach(limit -> limit.window.writeTo(out.u32(limit.logins)));
    }

    public List<Limit> limits() {
        return counted.stream()
                .map(limit -> new Limit(limit.logins, limit.window.seconds()))
                .toList();
    }

    public void countLogin(long now) {
        long wait = 0;
        for (Counted limit : counted) {
            wait = Math.max(wait, limit.window.take(1, limit.logins, now));
        }
        if (wait > 0) {
            throw Code.RATE.forSeconds(wait, "The account's rate policy allows no login for " + wait + " seconds.");
        }
    }
}
