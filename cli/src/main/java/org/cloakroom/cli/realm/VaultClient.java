package org.cloakroom.cli.realm;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.AdminClient;

/** The public client through which vaults get ID tokens for one login log. */
public record VaultClient(String clientId, List<String> extensionIds) {
    public static final String DEFAULT_ID = "cloakroom-vault";

    /** Follows from the key in the extension's manifest. */
    public static final String EXTENSION_ID = "opgkajlmobfacdiooaoemddbcmckcipl";

    /** Keycloak takes any port here, as RFC 8252 asks. */
    public static final String LOOPBACK_REDIRECT = "http://127.0.0.1/callback";

    public static final VaultClient DEFAULT = new VaultClient(DEFAULT_ID, List.of(EXTENSION_ID));

    private static final String MARK = "cloakroom.vault";

    public VaultClient {
        if (!clientId.matches("[A-Za-z0-9._-]{1,255}")) {
            throw new CommandFailure("A client id takes letters, digits, dots, hyphens and underscores.");
        }
        if (!extensionIds.stream().allMatch(id -> id.matches("[a-p]{32}"))) {
            throw new CommandFailure("An extension's id has 32 letters from a to p. chrome://extensions shows it.");
        }
    }

    /** Creates the client in the realm at {@code realmPath}, or brings it up to date. Returns whether it is new. */
    public boolean register(AdminClient admin, String realmPath) {
        String clients = realmPath + "/clients";
        JsonNode known = admin.get(clients + "?clientId=" + clientId).path(0);
        boolean isNew = known.isMissingNode();
        if (!isNew && !known.path("attributes").has(MARK)) {
            throw new CommandFailure("The realm has another client named " + clientId + ". Choose a --client-id.");
        }
        FreshLoginFlow flows = new FreshLoginFlow(admin, realmPath);
        String oldFlow = known.at("/authenticationFlowBindingOverrides/browser").asText();
        Map<String, Object> client = representation(flows.insteadOf(oldFlow));
        if (isNew) {
            admin.post(clients, client);
        } else {
            admin.put(clients + "/" + known.required("id").asText(), client);
            flows.dropIfCopy(oldFlow);
        }
        return isNew;
    }

    private Map<String, Object> representation(String flowId) {
        Stream<String> extensions = extensionIds.stream().map("https://%s.chromiumapp.org/callback"::formatted);
        return Map.ofEntries(
                Map.entry("clientId", clientId),
                Map.entry("name", "Cloakroom vault"),
                Map.entry("publicClient", true),
                Map.entry("authenticationFlowBindingOverrides", Map.of("browser", flowId)),
                Map.entry("standardFlowEnabled", true),
                Map.entry("implicitFlowEnabled", false),
                Map.entry("directAccessGrantsEnabled", false),
                Map.entry(
                        "redirectUris",
                        Stream.concat(Stream.of(LOOPBACK_REDIRECT), extensions).toList()),
                Map.entry(
                        "webOrigins",
                        extensionIds.stream().map("chrome-extension://"::concat).toList()),
                // This scope brings sub and auth_time. The log has no use for a name or a role, so it sees none.
                Map.entry("defaultClientScopes", List.of("basic")),
                Map.entry("optionalClientScopes", List.of()),
                Map.entry("fullScopeAllowed", false),
                Map.entry(
                        "attributes",
                        Map.of(MARK, "true", "pkce.code.challenge.method", "S256", "use.refresh.tokens", "false")));
    }
}
