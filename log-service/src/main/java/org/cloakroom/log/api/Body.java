package org.cloakroom.log.api;

import org.cloakroom.core.audit.AuditDesk;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.passkeys.PasskeyLogin;

/** What a route takes. {@code type} is a record for JSON, {@link Bytes} for a binary message, or {@link Void}. */
public record Body(Class<?> type, int maxBytes) {
    static final Body NONE = new Body(Void.class, 0);
    static final Body PASSKEY_LOGIN = of(Bytes.class, PasskeyLogin.MAX_LENGTH / 1024 + 2);
    static final Body PREPARATION = of(Bytes.class, 22 * 1024);
    static final Body VISIT = new Body(Bytes.class, AuditDesk.MAX_MESSAGE_BYTES);

    static Body of(Class<?> type, int kibibytes) {
        return new Body(type, kibibytes * 1024);
    }

    static Body small(Class<?> type) {
        return of(type, 64);
    }
}
