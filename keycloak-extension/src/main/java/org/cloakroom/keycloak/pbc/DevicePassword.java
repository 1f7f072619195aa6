package org.cloakroom.keycloak.pbc;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.keycloak.common.util.Time;
import org.keycloak.credential.CredentialModel;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;

/** One device's credential, as Keycloak stores it. Nothing in it is secret, or depends on the password. */
record DevicePassword(CredentialModel model, Bytes uid, Bytes keyId) {
    static final String TYPE = "cloakroom-password";

    private record Data(String uid, String keyId) {}

    static List<DevicePassword> allOf(UserModel user) {
        return user.credentialManager()
                .getStoredCredentialsByTypeStream(TYPE)
                .map(model -> {
                    Data data = Json.read(model.getCredentialData(), Data.class);
                    return new DevicePassword(
                            model, Bytes.fromBase64Url(data.uid()), Bytes.fromBase64Url(data.keyId()));
                })
                .toList();
    }

    static Optional<DevicePassword> find(UserModel user, String uid) {
        return allOf(user).stream()
                .filter(device -> device.uid.toBase64Url().equals(uid))
                .findFirst();
    }

    /** A row that is not stored yet. */
    static CredentialModel modelOf(Offer offer, String label, long passwordChosenAt) {
        CredentialModel model = new CredentialModel();
        model.setType(TYPE);
        model.setUserLabel(label);
        model.setCreatedDate(passwordChosenAt);
        model.setCredentialData(Json.write(new Data(offer.uid(), offer.keyId())));
        model.setSecretData("{}");
        return model;
    }

    /** Overwrites this row, so that the old uid dies as the new one goes live. False if another request is doing the same. */
    boolean replaceWith(CredentialModel successor, KeycloakSession session, UserModel user) {
        if (!session.singleUseObjects().putIfAbsent("cloakroom.pbc.retired." + uid.toBase64Url(), 60)) {
            return false;
        }
        successor.setId(model.getId());
        user.credentialManager().updateStoredCredential(successor);
        return true;
    }

    String label() {
        return Objects.requireNonNullElse(model.getUserLabel(), "");
    }

    /** A move to another key leaves this as it is. */
    long passwordChosenAt() {
        return Objects.requireNonNullElse(model.getCreatedDate(), 0L);
    }

    boolean hasExpired(RealmModel realm) {
        int days = realm.getPasswordPolicy().getDaysToExpirePassword();
        return days >= 0
                && Time.currentTimeMillis() - passwordChosenAt()
                        > Duration.ofDays(days).toMillis();
    }
}
