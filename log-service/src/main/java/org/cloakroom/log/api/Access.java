package org.cloakroom.log.api;

/** Who may use a route. */
public enum Access {
    OPEN,
    SIGNED,
    /** Signed, and with a fresh login in the body. */
    FRESH,
    /** A wallet on any origin, whose body proves who it is. */
    VISITOR,
    /** With an auditor's pass. */
    AUDITOR
}
