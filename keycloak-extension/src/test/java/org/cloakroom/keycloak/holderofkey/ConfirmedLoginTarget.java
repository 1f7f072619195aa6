package org.cloakroom.keycloak.holderofkey;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.fuzz.Target;

public final class ConfirmedLoginTarget {
    private ConfirmedLoginTarget() {}

    public static Target create() {
        ConfirmedLoginTest login = new ConfirmedLoginTest();
        login.verifyAToken();
        Object name = login.notes.keySet().iterator().next();
        return Target.of(
                "Note.ConfirmedLogin",
                note -> {
                    login.notes.put(name, note.toBase64Url());
                    login.isConfirmed();
                },
                Bytes.fromBase64Url((String) login.notes.get(name)));
    }
}
