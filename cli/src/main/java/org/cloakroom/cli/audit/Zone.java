package org.cloakroom.cli.audit;

import java.time.DateTimeException;
import java.time.ZoneId;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.timeline.Times;
import org.cloakroom.cli.io.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin: the zone in which times are read and shown. */
final class Zone {
    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The time zone, as in Europe/Berlin, UTC or +01:00 (default: this machine's).")
    @Nullable
    String name;

    Times times() {
        if (name == null) {
            return new Times(ZoneId.systemDefault());
        }
        String typed = name.strip();
        try {
            return new Times(ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(typed::equalsIgnoreCase)
                    .findFirst()
                    .orElse(typed)));
        } catch (DateTimeException e) {
            throw new CommandFailure(Terminal.printable(
                    "--zone \"" + name + "\" is no time zone. Write it as Europe/Berlin, UTC or +01:00."));
        }
    }
}
