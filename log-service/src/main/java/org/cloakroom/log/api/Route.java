package org.cloakroom.log.api;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.accounts.AccountView;
import org.cloakroom.log.accounts.Enrolment;
import org.cloakroom.log.accounts.Objections;
import org.cloakroom.log.accounts.Safeguards;
import org.cloakroom.log.auditing.Auditors;
import org.cloakroom.log.devices.Joining;
import org.cloakroom.log.devices.Revocation;
import org.cloakroom.log.journal.Sync;
import org.cloakroom.log.optin.AuditedVaults;
import org.cloakroom.log.optin.Consents;
import org.cloakroom.log.optin.Labels;
import org.cloakroom.log.passkeys.NewBatch;
import org.cloakroom.log.passkeys.Passkeys;
import org.cloakroom.log.passwords.Passwords;
import org.cloakroom.log.records.Audit;
import org.cloakroom.log.seats.Handovers;

/** Every route: what it takes and gives, for the server and for the OpenAPI description alike. */
@SuppressWarnings("ImmutableEnumChecker") // Body is a record of immutable parts.
public enum Route {
    LOG("GET /log", Access.OPEN, Body.NONE, Api.About.class, "The log's key and issuer"),
    LOOKUP(
            "POST /lookup",
            Access.OPEN,
            Body.small(Enrolment.Lookup.class),
            Enrolment.Found.class,
            "Find a user's account"),
    ENROL("POST /account", Access.FRESH, Body.of(Enrolment.Enrol.class, 4096), AccountView.class, "Enrol"),
    ACCOUNT("GET /account", Access.SIGNED, Body.NONE, AccountView.class, "Read the account"),
    JOIN("POST /devices", Access.FRESH, Body.small(Joining.Join.class), AccountView.class, "Add a device"),
    CONFIRM(
            "POST /devices/confirmation",
            Access.FRESH,
            Body.small(Joining.Confirmation.class),
            AccountView.class,
            "Confirm a device after a restore"),
    REVOKE(
            "POST /epochs",
            Access.FRESH,
            Body.of(Revocation.NewEpoch.class, 1280),
            AccountView.class,
            "Revoke devices, and share the secrets anew"),
    JOURNAL("GET /journal?from", Access.SIGNED, Body.NONE, Sync.Changes.class, "Read sealed changes"),
    APPEND(
            "POST /journal",
            Access.SIGNED,
            Body.of(Sync.Append.class, 384),
            AccountView.class,
            "Append a sealed change"),
    LOT("POST /passwords/lot", Access.SIGNED, Body.small(Passwords.NewLot.class), Passwords.Lot.class, "Draw a lot"),
    DRAW(
            "POST /passwords/ids",
            Access.SIGNED,
            Body.small(Passwords.Draw.class),
            Passwords.Drawn.class,
            "Draw ids for new passwords"),
    LIST("PUT /passwords/list", Access.SIGNED, Body.of(Bytes.class, 160), Void.class, "Keep this device's list of ids"),
    PASSWORD_LOGIN(
            "POST /passwords/login", Access.SIGNED, Body.of(Bytes.class, 8), Bytes.class, "Log in with a password"),
    EXPORT(
            "POST /passwords/export",
            Access.FRESH,
            Body.small(Passwords.Export.class),
            Passwords.Exported.class,
            "Export all passwords"),
    PASSKEY_LOGIN("POST /passkeys/login", Access.SIGNED, Body.PASSKEY_LOGIN, Bytes.class, "Log in with a passkey"),
    PASSKEY_OPENING(
            "POST /passkeys/opening",
            Access.SIGNED,
            Body.small(Passkeys.Slot.class),
            Passkeys.SlotOpening.class,
            "Open a joint presignature"),
    JOINT_LOGIN("POST /passkeys/joint-login", Access.SIGNED, Body.PASSKEY_LOGIN, Bytes.class, "Sign with other logs"),
    CODE_SHARES("POST /codes/shares", Access.SIGNED, Body.small(Bytes.class), Void.class, "Keep codes' shares"),
    PREPARE("POST /codes/preparations", Access.SIGNED, Body.PREPARATION, Bytes.class, "Take a step of a preparation"),
    CODE_LOGIN("POST /codes/login", Access.SIGNED, Body.of(Bytes.class, 8), Bytes.class, "Get a one-time code"),
    REFILL("POST /batches", Access.SIGNED, Body.of(NewBatch.class, 320), AccountView.class, "Add presignatures"),
    OBJECT(
            "POST /objections",
            Access.FRESH,
            Body.small(Objections.Objection.class),
            AccountView.class,
            "Object to a batch, the handover or the deletion"),
    HANDOVER(
            "POST /handover",
            Access.FRESH,
            Body.small(Handovers.Announcement.class),
            AccountView.class,
            "Announce a move to another log"),
    PARCEL(
            "POST /handover/parcel",
            Access.FRESH,
            Body.of(Handovers.ParcelOrder.class, 128),
            Handovers.SentParcel.class,
            "Seal the shares to that log"),
    POLICY(
            "PUT /policy",
            Access.FRESH,
            Body.small(Safeguards.NewPolicy.class),
            AccountView.class,
            "Set the rate policy"),
    ADD_HARDWARE_KEY(
            "POST /hardware-keys",
            Access.FRESH,
            Body.small(Safeguards.NewHardwareKey.class),
            AccountView.class,
            "Add a hardware key"),
    REMOVE_HARDWARE_KEY(
            "POST /hardware-keys/removal",
            Access.FRESH,
            Body.small(Safeguards.HardwareKeyRemoval.class),
            AccountView.class,
            "Remove a hardware key"),
    DELETE(
            "POST /deletion",
            Access.OPEN,
            Body.small(Objections.Deletion.class),
            Objections.DeletionTime.class,
            "Ask for the account's deletion"),
    RECORDS("GET /records?from&limit", Access.SIGNED, Body.NONE, Audit.Page.class, "Read records"),
    OPT_IN(
            "POST /auditors",
            Access.FRESH,
            Body.small(Consents.OptIn.class),
            AccountView.class,
            "Let the realm's auditors open password logins"),
    OPT_OUT(
            "POST /auditors/removal",
            Access.FRESH,
            Body.small(Consents.OptOut.class),
            AccountView.class,
            "End the auditors' access"),
    LABEL(
            "POST /passwords/labels",
            Access.SIGNED,
            Body.of(Bytes.class, 160),
            Labels.Labelled.class,
            "Keep passwords' sealed names for auditors"),
    DEPOSIT("POST /audit/deposits", Access.VISITOR, Body.VISIT, Bytes.class, "Record a sign-on, for a receipt"),
    READING("POST /audit/readings", Access.VISITOR, Body.VISIT, Audit.Page.class, "Read one's own trail"),
    REALM_RECORDS(
            "GET /audit/realms/{realm}/records?from&limit",
            Access.AUDITOR,
            Body.NONE,
            Audit.Page.class,
            "Read a realm's trail"),
    REALM_POSITION(
            "GET /audit/realms/{realm}/position?time",
            Access.AUDITOR,
            Body.NONE,
            Auditors.Position.class,
            "Find a time in a realm's trail"),
    OWNER_RECORDS(
            "GET /audit/realms/{realm}/owners/{owner}/records?from&limit",
            Access.AUDITOR,
            Body.NONE,
            Audit.Page.class,
            "Read an owner's trail"),
    OWNER_POSITION(
            "GET /audit/realms/{realm}/owners/{owner}/position?time",
            Access.AUDITOR,
            Body.NONE,
            Auditors.Position.class,
            "Find a time in an owner's trail"),
    OWNER(
            "GET /audit/realms/{realm}/owners/{owner}",
            Access.AUDITOR,
            Body.NONE,
            AuditedVaults.VaultOwner.class,
            "Find the user of a vault that has opted in"),
    OWNER_LABELS(
            "GET /audit/realms/{realm}/owners/{owner}/labels",
            Access.AUDITOR,
            Body.NONE,
            AuditedVaults.VaultLabels.class,
            "Read the sealed names of a vault's passwords"),
    WARRANT(
            "POST /audit/realms/{realm}/warrants",
            Access.AUDITOR,
            Body.small(Auditors.Asking.class),
            Auditors.Acknowledged.class,
            "Record that an auditor asks to open records"),
    OPENING(
            "POST /audit/realms/{realm}/openings",
            Access.AUDITOR,
            Body.small(Auditors.Opened.class),
            Void.class,
            "Record that an auditor has opened records");

