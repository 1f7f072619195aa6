package org.cloakroom.it.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.cloakroom.cli.demo.DemoRealm;
import org.cloakroom.cli.keycloak.AdminClient;

/** A realm like the demo's, as a rule on the shared Keycloak. */
public final class LiveRealm {
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private static LiveRealm shared;

    private final Supplier<AdminClient> admin;
    private String name;
    private String serverUrl;

    /** A realm without Cloakroom on any server; {@code serverUrl} is where users reach it. */
    public LiveRealm(String serverUrl, Supplier<AdminClient> admin) {
        this("realm-" + SERIAL.incrementAndGet(), serverUrl, admin);
        demoRealm().create(QuickRealm.settings());
    }

    private LiveRealm(String name, String serverUrl, Supplier<AdminClient> admin) {
        this.name = name;
        this.serverUrl = serverUrl;
        this.admin = admin;
    }

    /** A realm that the shared Keycloak already has. */
    public static LiveRealm existing(String name, String serverUrl) {
        return new LiveRealm(name, serverUrl, () -> TestKeycloak.running().admin());
    }

    /** For tests that add their own accounts and change nothing else. */
    public static synchronized LiveRealm shared() {
        TestKeycloak.running();
        if (shared == null) {
            shared = create(Map.of());
        }
        return shared;
    }

    /** A new realm with Cloakroom enabled; {@code settings} replace those of the demo's key provider. */
    public static LiveRealm create(Map<String, List<String>> settings) {
        LiveRealm realm = withoutCloakroom();
        realm.enableCloakroom(settings);
        return realm;
    }

    public static LiveRealm withoutCloakroom() {
        return new LiveRealm(
                TestKeycloak.running().url(), () -> TestKeycloak.running().admin());
    }

    public String name() {
        return name;
    }

    public String serverUrl() {
        return serverUrl;
    }

    public String issuer() {
        return serverUrl + "/realms/" + name;
    }

    public String walletUrl() {
        return serverUrl + "/resources/cloakroom-wallet/" + name + "/";
    }

    /** Gives the realm another public address. */
    public void moveTo(String url) {
        admin().put("/" + name, Map.of("attributes", Map.of("frontendUrl", url)));
        serverUrl = url;
    }

    public void rename(String newName) {
        admin().put("/" + name, Map.of("realm", newName));
        name = newName;
    }

    /** Returns the key provider's id. */
    public String enableCloakroom(Map<String, List<String>> settings) {
        return demoRealm().enableCloakroom(settings);
    }

    /** Changes one setting of the key provider, as the admin console would. */
    public void configure(String setting, String... values) {
        change(config -> config.putPOJO(setting, values));
    }

    /** Changes several in one step. */
    public void configure(Map<String, String> settings) {
        change(config ->
                settings.forEach((setting, value) -> config.putArray(setting).add(value)));
    }

    private void change(Consumer<ObjectNode> edit) {
        JsonNode provider =
                admin().get("/" + name + "/components?name=cloakroom").required(0);
        edit.accept(provider.withObjectProperty("config"));
        admin().put("/" + name + "/components/" + provider.required("id").asText(), provider);
    }

    /** A new account with the first name Ada, a date of birth and a gold membership. */
    public Account newAccount() {
        return newAccount("Ada", Map.of("birthdate", "1990-05-17", "membership", "gold"));
    }

    public Account newAccount(String firstName, Map<String, String> attributes) {
        String username = "user-" + SERIAL.incrementAndGet();
        String id = demoRealm().addUser(username, firstName, "Tester", attributes);
        return new Account(id, username, DemoRealm.PASSWORD);
    }

    /** Registers a site for plain OIDC, and returns its client id. */
    public String registerSite(String origin) {
        String clientId = "site-" + SERIAL.incrementAndGet();
        demoRealm().registerSite(clientId, origin);
        return clientId;
    }

    private DemoRealm demoRealm() {
        return new DemoRealm(admin(), name);
    }

    public AdminClient admin() {
        return admin.get();
    }
}
