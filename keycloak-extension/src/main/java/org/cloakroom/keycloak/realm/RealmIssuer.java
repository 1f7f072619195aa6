package org.cloakroom.keycloak.realm;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.cloakroom.core.credential.IssuerKey;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.credential.Schema;
import org.cloakroom.keycloak.attributes.Entry;
import org.cloakroom.keycloak.attributes.ProfileAttributes;
import org.cloakroom.keycloak.attributes.Source;
import org.cloakroom.keycloak.attributes.UserValues;
import org.keycloak.common.util.Time;
import org.keycloak.component.ComponentModel;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;
import org.keycloak.services.Urls;

/** The current request's realm as an issuer of credentials, at the moment when it was looked up. */
public final class RealmIssuer {
    private final KeycloakSession session;
    private final Settings settings;
    private final KeySchedule schedule;
    private final ProfileAttributes profile;
    private final Instant now = Instant.ofEpochMilli(Time.currentTimeMillis());

    private RealmIssuer(KeycloakSession session, Settings settings) {
        this.session = session;
        this.settings = settings;
        this.schedule = settings.schedule();
        this.profile = new ProfileAttributes(session, session.getContext().getRealm());
    }

    /** Empty if the realm or its Cloakroom provider is disabled, or it has none. */
    public static Optional<RealmIssuer> of(KeycloakSession session) {
        return active(session.getContext().getRealm()).map(settings -> new RealmIssuer(session, settings));
    }

    public static boolean isEnabledIn(RealmModel realm) {
        return active(realm).isPresent();
    }

    /** Whether enabled or not. */
    public static boolean hasProvider(RealmModel realm) {
        return Settings.allOf(realm).findAny().isPresent();
    }

    /** Whether enabled or not. */
    public static Optional<RealmId> idOf(RealmModel realm) {
        return Settings.allOf(realm).findAny().map(Settings::realmId);
    }

    /** Empty if Cloakroom is not enabled. */
    public static Optional<RevocationSettings> revocationIn(RealmModel realm) {
        return active(realm).map(RevocationSettings::in);
    }

    /** Also while Cloakroom is switched off, because its credentials come back with it. */
    public static boolean isAudited(RealmModel realm) {
        return Settings.allOf(realm)
                .flatMap(settings -> AuditSettings.in(settings).stream())
                .findAny()
                .isPresent();
    }

    /** Whether a change to groups or roles can change a certified value. */
    public static boolean certifiesMembershipsIn(RealmModel realm) {
        Instant now = Instant.ofEpochMilli(Time.currentTimeMillis());
        return active(realm).stream()
                .flatMap(settings -> settings.schedule().publishedAt(now).stream())
                .flatMap(generation -> generation.entries().stream())
                .anyMatch(entry -> !(entry.source() instanceof Source.UserAttribute));
    }

    /** The OIDC issuer URL. */
    public static String url(KeycloakSession session) {
        return Urls.realmIssuer(
                session.getContext().getUri().getBaseUri(),
                session.getContext().getRealm().getName());
    }

    /** The key that signs. */
    public IssuerKey key() {
        return keyOf(schedule.signerAt(now));
    }

    public Schema schema() {
        return key().publicKey().schema();
    }

    /** One or two keys, of which the first signs. */
    public List<IssuerPublicKey> publishedKeys() {
        return publishedSigningKeys().stream().map(IssuerKey::publicKey).toList();
    }

    public List<IssuerKey> publishedSigningKeys() {
        return schedule.publishedAt(now).stream().map(this::keyOf).toList();
    }

    /** What each published key certifies, by its id in base64url. */
    public Map<String, List<Entry>> entriesByKey() {
        return schedule.publishedAt(now).stream()
                .collect(Collectors.toMap(
                        generation -> keyOf(generation).publicKey().id().bytes().toBase64Url(),
                        Generation::entries,
                        (first, same) -> first));
    }

    public RevocationSettings revocation() {
        return RevocationSettings.in(settings);
    }

    public RealmId realmId() {
        return settings.realmId();
    }

    public List<ServiceRow> services() {
        return ServiceRow.in(settings);
    }

    public EscrowSettings escrow() {
        return EscrowSettings.in(settings);
    }

    /** Empty unless the realm is audited. */
    public Optional<AuditSettings> audit() {
        return AuditSettings.in(settings);
    }

    /** How long a tag outlasts its user's last credential, or empty if for ever. Cases and records both need it. */
    public Optional<Duration> tagRetention() {
        return AuditSettings.tagRetentionIn(settings);
    }

    /** The user's values in the order of {@link #schema}. Raises an event if any is absent. */
    public List<Optional<String>> valuesOf(UserModel user) {
        return new UserValues(session, user).toCertify(schedule.signerAt(now).entries());
    }

    public int issuancesPerHour() {
        return settings.issuancesPerHour();
    }

    /** The attributes as last saved, though they may wait for the next period. */
    public List<Entry> configuredEntries() {
        return schedule.newest().entries();
    }

    /** When a key that is waiting starts to sign. */
    public Optional<Instant> nextKeySignsAt() {
        return schedule.switchAfter(now);
    }

    /** When the last credential under a replaced key expires. */
    public Optional<Instant> oldKeyExpiresAt() {
        return schedule.overlapEndAfter(now);
    }

    /** Saves a new secret. This instance goes on describing the keys as they were. */
    public void rotate(Timing timing) {
        // The model belongs to the cache, where other requests would see the change before it is committed.
        Settings changed = new Settings(new ComponentModel(settings.model()));
        changed.replaceSecret();
        changed.reschedule(timing, now);
        session.getContext().getRealm().updateComponent(changed.model());
    }

    private IssuerKey keyOf(Generation generation) {
        return generation.key(settings.realmId(), profile::describe);
    }

    private static Optional<Settings> active(RealmModel realm) {
        return realm.isEnabled() ? Settings.activeIn(realm) : Optional.empty();
    }
}
