package org.cloakroom.core.log;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;

/** The names of accounts and devices. */
public final class Ids {
    public static final int LENGTH = 16;

    private Ids() {}

    public static Bytes account(String issuer, String subject) {
        return Bytes.digest("cloakroom/v1/log/account", Bytes.utf8(issuer), Bytes.utf8(subject))
                .slice(0, LENGTH);
    }

    public static Bytes device(G1 signingKey, Bytes sealingKey) {
        return Bytes.digest("cloakroom/v1/log/device", signingKey.encode(), sealingKey)
                .slice(0, LENGTH);
    }
}
