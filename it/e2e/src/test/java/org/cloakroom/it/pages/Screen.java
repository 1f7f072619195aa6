package org.cloakroom.it.pages;

import java.util.Locale;

/** The wallet's screens. */
public enum Screen {
    NEEDS_LOGIN,
    SAVE_RECOVERY_KEY,
    RESTORE,
    AWAIT_OLD_DEVICE,
    AWAIT_NEW_DEVICE,
    SHOW_CODE,
    ENTER_CODE,
    CONFIRM_PAIRING,
    DEVICES,
    DEVICE_REMOVED,
    REPLACE_SECRET,
    REPLACEMENT_LIMITED,
    CONSENT,
    CANNOT_SATISFY,
    STRICT_BLOCKED,
    PLAIN_OIDC,
    SEAT_CONSENT,
    SEAT,
    SEAT_IN_USE,
    TRANSIT_CONSENT,
    TRANSIT_PASS,
    HISTORY,
    UNLOCK,
    LOCK_SETUP,
    HOME,
    ERROR;

    /** The value of {@code data-screen}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
