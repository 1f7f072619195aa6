package org.cloakroom.cli.audit.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.cloakroom.cli.audit.timeline.Event;

/**
 * Events in the Open Cybersecurity Schema Framework. Only logins are in the class Authentication, so that no rule on logons fires for
 * a new device or an auditor's opening.
 */
public final class Ocsf {
    private static final String VERSION = "1.6.0";
    private static final int OTHER = 99;
    private static final int TYPES_PER_CLASS = 100;
    private static final int CLASSES_PER_CATEGORY = 1000;
    private static final Named LOGON = new Named(1, "Logon");
    private static final Named AUTHENTICATION = new Named(3002, "Authentication");
    private static final Named ENTITY_MANAGEMENT = new Named(3004, "Entity Management");
    private static final Named BASE_EVENT = new Named(0, "Base Event");
    private static final Named SUCCESS = new Named(1, "Success");
    private static final Named FAILURE = new Named(2, "Failure");
    private static final Named UNKNOWN = new Named(0, "Unknown");
    private static final Named DEVICE = new Named(1, "Device");
    private static final Map<String, Named> PROTOCOLS =
            Map.of("openid-connect", new Named(4, "OpenID"), "saml", new Named(5, "SAML"));

    /** One value of an enum, with its caption. */
    private record Named(int id, String caption) {
        void put(ObjectNode json, String idField, String captionField) {
            json.put(idField, id).put(captionField, caption);
        }
    }

    private final String issuer;

    private Ocsf(String issuer) {
        this.issuer = issuer;
    }

    public static Format of(String issuer) {
        return new JsonLines(new Ocsf(issuer)::toJson);
    }

    private ObjectNode toJson(Event event) {
        String label = event.kind().label();
        ObjectNode json =
                switch (event.kind()) {
                    case SIGN_ON -> logon(event, SUCCESS, new Named(OTHER, "Cloakroom"));
                    // The log gave its share. Whether a site took the password is not known.
                    case PASSWORD -> logon(event, UNKNOWN, new Named(OTHER, "Password"));
                    case LOGIN -> logon(event, SUCCESS, protocolOf(event));
                    case LOGIN_FAILED -> logon(event, FAILURE, protocolOf(event));
                    case ISSUED -> change(event, new Named(1, "Create"), new Named(OTHER, "Credential"));
                    case REVOKED -> change(event, new Named(11, "Deactivate"), new Named(OTHER, "Credential"));
                    case DEVICE_ADDED -> change(event, new Named(6, "Enroll"), DEVICE);
                    case DEVICE_REMOVED -> change(event, new Named(7, "Unenroll"), DEVICE);
                    case SECRET_REPLACED -> change(event, new Named(3, "Update"), new Named(OTHER, "Secret"));
                    case OPENING_ASKED -> change(event, new Named(OTHER, label), new Named(OTHER, "Audit trail"));
                    case OPENED -> change(event, new Named(2, "Read"), new Named(OTHER, "Audit trail"));
                    case UNREADABLE, OTHER -> base(event, BASE_EVENT, new Named(OTHER, label));
                };
        return json.put("message", event.detail().isEmpty() ? label : label + ": " + event.detail());
    }

    private ObjectNode base(Event event, Named eventClass, Named activity) {
        ObjectNode json =
                JsonLines.JSON.createObjectNode().put("time", event.time().toEpochMilli());
        int category = eventClass.id() / CLASSES_PER_CATEGORY;
        new Named(category, category == 0 ? "Uncategorized" : "Identity & Access Management")
                .put(json, "category_uid", "category_name");
        eventClass.put(json, "class_uid", "class_name");
        activity.put(json, "activity_id", "activity_name");
        json.put("type_uid", eventClass.id() * TYPES_PER_CLASS + activity.id());
        (event.kind() == Event.Kind.UNREADABLE ? new Named(4, "High") : new Named(1, "Informational"))
                .put(json, "severity_id", "severity");
        ObjectNode metadata = json.putObject("metadata")
                .put("version", VERSION)
                .put("uid", event.id())
                .put("event_code", event.kind().code())
                .put("tenant_uid", issuer)
                .put("log_name", event.record().isPresent() ? "trail" : "keycloak");
        event.record().ifPresent(number -> metadata.put("sequence", number));
        metadata.putObject("product").put("name", "Cloakroom").put("vendor_name", "Cloakroom");
        return json;
    }

    private ObjectNode logon(Event event, Named status, Named protocol) {
        ObjectNode json = base(event, AUTHENTICATION, LOGON).put("is_remote", true);
        status.put(json, "status_id", "status");
        protocol.put(json, "auth_protocol_id", "auth_protocol");
        putUser(event, json);
        // The class demands a service or a destination, also where nobody may know it.
        json.putObject("service").put("name", event.whereLabel().isEmpty() ? "Keycloak" : event.whereLabel());
        if (event.address().isPresent() || event.device().isPresent()) {
            ObjectNode source = json.putObject("src_endpoint");
            event.address().ifPresent(address -> source.put("ip", address));
            event.device().ifPresent(device -> putDevice(device, source));
        }
        return json;
    }

    private ObjectNode change(Event event, Named activity, Named entityType) {
        ObjectNode json = base(event, ENTITY_MANAGEMENT, activity);
        SUCCESS.put(json, "status_id", "status");
        ObjectNode entity = json.putObject("entity");
        entityType.put(entity, "type_id", "type");
        event.device().ifPresentOrElse(device -> putDevice(device, entity), () -> entity.put("uid", event.userKey()));
        putUser(event, entity);
        event.address().ifPresent(address -> json.putObject("src_endpoint").put("ip", address));
        event.auditor()
                .ifPresent(auditor -> json.putObject("actor").putObject("user").put("name", auditor));
        return json;
    }

    private static void putUser(Event event, ObjectNode parent) {
        ObjectNode user = parent.putObject("user").put("uid", event.userKey());
        event.user().ifPresent(person -> user.put("name", person.username()));
    }

    private static void putDevice(Event.Device device, ObjectNode json) {
        json.put("uid", device.id());
        device.name().ifPresent(name -> json.put("name", name));
    }

    private static Named protocolOf(Event event) {
        return event.protocol().map(PROTOCOLS::get).orElse(UNKNOWN);
    }
}
