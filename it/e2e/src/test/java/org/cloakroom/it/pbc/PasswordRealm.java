package org.cloakroom.it.pbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PackagedCli;
import org.cloakroom.it.harness.TestKeycloak;

/** A realm after {@code cloakroom realm password-credentials}, with one client. */
public record PasswordRealm(LiveRealm live, String server, AdminClient admin) {
    public static final String TYPE = "cloakroom-password";
    public static final String ACTION = "cloakroom-set-password";

    /** Without private sign-on. */
    public static PasswordRealm create() {
        return in(
                LiveRealm.withoutCloakroom(),
                TestKeycloak.running().url(),
                TestKeycloak.running().admin());
    }

    public static PasswordRealm in(LiveRealm live, String server, AdminClient admin) {
        PasswordRealm realm = new PasswordRealm(live, server, admin);
        PackagedCli.Run run = realm.command();
        assertThat(run.status()).as(run.output()).isZero();
        realm.addClient("app", Map.of());
        realm.set(Map.of("eventsEnabled", true));
        return realm;
    }

    public PackagedCli.Run command(String... options) {
        return PackagedCli.runAsAdmin(Stream.concat(
                        Stream.of("realm", "password-credentials", "--server=" + server, "--realm=" + live.name()),
                        Stream.of(options))
                .toList());
    }

    public String path(String route) {
        return "/" + live.name() + route;
    }

    public void set(Map<String, ?> settings) {
        admin.put(path(""), settings);
    }

    public void lockOutAfter(int failures) {
        set(Map.of("bruteForceProtected", true, "failureFactor", failures, "quickLoginCheckMilliSeconds", 0));
    }

    public int configureAction(Map<String, String> config) {
        String route = path("/authentication/required-actions/" + ACTION + "/config");
        return admin.send("PUT", route, Map.of("config", config)).statusCode();
    }

    /** Where the clients' logins end. Nothing is served there. */
    public String landing() {
        return server + "/landing";
    }

    public String loginUrl(String client) {
        return live.issuer() + "/protocol/openid-connect/auth?response_type=code&client_id=" + client;
    }

    public void addClient(String id, Map<String, String> flows) {
        admin.post(
                path("/clients"),
                Map.of(
                        "clientId",
                        id,
                        "publicClient",
                        true,
                        "redirectUris",
                        List.of(landing()),
                        "authenticationFlowBindingOverrides",
                        flows));
    }

    /** Returns its id. */
    public String addFlow(String alias, boolean isTop) {
        return admin.post(
                path("/authentication/flows"), Map.of("alias", alias, "providerId", "basic-flow", "topLevel", isTop));
    }

    /** Returns its id. */
    public String addStep(String flow, String provider, String requirement) {
        return admin.post(
                path("/authentication/executions"),
                Map.of("parentFlow", flow, "authenticator", provider, "requirement", requirement));
    }

    public String addSubflow(String flow, String alias, String requirement) {
        String id = addFlow(alias, false);
        admin.post(
                path("/authentication/executions"),
                Map.of("parentFlow", flow, "authenticatorFlow", true, "flowId", id, "requirement", requirement));
        return id;
    }

    /** Returns the id of the sub-flow that gives this step-up level. */
    public String addLevel(String flow, int level) {
        String alias = flow + "-" + level;
        String subflow = addSubflow(flow, alias, "CONDITIONAL");
        String condition = addStep(subflow, "conditional-level-of-authentication", "REQUIRED");
        admin.post(
                path("/authentication/executions/" + condition + "/config"),
                Map.of("alias", alias, "config", Map.of("loa-condition-level", "" + level, "loa-max-age", "600")));
        return subflow;
    }

    /** A client whose flow requires each of these in turn. */
    public void addClientRequiring(String id, String... providers) {
        String flow = addFlow(id, true);
        Stream.of(providers).forEach(provider -> addStep(flow, provider, "REQUIRED"));
        addClient(id, Map.of("browser", flow));
    }

    public void addKey(int priority) {
        admin.post(
                path("/components"),
                Map.of(
                        "name",
                        "key-" + priority,
                        "providerId",
                        TYPE,
                        "providerType",
                        "org.keycloak.keys.KeyProvider",
                        "config",
                        Map.of("priority", List.of(String.valueOf(priority)))));
    }

    public void disableFirstKey() {
        JsonNode key = admin.get(path("/components?name=" + TYPE)).required(0);
        assertThat(key.path("config").has("secret")).isFalse();
        key.withObjectProperty("config").putArray("enabled").add("false");
        admin.put(path("/components/" + key.required("id").asText()), key);
    }

    public void setEnabled(Account account, boolean isEnabled) {
        String route = path("/users/" + account.id());
        admin.put(route, ((ObjectNode) admin.get(route)).put("enabled", isEnabled));
    }

    public List<JsonNode> credentials(Account account, String type) {
        return admin.get(path("/users/" + account.id() + "/credentials"))
                .valueStream()
                .filter(credential -> credential.path("type").asText().equals(type))
                .toList();
    }

    public List<String> labels(Account account) {
        return credentials(account, TYPE).stream()
                .map(credential -> credential.path("userLabel").asText())
                .toList();
    }

    public int failures(Account account) {
        return admin.get(path("/attack-detection/brute-force/users/" + account.id()))
                .required("numFailures")
                .asInt();
    }

    /** As in "LOGIN_ERROR invalid_user_credentials cloakroom-password". */
    public List<String> events(Account account) {
        return admin.get(path("/events?user=" + account.id()))
                .valueStream()
                .map(event -> Stream.of(event.path("type"), event.path("error"), event.at("/details/credential_type"))
                        .filter(JsonNode::isTextual)
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
