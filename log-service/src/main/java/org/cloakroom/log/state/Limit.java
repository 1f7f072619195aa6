package org.cloakroom.log.state;

import java.time.Duration;
import org.cloakroom.core.encoding.MalformedException;

/** At most so many logins in any so many seconds. */
public record Limit(int logins, int seconds) {
    private static final long MAX_SECONDS = Duration.ofDays(366).toSeconds();

    public Limit {
        MalformedException.unless(logins >= 1, "a limit must allow at least one login");
        MalformedException.unless(seconds >= 1 && seconds <= MAX_SECONDS, "a limit must span 1 second to 366 days");
    }
}
