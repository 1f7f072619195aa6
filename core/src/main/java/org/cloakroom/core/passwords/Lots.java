package org.cloakroom.core.passwords;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;

/** Random bytes from several logs and a vault, which decide new ids. None of them can steer an id while another's lot is fresh. */
public record Lots(List<Bytes> all) {
    public static final int LENGTH = 16;

    private static final int MAX = 6;

    public Lots {
        MalformedException.unless(all.size() >= 2 && all.size() <= MAX, "there must be 2 to " + MAX + " lots");
        MalformedException.unless(
                all.stream().allMatch(lot -> lot.length() == LENGTH), "a lot must have " + LENGTH + " bytes");
        all = List.copyOf(all);
    }

    /** What the list holds for a log's lot. Were it the lot itself, a cheating log could pass another's off as its own. */
    public static Bytes entryFor(G1 logKey, Bytes device, Bytes lot) {
        return Bytes.digest("cloakroom/v1/log/lot", logKey.encode(), device, lot)
                .slice(0, LENGTH);
    }

    Bytes id(int index) {
        Bytes[] parts = Stream.concat(all.stream(), Stream.of(Bytes.u32(index))).toArray(Bytes[]::new);
        return Bytes.digest("cloakroom/v1/password-lot", parts).slice(0, IdList.ID_LENGTH);
    }
}
