package org.cloakroom.keycloak.revocation;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.keycloak.devices.DeviceMirrors;
import org.cloakroom.keycloak.escrow.Tags;
import org.cloakroom.keycloak.holders.Device;
import org.cloakroom.keycloak.holders.HolderHistory.Actor;
import org.cloakroom.keycloak.holders.HolderStore;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.storage.Afterwards;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.events.Details;
import org.keycloak.events.Event;
import org.keycloak.events.EventListenerProvider;
import org.keycloak.events.admin.AdminEvent;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;
import org.keycloak.representations.AccessToken;

/** Turns Keycloak's events into reviews, sweeps and removals of devices. What it misses, the periodic sweep finds. */
final class Triggers implements EventListenerProvider {
    private static final Pattern CREDENTIAL = Pattern.compile("users/(.+)/credentials/([^/]+)/?");
    private static final Pattern USER = Pattern.compile("users/(?!profile/?$)([^/]+)(/.*)?");

    /** Resource types, as text because not every Keycloak has them all. */
    private static final Pattern CHANGES_ANYTHING = Pattern.compile("COMPONENT|USER_PROFILE|REALM|ORGANIZATION");

    private static final Pattern CHANGES_MEMBERSHIPS =
            Pattern.compile("GROUP(_MEMBERSHIP)?|(REALM|CLIENT)_ROLE(_MAPPING)?|CLIENT");

    private final KeycloakSession session;
    private final Sweeper sweeper;

    Triggers(KeycloakSession session, Sweeper sweeper) {
        this.session = session;
        this.sweeper = sweeper;
    }

    @Override
    public void onEvent(Event event) {
        if (event.getUserId() == null) {
            return;
        }
        switch (event.getType()) {
            case UPDATE_PROFILE, UPDATE_EMAIL, USER_DISABLED_BY_PERMANENT_LOCKOUT ->
                realm(event.getRealmId()).ifPresent(realm -> review(realm, event.getUserId()));
            case REMOVE_CREDENTIAL -> realm(event.getRealmId()).ifPresent(realm -> onRemovalByUser(realm, event));
            default -> {}
        }
    }

    @Override
    public void onEvent(AdminEvent event, boolean includeRepresentation) {
        RealmModel realm = realm(event.getRealmId()).orElse(null);
        if (realm == null || event.getError() != null) {
            return;
        }
        String path = Objects.requireNonNullElse(event.getResourcePath(), "");
        String type = Objects.requireNonNullElse(event.getResourceTypeAsString(), "");
        Matcher credential = CREDENTIAL.matcher(path);
        Matcher user = USER.matcher(path);
        if (credential.matches()) {
            // Deleting is all that can be done at this path.
            removeDevice(realm, credential.group(1), credential.group(2), sessionOfToken(), Actor.ADMIN);
        } else if (user.matches()) {
            review(realm, user.group(1));
        } else if (CHANGES_ANYTHING.matcher(type).matches()
                || path.startsWith("user-storage/")
                || (CHANGES_MEMBERSHIPS.matcher(type).matches() && RealmIssuer.certifiesMembershipsIn(realm))) {
            Afterwards.run(session, () -> sweeper.sweepSoon(transactions(realm)));
        }
    }

    /** Afterwards there is no user by whom to find the records. */
    void beforeRemoval(RealmModel realm, UserModel user) {
        storeOf(realm, user).ifPresent(store -> review(realm, store));
        RealmIssuer.idOf(realm).ifPresent(id -> new Tags(transactions(realm), id).noteLastName(user));
    }

    @Override
    public void close() {}

    private void onRemovalByUser(RealmModel realm, Event event) {
        Map<String, String> details = Objects.requireNonNullElse(event.getDetails(), Map.of());
        // The account console and its older REST route name the credential differently.
        String credentialId = details.getOrDefault(Details.CREDENTIAL_ID, details.get(Details.SELECTED_CREDENTIAL_ID));
        if (credentialId != null && DeviceMirrors.TYPE.equals(details.get(Details.CREDENTIAL_TYPE))) {
            // During a login, the session's id is only there as the code's.
            Set<String> callers =
                    details.containsKey(Details.CODE_ID) ? Set.of(details.get(Details.CODE_ID)) : sessionOfToken();
            removeDevice(realm, event.getUserId(), credentialId, callers, Actor.USER);
        }
    }

    private Set<String> sessionOfToken() {
        return session.getContext().getBearerToken() instanceof AccessToken token && token.getSessionId() != null
                ? Set.of(token.getSessionId())
                : Set.of();
    }

    /** Before the mirror's deletion commits, because nothing would remember it after a crash. */
    private void removeDevice(
            RealmModel realm, String userId, String credentialId, Set<String> sparedSessions, Actor by) {
        Predicate<Device> isMirrored =
                device -> DeviceMirrors.idOf(userId, device).equals(credentialId);
        try {
            storeOf(realm, userId)
                    .filter(store -> store.read().devices().stream().anyMatch(isMirrored))
                    .ifPresent(store -> new DeviceRemoval(session, transactions(realm), sparedSessions)
                            .remove(store, isMirrored, by));
        } catch (RuntimeException e) {
            // Keycloak only logs a listener's failure, and the console must not show a working device as gone.
            session.getTransactionManager().setRollbackOnly();
            throw e;
        }
    }

    private void review(RealmModel realm, String userId) {
        storeOf(realm, userId).ifPresent(store -> review(realm, store));
    }

    private void review(RealmModel realm, HolderStore store) {
        Transactions transactions = transactions(realm);
        Afterwards.run(session, () -> {
            if (!store.read().devices().isEmpty()) {
                new Review(transactions).run(List.of(store));
            }
        });
    }

    private Optional<HolderStore> storeOf(RealmModel realm, String userId) {
        return Optional.ofNullable(session.users().getUserById(realm, userId)).flatMap(user -> storeOf(realm, user));
    }

    private Optional<HolderStore> storeOf(RealmModel realm, UserModel user) {
        return RealmIssuer.idOf(realm).map(id -> HolderStore.of(transactions(realm), id, user));
    }

    /** Also if Cloakroom is switched off, because its credentials come back with it. */
    private Optional<RealmModel> realm(String id) {
        return Optional.ofNullable(id).map(session.realms()::getRealm).filter(RealmIssuer::hasProvider);
    }

    private Transactions transactions(RealmModel realm) {
        return new Transactions(session.getKeycloakSessionFactory(), realm.getId());
    }
}
