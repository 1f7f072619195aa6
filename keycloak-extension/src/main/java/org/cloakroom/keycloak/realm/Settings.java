package org.cloakroom.keycloak.realm;

import static org.keycloak.provider.ProviderConfigProperty.LIST_TYPE;
import static org.keycloak.provider.ProviderConfigProperty.MULTIVALUED_STRING_TYPE;
import static org.keycloak.provider.ProviderConfigProperty.PASSWORD;
import static org.keycloak.provider.ProviderConfigProperty.STRING_TYPE;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.credential.IssuerKey;
import org.cloakroom.core.credential.Period;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.keycloak.attributes.Entry;
import org.keycloak.component.ComponentModel;
import org.keycloak.keys.Attributes;
import org.keycloak.keys.KeyProvider;
import org.keycloak.models.RealmModel;
import org.keycloak.provider.ProviderConfigProperty;
import org.keycloak.representations.idm.ComponentRepresentation;

/** Typed access to one Cloakroom key provider's configuration. A bad value throws {@link MalformedException}. */
record Settings(ComponentModel model) {
    private static final String ATTRIBUTES = "attributes";
    private static final String PERIOD = "period";
    private static final String KEY_CHANGES = "keyChanges";
    private static final String ISSUANCES_PER_HOUR = "issuancesPerHour";
    private static final String REALM_ID = "realmId";
    private static final String SEED = "secret";

    private static final long DEFAULT_PERIOD = Duration.ofDays(3).toSeconds();
    private static final int DEFAULT_ISSUANCES_PER_HOUR = 30;
    private static final int MAX_ISSUANCES_PER_HOUR = 1000;

    static final List<ProviderConfigProperty> PROPERTIES = List.of(
            Attributes.PRIORITY_PROPERTY,
            Attributes.ENABLED_PROPERTY,
            new ProviderConfigProperty(
                    ATTRIBUTES,
                    "Certified attributes",
                    "What people may choose to show to sites, one per row. The types are text (the default), integer,"
                            + " date, boolean and set. Examples: email; birthdate:date from=dob pattern=dd.MM.yyyy;"
                            + " teams:set groups=sales|research; editor:boolean roles=editor. A change replaces the key.",
                    MULTIVALUED_STRING_TYPE,
                    null),
            new ProviderConfigProperty(
                    PERIOD,
                    "Renewal period in seconds",
                    "A credential lasts between one and two periods. Each renewal shows Keycloak that the user is"
                            + " active, so a shorter period is less private. A change replaces the key.",
                    STRING_TYPE,
                    String.valueOf(DEFAULT_PERIOD)),
            new ProviderConfigProperty(
                    KEY_CHANGES,
                    "When a new key signs",
                    "With immediate, every wallet must renew at its next sign-on. With next-period, sites learn the new"
                            + " key first, and credentials under the old one work until they expire.",
                    LIST_TYPE,
                    Timing.IMMEDIATE.word(),
                    Timing.IMMEDIATE.word(),
                    Timing.NEXT_PERIOD.word()),
            new ProviderConfigProperty(
                    ISSUANCES_PER_HOUR,
                    "Credentials per user and hour",
                    "Further requests are refused until the next full hour.",
                    STRING_TYPE,
                    String.valueOf(DEFAULT_ISSUANCES_PER_HOUR)),
            RevocationSettings.ENABLED,
            RevocationSettings.LIST_AGE,
            RevocationSettings.SWEEP_INTERVAL,
            ServiceRow.PROPERTY,
            EscrowSettings.RETENTION,
            EscrowSettings.NOTICE_DELAY,
            AuditSettings.LOG,
            AuditSettings.LOG_KEY,
            AuditSettings.AUDITORS,
            AuditSettings.RETENTION,
            HostedWallet.PROPERTY,
            new ProviderConfigProperty(
                    REALM_ID,
                    "Pseudonym realm id",
                    "Leave empty: it is generated once, and cannot change, because every pseudonym depends on it.",
                    STRING_TYPE,
                    null),
            new ProviderConfigProperty(
                    SEED,
                    "Secret",
                    "Leave empty to generate one. Clearing it later replaces the key. Pseudonyms stay the same.",
                    PASSWORD,
                    null,
                    true));

