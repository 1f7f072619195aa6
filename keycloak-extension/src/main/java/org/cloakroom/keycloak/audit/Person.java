package org.cloakroom.keycloak.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Ids;
import org.cloakroom.keycloak.holders.Device;

/**
 * What an auditor is told of a user.
 *
 * @param exists false for a deleted user, whose name may be somebody else's by now
 * @param wallet empty if they have never asked for a credential
 */
record Person(String id, String username, boolean exists, Optional<Wallet> wallet) {
    record Wallet(Owner tag, Bytes deviceBase, List<Device> devices) {}

    /** Keycloak does not know who has a vault, so everybody has that owner. */
    List<Owner> owners(String issuer) {
        return Stream.concat(wallet.stream().map(Wallet::tag), Stream.of(Owner.ofVault(Ids.account(issuer, id))))
                .toList();
    }

    Map<String, Object> toJson() {
        Map<String, Object> json = new TreeMap<>(Map.of("id", id, "username", username, "exists", exists));
        wallet.ifPresent(present -> {
            json.put("owner", present.tag().bytes().toBase64Url());
            json.put("deviceBase", present.deviceBase().toBase64Url());
        });
        json.put(
                "devices",
                wallet.stream()
                        .flatMap(present -> present.devices().stream())
                        .map(device -> Map.of("id", device.id(), "name", device.name()))
                        .toList());
        return json;
    }
}
