package org.cloakroom.keycloak.pbc;

import java.util.Locale;

/** What a page's request is for. Where it carries a token, this is the purpose that the token signs. */
enum Step {
    /** Ends the login page. */
    LOGIN,
    /** Before a login: which of the device's credentials is live, and should it move to another key? */
    CHECK,
    /** The device has no credential for this user. */
    ABSENT,
    /** Asks for a new credential. */
    ISSUE,
    /** The device has stored the new credential. */
    CONFIRM,
    /** Ends the page that sets a password. */
    FINISH;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
