package org.cloakroom.keycloak.issuance;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.cloakroom.keycloak.devices.DeviceMirrors;
import org.cloakroom.keycloak.devices.DeviceNames;
import org.cloakroom.keycloak.holders.Device;
import org.cloakroom.keycloak.holders.HolderHistory;
import org.cloakroom.keycloak.holders.HolderStore;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.revocation.DeviceRemoval;
import org.cloakroom.keycloak.storage.Afterwards;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.models.KeycloakSession;

/** The routes by which a wallet manages its user's devices. */
public final class DevicesResource {
    private final KeycloakSession session;
    private final Caller caller;
    private final HolderStore store;

    DevicesResource(KeycloakSession session, RealmIssuer issuer, Caller caller) {
        this.session = session;
        this.caller = caller;
        this.store = caller.store(session, issuer);
    }

    @POST
    @Path("remove")
    public Response remove(InputStream body) {
        return Bodies.withJson(body, request -> {
            String id = request.text("id");
            List<Device> removed = new DeviceRemoval(session, Transactions.beside(session), Set.of(caller.sessionId()))
                    .remove(store, device -> device.id().equals(id), HolderHistory.Actor.USER);
            if (removed.isEmpty()) {
                throw unknownDevice();
            }
            removed.forEach(new HolderEvents(session, caller)::deviceRemoved);
            return showInConsoles();
        });
    }

    @POST
    @Path("rename")
    public Response rename(InputStream body) {
        return Bodies.withJson(body, request -> {
            String id = request.text("id");
            String name = DeviceNames.typed(request.text("name"));
            store.update(holder -> holder.withDevice(holder.device(id)
                    .orElseThrow(DevicesResource::unknownDevice)
                    .named(name)));
            return showInConsoles();
        });
    }

    private Response showInConsoles() {
        Afterwards.run(session, () -> DeviceMirrors.update(store));
        return Bodies.none();
    }

    private static WebApplicationException unknownDevice() {
        return ApiError.UNKNOWN_DEVICE.because("this account has no such device");
    }
}
