package org.cloakroom.keycloak.revocation;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.cloakroom.keycloak.holders.Device;
import org.cloakroom.keycloak.holders.Holder;
import org.cloakroom.keycloak.holders.HolderHistory;
import org.cloakroom.keycloak.holders.HolderStore;
import org.cloakroom.keycloak.storage.Afterwards;
import org.cloakroom.keycloak.storage.Change;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.common.ClientConnection;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;
import org.keycloak.models.UserSessionModel;
import org.keycloak.services.managers.AuthenticationManager;

/**
 * Takes devices away from a user, during the request that asks for it.
 *
 * @param sparedSessions the caller's
 */
public record DeviceRemoval(KeycloakSession request, Transactions transactions, Set<String> sparedSessions) {
    /** Revokes their credentials, ends their sessions, and returns the devices that were there. */
    public List<Device> remove(HolderStore store, Predicate<Device> leaving, HolderHistory.Actor by) {
        Change<Holder> change = store.update(holder -> holder.withoutDevices(leaving));
        List<Device> removed =
                change.before().devices().stream().filter(leaving).toList();
        HolderHistory.of(request, transactions, by).revoked(change, HolderHistory.Cause.DEVICE_REMOVED);
        endSessions(removed);
        new RevokedHandles(transactions).append(change.after().revokedCredentials());
        return removed;
    }

    /** A thief's session may be on no device's record, if it fetched no credential or removed its own device. */
    public void endAllSessions(UserModel user) {
        request.sessions()
                .getUserSessionsStream(request.getContext().getRealm(), user)
                .map(UserSessionModel::getId)
                .filter(id -> !sparedSessions.contains(id))
                .toList()
                .forEach(this::end);
    }

    /** A lost device is usually still logged in to Keycloak, where it could remove the owner's other devices. */
    private void endSessions(List<Device> devices) {
        devices.stream()
                .flatMap(device -> device.sessions().stream())
                .distinct()
                .filter(id -> !sparedSessions.contains(id))
                .forEach(this::end);
    }

    /** In a session of its own, because a logout replaces the login that the context holds. */
    private void end(String sessionId) {
        UriInfo uri = request.getContext().getUri();
        ClientConnection connection = request.getContext().getConnection();
        HttpHeaders headers = request.getContext().getRequestHeaders();
        Afterwards.run(
                request,
                () -> transactions.run(session -> {
                    RealmModel realm = session.getContext().getRealm();
                    UserSessionModel login = session.sessions().getUserSession(realm, sessionId);
                    if (login != null) {
                        AuthenticationManager.backchannelLogout(session, realm, login, uri, connection, headers, true);
                    }
                }));
    }
}
