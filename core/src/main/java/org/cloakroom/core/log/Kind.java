package org.cloakroom.core.log;

import java.util.stream.Stream;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;

/** What a record is about. */
public enum Kind {
    ENROLLED(1),
    PASSWORD_LOGIN(2),
    PASSKEY_LOGIN(3),
    EXPORT(4),
    JOURNAL_CHANGE(5),
    DEVICE_JOINED(6),
    NEW_EPOCH(7),
    NEW_BATCH(8),
    OBJECTION(9),
    NEW_POLICY(10),
    HARDWARE_KEY_ADDED(11),
    HARDWARE_KEY_REMOVED(12),
    DELETION_ASKED(13),
    RESTORED(14),
    DEVICE_CONFIRMED(15),
    OPTED_IN(16),
    OPTED_OUT(17),
    AUDITOR_ASKED(18),
    AUDITOR_OPENED(19),
    CODE_LOGIN(20),
    HANDOVER_ANNOUNCED(21),
    PARCEL_SENT(22);

    private final int number;

    Kind(int number) {
        this.number = number;
    }

    static Kind read(Decoder in) {
        int number = in.u8();
        return Stream.of(values())
                .filter(kind -> kind.number == number)
                .findFirst()
                .orElseThrow(() -> new MalformedException("a record has an unknown kind"));
    }

    int number() {
        return number;
    }
}
