package org.cloakroom.cli.audit.timeline;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.cloakroom.cli.audit.source.Person;

/**
 * One line of a timeline. Its texts are as others wrote them, and each format must make them harmless.
 *
 * @param id the same in every export
 * @param user empty if Keycloak no longer knows them
 * @param userKey their id, or else their tag
 * @param where a site, a password's name or a client; empty for a record that is sealed
 * @param auditor who asked or opened
 * @param protocol of a login at Keycloak
 * @param record its number in the tree that was read; empty for an event of Keycloak's
 */
public record Event(
        String id,
        Instant time,
        Kind kind,
        Optional<Person> user,
        String userKey,
        Optional<String> where,
        Optional<Device> device,
        Optional<String> address,
        Optional<String> auditor,
        Optional<String> protocol,
        String detail,
        Optional<Long> record) {
    static final String DOES_NOT_OPEN = "(does not open)";

    private static final int SHORT_ID = 8;

    public enum Kind {
        SIGN_ON("Private sign-on"),
        PASSWORD("Vault password"),
        LOGIN("Keycloak login"),
        LOGIN_FAILED("Failed login"),
        ISSUED("Credential issued"),
        DEVICE_ADDED("Device added"),
        DEVICE_REMOVED("Device removed"),
        SECRET_REPLACED("Secret replaced"),
        REVOKED("Credential revoked"),
        OPENING_ASKED("Opening requested"),
        OPENED("Records opened"),
        UNREADABLE("Unreadable record"),
        OTHER("Other event");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** Whether its site is hidden until a quorum opens it. */
        public boolean isSealed() {
            return this == SIGN_ON || this == PASSWORD;
        }
    }

    public record Device(String id, Optional<String> name) {
        public String label() {
            return name.orElse("device " + shortened(id));
        }
    }

    public String userLabel() {
        return user.map(Person::label).orElse(userKey.isEmpty() ? "" : "unknown user " + shortened(userKey));
    }

    public String whereLabel() {
        return where.orElse(kind.isSealed() ? "(sealed)" : "");
    }

    public String deviceLabel() {
        return device.map(Device::label).orElse("");
    }

    private static String shortened(String id) {
        return id.substring(0, Math.min(SHORT_ID, id.length()));
    }
}