    private static final Pattern VARIABLE = Pattern.compile("\\{([a-z]+)}");

    private final String method;
    private final String path;
    private final Pattern pattern;
    private final String query;
    private final Access access;
    private final Body body;
    private final Class<?> answer;
    private final String summary;

    Route(String line, Access access, Body body, Class<?> answer, String summary) {
        String[] parts = line.split("[ ?]", -1);
        this.method = parts[0];
        this.path = "/v1" + parts[1];
        this.pattern = Pattern.compile(path.replaceAll("\\{([a-z]+)}", "(?<$1>[^/]+)"));
        this.query = parts.length > 2 ? parts[2] : "";
        this.access = access;
        this.body = body;
        this.answer = answer;
        this.summary = summary;
    }

    public static List<Route> at(String path) {
        return Stream.of(values())
                .filter(route -> route.pattern.matcher(path).matches())
                .toList();
    }

    public static String mediaTypeOf(Class<?> type) {
        return type == Bytes.class ? "application/octet-stream" : "application/json";
    }

    public String method() {
        return method;
    }

    public String path() {
        return path;
    }

    /** The names in braces in the path. */
    public List<String> variables() {
        return VARIABLE.matcher(path).results().map(found -> found.group(1)).toList();
    }

    /** What a request for this route has in place of a variable. */
    public Bytes variable(String name, String target) {
        Matcher parts = pattern.matcher(target.split("\\?", -1)[0]);
        MalformedException.unless(parts.matches(), "the path is another route's");
        return Bytes.fromBase64Url(parts.group(name));
    }

    public List<String> parameters() {
        return query.isEmpty() ? List.of() : List.of(query.split("&"));
    }

    public Access access() {
        return access;
    }

    public Body body() {
        return body;
    }

    public Class<?> answer() {
        return answer;
    }

    public String summary() {
        return summary;
    }
}
