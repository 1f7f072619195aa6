package org.cloakroom.keycloak.holders;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.storage.Change;
import org.cloakroom.keycloak.storage.Transactions;
import org.jspecify.annotations.Nullable;
import org.keycloak.common.util.Time;
import org.keycloak.events.Event;
import org.keycloak.events.EventStoreProvider;
import org.keycloak.events.EventType;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;

/**
 * Saves what happens to holders in an audited realm, for the auditors' timeline. The events follow from the change
 * itself, whoever made it, and go straight to the store: a listener would mail the user about every renewal.
 *
 * @param address of the request that made the change, if one did
 */
public record HolderHistory(
        Transactions transactions, Actor by, @Nullable String address) {
    /** Keycloak has a fixed list of types, so the detail {@link #WHAT} says which of ours it is. */
    public static final EventType TYPE = EventType.CUSTOM_REQUIRED_ACTION;

    public static final String WHAT = "cloakroom_event";
    public static final String DEVICE = "device";
    public static final String DEVICE_NAME = "device_name";
    public static final String BY = "by";
    public static final String CAUSE = "cause";

    private static final System.Logger LOG = System.getLogger(HolderHistory.class.getName());

    public enum Actor {
        USER,
        ADMIN,
        REALM
    }

    /** Why a credential is revoked. */
    public enum Cause {
        DEVICE_REMOVED,
        SECRET_REPLACED,
        VALUES_CHANGED,
        USER_DISABLED,
        USER_DELETED
    }

    public static HolderHistory of(KeycloakSession request, Transactions transactions, Actor by) {
        return new HolderHistory(
                transactions, by, request.getContext().getConnection().getRemoteAddr());
    }

    /** Before signing, so that a failure leaves no credential without its event. */
    public void issued(Change<Holder> change, String device) {
        boolean replaced = change.before()
                .pinned()
                .filter(old -> !old.anchor()
                        .equals(change.after().pinned().orElseThrow().anchor()))
                .isPresent();
        List<Map<String, String>> events = new ArrayList<>();
        if (replaced) {
            events.add(details("SECRET_REPLACED", change, device));
        }
        events.addAll(losses(change, replaced ? Cause.SECRET_REPLACED : Cause.VALUES_CHANGED));
        if (change.before().device(device).isEmpty()) {
            events.add(details("DEVICE_ADDED", change, device));
        }
        events.add(details("ISSUED", change, device));
        save(change.after().user(), events);
    }

    /** Never throws, because nothing may hold up a revocation. */
    public void revoked(Change<Holder> change, Cause cause) {
        try {
            save(change.after().user(), losses(change, cause));
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "Cloakroom could not save the event of a revocation.", e);
        }
    }

    private List<Map<String, String>> losses(Change<Holder> change, Cause cause) {
        List<Map<String, String>> events = new ArrayList<>();
        change.before().devices().stream()
                .filter(device -> change.after().device(device.id()).isEmpty())
                .forEach(device -> events.add(details("DEVICE_REMOVED", change, device.id())));
        change.after().revokedCredentials().stream()
                .filter(issued -> !change.before().credentials().contains(issued))
                .map(Issued::device)
                .distinct()
                .forEach(device -> {
                    Map<String, String> details = details("REVOKED", change, device);
                    details.put(CAUSE, word(cause));
                    events.add(details);
                });
        return events;
    }

    private Map<String, String> details(String what, Change<Holder> change, String device) {
        Map<String, String> details = new HashMap<>(Map.of(WHAT, "CLOAKROOM_" + what, DEVICE, device, BY, word(by)));
        change.after()
                .device(device)
                .or(() -> change.before().device(device))
                .ifPresent(known -> details.put(DEVICE_NAME, known.name()));
        return details;
    }

    private void save(String user, List<Map<String, String>> events) {
        if (events.isEmpty()) {
            return;
        }
        transactions.run(session -> {
            RealmModel realm = session.getContext().getRealm();
            if (!realm.isEventsEnabled() || !RealmIssuer.isAudited(realm)) {
                return;
            }
            // A millisecond apart, since the store keeps no other order.
            long time = Time.currentTimeMillis() - events.size();
            for (Map<String, String> details : events) {
                Event event = new Event();
                event.setId(UUID.randomUUID().toString());
                event.setTime(++time);
                event.setType(TYPE);
                event.setRealmId(realm.getId());
                event.setUserId(user);
                event.setIpAddress(address);
                event.setDetails(details);
                session.getProvider(EventStoreProvider.class).onEvent(event);
            }
        });
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
