package org.cloakroom.keycloak.issuance;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.Map;
import org.cloakroom.core.testing.fuzz.Target;

public final class WalletLoginTarget {
    private WalletLoginTarget() {}

    public static Target create() {
        return Target.text("Note.WalletLogin", Target.stable(WalletLoginTarget::rewrite), "1800000000")
                .refusingWith(NumberFormatException.class, DateTimeException.class)
                .reaching("WalletLogin");
    }

    private static String rewrite(String provedAt) {
        WalletLogin login = WalletLogin.fromNote(Map.of("provedAt", provedAt));
        login.isFreshAt(Instant.EPOCH);
        return login.toNote().get("provedAt");
    }
}
