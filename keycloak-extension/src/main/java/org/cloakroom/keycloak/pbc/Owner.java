package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.keycloak.models.RealmModel;
import org.keycloak.models.UserModel;

/**
 * What a device files a user's credential under.
 *
 * @param account stays when the user is renamed, and does not give away their id
 * @param names what they may type to log in
 */
record Owner(String account, List<String> names) {
    static Owner of(RealmModel realm, UserModel user) {
        Bytes account = Bytes.digest("cloakroom/v1/pbc/account", Bytes.utf8(realm.getId()), Bytes.utf8(user.getId()));
        List<String> names = Stream.concat(Stream.of(user.getUsername()), Stream.ofNullable(user.getEmail()))
                .toList();
        return new Owner(account.toBase64Url(), names);
    }
}
