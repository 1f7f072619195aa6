package org.cloakroom.it.frozen;

import java.util.Map;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.PasswordRealm;

/** Makes {@code device-passwords/}: a user, and the browser that holds their wrapped credential. */
final class DevicePasswordsSample {
    private static final String PASSWORD = "Zebracaf\u00e9-17";

    private DevicePasswordsSample() {}

    static void make(Scene scene) {
        PasswordRealm realm = new PasswordRealm(scene.realm, Scene.KEYCLOAK, scene.realm.admin());
        scene.asAdmin("realm", "password-credentials");
        realm.addClient("app", Map.of());
        Account user = scene.remember("user", scene.realm.newAccount());
        Browser browser = scene.browser();
        new PasswordPages(browser, realm)
                .open("app")
                .useOrdinaryPassword(user)
                .awaitEnrolment()
                .type("cloakroom-label", "Laptop")
                .choose(PASSWORD)
                .awaitIn();
        scene.sample.expect("devicePassword", PASSWORD);
        scene.sample.expect("labels", realm.labels(user));
        IndexedDb.at(scene.realm, browser).saveAs(scene.sample, "browser.json");
    }
}
