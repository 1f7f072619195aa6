package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.fuzz.Target;
import org.cloakroom.keycloak.Stubs;
import org.keycloak.credential.CredentialModel;
import org.keycloak.models.SubjectCredentialManager;
import org.keycloak.models.UserModel;
import org.keycloak.sessions.AuthenticationSessionModel;

/** An offer in a login's notes, and the credential that is stored once it is confirmed. */
public final class DevicePasswordTargets {
    private DevicePasswordTargets() {}

    public static List<Target> all() {
        Offer offer = new Offer("ada", "AAAA", "BBBB", "");
        return List.of(
                Target.text("Note.Offer", DevicePasswordTargets::takeOffer, Json.write(offer))
                        .refusingWith(IllegalStateException.class),
                Target.text(
                                "Record.DevicePassword",
                                DevicePasswordTargets::readStored,
                                DevicePassword.modelOf(offer, "Laptop", 1).getCredentialData())
                        .refusingWith(IllegalStateException.class, MalformedException.class));
    }

    private static void takeOffer(String note) {
        Offer.take(
                Stubs.of(AuthenticationSessionModel.class, Map.of("getAuthNote", note)),
                Stubs.of(UserModel.class, Map.of("getId", "ada")));
    }

    static void readStored(String data) {
        CredentialModel model = new CredentialModel();
        model.setCredentialData(data);
        SubjectCredentialManager stored =
                Stubs.of(SubjectCredentialManager.class, Map.of("getStoredCredentialsByTypeStream", Stream.of(model)));
        DevicePassword.allOf(Stubs.of(UserModel.class, Map.of("credentialManager", stored)));
    }
}
