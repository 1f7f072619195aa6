package org.cloakroom.it.extension;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;

/** Clients of a realm that use Keycloak's own WebAuthn pages with its default policy. */
public final class PasskeyRealm {
    private static final String FLOW = "passkey-only";

    private final LiveRealm realm;
    private final String landing;
    private final String flowId;

    /** After a login, Keycloak sends the browser to {@code landing} with a code. */
    public PasskeyRealm(LiveRealm realm, String landing) {
        this.realm = realm;
        this.landing = landing;
        AdminClient admin = TestKeycloak.running().admin();
        String base = "/" + realm.name();
        flowId = admin.post(
                base + "/authentication/flows", Map.of("alias", FLOW, "providerId", "basic-flow", "topLevel", true));
        String executions = base + "/authentication/flows/" + FLOW + "/executions";
        admin.post(executions + "/execution", Map.of("provider", "webauthn-authenticator-passwordless"));
        JsonNode execution = admin.get(executions).required(0);
        admin.put(executions, ((ObjectNode) execution).put("requirement", "REQUIRED"));
        admin.post(base + "/clients", client("with-password", Map.of()));
        admin.post(base + "/clients", client("with-passkey", Map.of("browser", flowId)));
    }

    /** Asks for the password, and then offers to register a passkey. */
    public String registrationUrl() {
        return authorizationUrl("with-password") + "&prompt=login&kc_action=webauthn-register-passwordless";
    }

    /** Takes nothing but a passkey, not even the session's cookie. */
    public String loginUrl() {
        return authorizationUrl("with-passkey");
    }

    /** Makes another client of the realm take nothing but a passkey while {@code work} runs. */
    public void requirePasskey(String clientId, Runnable work) {
        String before = bind(clientId, flowId);
        try {
            work.run();
        } finally {
            bind(clientId, before);
        }
    }

    /** Returns the flow that was bound. */
    private String bind(String clientId, String flow) {
        AdminClient admin = TestKeycloak.running().admin();
        String clients = "/" + realm.name() + "/clients";
        JsonNode client = admin.get(clients + "?clientId=" + clientId).required(0);
        String before = client.at("/authenticationFlowBindingOverrides/browser").asText();
        client.withObjectProperty("authenticationFlowBindingOverrides").put("browser", flow);
        admin.put(clients + "/" + client.required("id").asText(), client);
        return before;
    }

    private String authorizationUrl(String client) {
        return "%s/protocol/openid-connect/auth?response_type=code&scope=openid&client_id=%s&redirect_uri=%s"
                .formatted(realm.issuer(), client, landing);
    }

    private Map<String, Object> client(String id, Map<String, String> flows) {
        return Map.of(
                "clientId",
                id,
                "publicClient",
                true,
                "redirectUris",
                List.of(landing),
                "authenticationFlowBindingOverrides",
                flows);
    }
}
