package org.cloakroom.cli.audit.timeline;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.cli.audit.source.KeycloakEvent;
import org.cloakroom.cli.audit.timeline.Event.Kind;

/** Says what an event of Keycloak's means. */
final class KeycloakEvents {
    static final String DEVICE = "device";
    static final String DEVICE_NAME = "device_name";

    private static final Map<String, Kind> KINDS = Map.of(
            "LOGIN", Kind.LOGIN,
            "LOGIN_ERROR", Kind.LOGIN_FAILED,
            "CLOAKROOM_ISSUED", Kind.ISSUED,
            "CLOAKROOM_DEVICE_ADDED", Kind.DEVICE_ADDED,
            "CLOAKROOM_DEVICE_REMOVED", Kind.DEVICE_REMOVED,
            "CLOAKROOM_SECRET_REPLACED", Kind.SECRET_REPLACED,
            "CLOAKROOM_REVOKED", Kind.REVOKED);
    private static final Map<String, String> ACTORS = Map.of("admin", "by an admin", "realm", "by the realm");

    private KeycloakEvents() {}

    static Event of(KeycloakEvent event, People people) {
        Kind kind = KINDS.getOrDefault(event.type(), Kind.OTHER);
        String detail = Stream.of(
                        Optional.of(event.type()).filter(type -> kind == Kind.OTHER),
                        event.field("error").map(KeycloakEvents::words),
                        event.detail("identity_provider").map(provider -> "through " + provider),
                        event.detail("cause").map(KeycloakEvents::words),
                        event.detail("by").map(ACTORS::get))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        return new Event(
                event.id(),
                event.time(),
                kind,
                people.find(event.user()),
                event.user(),
                event.field("client"),
                event.field(DEVICE).map(id -> new Event.Device(id, event.detail(DEVICE_NAME))),
                event.field("address"),
                Optional.empty(),
                event.detail("auth_method"),
                detail,
                Optional.empty());
    }

    private static String words(String code) {
        return code.replaceAll("[-_]", " ");
    }
}
