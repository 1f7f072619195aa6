package org.cloakroom.log.access;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;

/** The keys with which a device introduces itself. The log never seals anything, so it only names the device by the second. */
public record NewDevice(G1 signingKey, Bytes sealingKey) {
    private static final int SEALING_KEY_LENGTH = 65;

    public NewDevice {
        MalformedException.unless(sealingKey.length() == SEALING_KEY_LENGTH, "a sealing key must have 65 bytes");
    }

    public Bytes id() {
        return Ids.device(signingKey, sealingKey);
    }
}