    static Stream<Settings> allOf(RealmModel realm) {
        return realm.getComponentsStream(realm.getId(), KeyProvider.class.getName())
                .filter(component -> CloakroomKeyProviderFactory.ID.equals(component.getProviderId()))
                .map(Settings::new);
    }

    /** The enabled provider that Keycloak itself would rank first. */
    static Optional<Settings> activeIn(RealmModel realm) {
        return allOf(realm)
                .filter(Settings::isEnabled)
                .min(Comparator.comparingLong(Settings::priority)
                        .reversed()
                        .thenComparing(settings -> settings.model().getId()));
    }

    void validate() {
        MalformedException.unless(
                model.get(Attributes.ENABLED_KEY, "true").matches("(?i)true|false"), "enabled must be true or false");
        priority();
        issuancesPerHour();
        keyChanges();
        RevocationSettings.in(this);
        EscrowSettings.in(this);
        AuditSettings.in(this);
        AuditSettings.retentionIn(this);
        HostedWallet.in(this);
        configured().schema(realmId(), Entry::attribute);
    }

    /** The keys in force. Keycloak edits the cached model before validating it, so only this says what was accepted. */
    KeySchedule schedule() {
        return StoredSchedule.read(model).orElseGet(() -> KeySchedule.of(configured()));
    }

    /** Puts the settings into force. */
    void reschedule(Timing timing, Instant now) {
        StoredSchedule.write(model, schedule().changeTo(configured(), timing, now));
    }

    Timing keyChanges() {
        return Timing.parse(model.get(KEY_CHANGES, Timing.IMMEDIATE.word()).strip(), KEY_CHANGES);
    }

    boolean isEnabled() {
        return model.get(Attributes.ENABLED_KEY, true);
    }

    long priority() {
        return number(Attributes.PRIORITY_KEY, 0);
    }

    int issuancesPerHour() {
        long limit = number(ISSUANCES_PER_HOUR, DEFAULT_ISSUANCES_PER_HOUR);
        MalformedException.unless(limit >= 1 && limit <= MAX_ISSUANCES_PER_HOUR, "issuancesPerHour is from 1 to 1000");
        return (int) limit;
    }

    private Generation configured() {
        return new Generation(
                bytes(SEED, IssuerKey.SEED_LENGTH),
                new Period(number(PERIOD, DEFAULT_PERIOD)),
                ServiceRow.certifying(model.getConfig().getOrDefault(ATTRIBUTES, List.of()), ServiceRow.in(this)));
    }

    /** A partial export holds the mask in place of the secret. */
    void generateMissingSeed() {
        if (model.get(SEED, "").isBlank() || model.get(SEED).equals(ComponentRepresentation.SECRET_VALUE)) {
            replaceSecret();
        }
    }

    void replaceSecret() {
        model.put(SEED, Randomness.secure().bytes(IssuerKey.SEED_LENGTH).toBase64Url());
    }

    boolean hasRealmId() {
        return !model.get(REALM_ID, "").isBlank();
    }

    RealmId realmId() {
        return new RealmId(bytes(REALM_ID, RealmId.LENGTH));
    }

    void setRealmId(RealmId id) {
        model.put(REALM_ID, id.bytes().toBase64Url());
    }

    long number(String key, long fallback) {
        String value = model.get(key, "").strip();
        try {
            return value.isEmpty() ? fallback : Long.parseLong(value);
        } catch (NumberFormatException e) {
            throw new MalformedException(key + " must be a whole number");
        }
    }

    private Bytes bytes(String key, int length) {
        String problem = key + " must be empty, or " + length + " bytes in base64url";
        Bytes value;
        try {
            value = Bytes.fromBase64Url(model.get(key, "").strip());
        } catch (MalformedException e) {
            throw new MalformedException(problem);
        }
        MalformedException.unless(value.length() == length, problem);
        return value;
    }
}
