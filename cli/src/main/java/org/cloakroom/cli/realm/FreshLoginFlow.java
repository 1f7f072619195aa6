package org.cloakroom.cli.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.AdminClient;

/**
 * Browser flows in which a session's cookie logs nobody in. Keycloak keeps {@code auth_time} on the session, so with
 * the Cookie step a thief of the cookies would get fresh tokens whenever the owner had just logged in.
 */
record FreshLoginFlow(AdminClient admin, String realmPath) {
    private static final String COPY = "cloakroom-fresh-login-";

    /** Returns the id of the flow to bind: the admin's own if {@code boundId} is one, or else a new copy of the realm's. */
    String insteadOf(String boundId) {
        Optional<String> adminsOwn = aliasOf(boundId).filter(alias -> !alias.startsWith(COPY));
        if (adminsOwn.isEmpty()) {
            return copyWithoutCookie(admin.get(realmPath).path("browserFlow").asText());
        }
        if (cookieSteps(adminsOwn.get())
                .anyMatch(step -> !step.path("requirement").asText().equals("DISABLED"))) {
            throw new CommandFailure("The client's browser flow, " + adminsOwn.get()
                    + ", lets a session's cookie pass for a login. Remove its Cookie step, or unbind it.");
        }
        return boundId;
    }

    /** Keycloak refuses if an admin has bound it to something else, and then it stays. */
    void dropIfCopy(String id) {
        if (aliasOf(id).filter(alias -> alias.startsWith(COPY)).isPresent()) {
            admin.send("DELETE", flows() + "/" + id, null);
        }
    }

    private String copyWithoutCookie(String original) {
        String alias = COPY + UUID.randomUUID().toString().substring(0, 8);
        String id = admin.post(pathOf(original) + "/copy", Map.of("newName", alias));
        cookieSteps(alias)
                .forEach(step -> admin.delete(realmPath + "/authentication/executions/"
                        + step.required("id").asText()));
        return id;
    }

    /** The list includes the steps of subflows. */
    private Stream<JsonNode> cookieSteps(String alias) {
        return listAt(pathOf(alias) + "/executions")
                .filter(step -> step.path("providerId").asText().equals("auth-cookie"));
    }

    private Optional<String> aliasOf(String id) {
        return listAt(flows())
                .filter(flow -> flow.path("id").asText().equals(id))
                .map(flow -> flow.path("alias").asText())
                .findFirst();
    }

    private Stream<JsonNode> listAt(String path) {
        return StreamSupport.stream(admin.get(path).spliterator(), false);
    }

    private String pathOf(String alias) {
        return flows() + "/" + URLEncoder.encode(alias, UTF_8).replace("+", "%20");
    }

    private String flows() {
        return realmPath + "/authentication/flows";
    }
}
