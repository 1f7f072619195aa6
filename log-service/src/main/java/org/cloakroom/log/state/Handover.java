package org.cloakroom.log.state;

import java.time.Duration;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;

/** A device's word that it will move the account's shares to the log with the key {@code to}. */
public record Handover(Bytes device, Bytes to, String url, long readyAt) {
    private static final long OPEN_SECONDS = Duration.ofDays(7).toSeconds();

    static Handover read(Decoder in) {
        return new Handover(in.fixed(Ids.LENGTH), in.fixed(G1.LENGTH), in.text(), in.u64());
    }

    void writeTo(Encoder out) {
        out.fixed(device).fixed(to).text(url).u64(readyAt);
    }

    boolean lastsAt(long now) {
        return now < readyAt + OPEN_SECONDS;
    }
}
