package org.cloakroom.log.state;

import java.util.ArrayDeque;
import java.util.Deque;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/**
 * Counts events in a sliding window, in at most 61 groups. A group leaves the window with its last event, so the count
 * errs only upwards, and for at most a sixtieth of the span.
 */
public final class Window {
    public static final int DAY = 86_400;

    private static final int GROUPS = 60;

    private record Group(long last, long events) {}

    private final int seconds;
    private final Deque<Group> groups = new ArrayDeque<>();

    public Window(int seconds) {
        this.seconds = seconds;
    }

    static Window read(Decoder in) {
        Window window = new Window(in.count());
        window.groups.addAll(in.repeat(in.count(), next -> new Group(next.u64(), next.u64())));
        return window;
    }

    void writeTo(Encoder out) {
        out.u32(seconds).u32(groups.size());
        groups.forEach(group -> out.u64(group.last).u64(group.events));
    }

    /** Counts the events and returns 0 if they fit under the limit. Otherwise returns the seconds until they would. */
    public long take(int events, int limit, long now) {
        groups.removeIf(group -> group.last + seconds <= now);
        long excess = groups.stream().mapToLong(Group::events).sum() + events - limit;
        if (excess > 0) {
            return secondsUntilGone(excess, now);
        }
        int width = (seconds + GROUPS - 1) / GROUPS;
        Group newest = groups.peekLast();
        if (newest != null && newest.last / width >= now / width) {
            groups.removeLast();
            groups.add(new Group(Math.max(newest.last, now), newest.events + events));
        } else {
            groups.add(new Group(now, events));
        }
        return 0;
    }

    int seconds() {
        return seconds;
    }

    private long secondsUntilGone(long events, long now) {
        long gone = 0;
        for (Group group : groups) {
            gone += group.events;
            if (gone >= events) {
                return group.last + seconds - now;
            }
        }
        return seconds;
    }
}
