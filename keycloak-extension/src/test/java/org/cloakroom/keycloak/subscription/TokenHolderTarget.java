package org.cloakroom.keycloak.subscription;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.fuzz.Target;
import org.cloakroom.keycloak.Stubs;
import org.keycloak.models.SingleUseObjectProvider;

public final class TokenHolderTarget {
    private TokenHolderTarget() {}

    public static Target create() {
        return Target.text("Note.ClusterTokens", TokenHolderTarget::read, "AAAA BBBB 1800000000")
                .refusingWith(MalformedException.class, NumberFormatException.class, DateTimeException.class);
    }

    private static void read(String members) {
        String[] parts = (members + "  ").split(" ", -1);
        Map<String, String> note = Map.of("session", parts[0], "login", parts[1], "chainEnd", parts[2]);
        new ClusterTokens(Stubs.of(SingleUseObjectProvider.class, Map.of("get", note)), "realm", Instant.EPOCH)
                .holderOf(1, Bytes.EMPTY);
    }
}
