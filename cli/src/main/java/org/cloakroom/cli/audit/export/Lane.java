package org.cloakroom.cli.audit.export;

import java.util.Locale;
import org.cloakroom.cli.audit.timeline.Event;

/** The rows of a report's chart, which also give each event its colour. */
enum Lane {
    SIGN_ONS("Private sign-ons"),
    PASSWORDS("Vault passwords"),
    LOGINS("Keycloak logins"),
    DEVICES("Devices, credentials"),
    ALERTS("Failures, revocations"),
    AUDIT("Auditors");

    private final String label;

    Lane(String label) {
        this.label = label;
    }

    static Lane of(Event event) {
        return switch (event.kind()) {
            case SIGN_ON -> SIGN_ONS;
            case PASSWORD -> PASSWORDS;
            case LOGIN, OTHER -> LOGINS;
            case ISSUED, DEVICE_ADDED, SECRET_REPLACED -> DEVICES;
            case LOGIN_FAILED, DEVICE_REMOVED, REVOKED, UNREADABLE -> ALERTS;
            case OPENING_ASKED, OPENED -> AUDIT;
        };
    }

    String label() {
        return label;
    }

    String style() {
        return name().toLowerCase(Locale.ROOT);
    }
}
