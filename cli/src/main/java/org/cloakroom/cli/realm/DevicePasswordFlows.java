package org.cloakroom.cli.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.AdminClient;

/** Copies of the realm's browser flow and reset flow, with the steps for device passwords. The originals stay as they are. */
record DevicePasswordFlows(AdminClient admin, String realmPath) {
    private static final String LOGIN = "cloakroom-username-password";
    private static final String RESET = "cloakroom-reset-password";
    private static final String STOCK_LOGIN = "auth-username-password-form";
    private static final String STOCK_RESET = "reset-password";

    /** The realm's two bindings. */
    record Aliases(String browserFlow, String resetCredentialsFlow) {}

    /** Changes nothing unless both flows have the step that ours goes beside. */
    Aliases prepare() {
        JsonNode realm = admin.get(realmPath);
        String browser = realm.path("browserFlow").asText();
        String reset = realm.path("resetCredentialsFlow").asText();
        requireStep(browser, LOGIN, STOCK_LOGIN);
        requireStep(reset, RESET, STOCK_RESET);
        return new Aliases(
                withStep(browser, LOGIN, "device-password-browser", this::addLogin),
                withStep(reset, RESET, "device-password-reset", this::addReset));
    }

    void allowPasswordForm(Aliases flows, boolean isAllowed) {
        switchStep(flows.browserFlow(), STOCK_LOGIN, "ALTERNATIVE", isAllowed);
    }

    void allowNewHashes(Aliases flows, boolean isAllowed) {
        switchStep(flows.resetCredentialsFlow(), STOCK_RESET, "REQUIRED", isAllowed);
    }

    private void requireStep(String flow, String ours, String stock) {
        List<JsonNode> found = steps(flow, stock);
        boolean fits =
                found.size() == 1 && found.get(0).path("requirement").asText().equals("REQUIRED");
        if (!fits && steps(flow, ours).isEmpty()) {
            throw new CommandFailure("The flow " + flow + " does not have exactly one required step " + stock
                    + ". Add the steps in the admin console, as docs/password-credentials.md describes.");
        }
    }

    private String withStep(String bound, String step, String copy, Consumer<String> add) {
        if (!steps(bound, step).isEmpty()) {
            return bound;
        }
        if (admin.get(route("/flows"))
                .valueStream()
                .anyMatch(flow -> flow.path("alias").asText().equals(copy))) {
            throw new CommandFailure("The flow " + copy + " exists, but is not bound. Bind it or delete it.");
        }
        admin.post(flowRoute(bound) + "/copy", Map.of("newName", copy));
        add.accept(copy);
        return copy;
    }

    /** The stock form gives way to a choice of ours and itself, so that whatever followed it follows both. */
    private void addLogin(String flow) {
        JsonNode stock = execution(flow, STOCK_LOGIN);
        String choice = admin.post(
                route("/flows"),
                Map.of(
                        "alias",
                        flow + " " + UUID.randomUUID().toString().substring(0, 8),
                        "providerId",
                        "basic-flow",
                        "topLevel",
                        false,
                        "description",
                        "A device password, or else the ordinary one"));
        admin.post(
                route("/executions"),
                Map.of(
                        "parentFlow",
                        stock.path("parentFlow"),
                        "priority",
                        stock.path("priority"),
                        "authenticatorFlow",
                        true,
                        "flowId",
                        choice,
                        "requirement",
                        "REQUIRED"));
        add(choice, LOGIN, "ALTERNATIVE", 10);
        add(choice, STOCK_LOGIN, "ALTERNATIVE", 20);
        admin.delete(route("/executions/" + stock.path("id").asText()));
    }

    private void addReset(String flow) {
        JsonNode stock = execution(flow, STOCK_RESET);
        add(
                stock.path("parentFlow").asText(),
                RESET,
                "REQUIRED",
                stock.path("priority").asInt() + 1);
    }

    private void add(String flowId, String step, String requirement, int priority) {
        admin.post(
                route("/executions"),
                Map.of("parentFlow", flowId, "authenticator", step, "requirement", requirement, "priority", priority));
    }

    /** A step that an admin has given another requirement may be a factor of its own, which this must not take away. */
    private void switchStep(String flow, String provider, String whenOn, boolean isOn) {
        List<JsonNode> found = steps(flow, provider);
        if (found.size() != 1
                || !List.of(whenOn, "DISABLED")
                        .contains(found.get(0).path("requirement").asText())) {
            throw new CommandFailure("The flow " + flow + " does not have the step " + provider
                    + " as this command leaves it. Change it in the admin console.");
        }
        admin.put(
                flowRoute(flow) + "/executions",
                ((ObjectNode) found.get(0)).put("requirement", isOn ? whenOn : "DISABLED"));
    }

    private JsonNode execution(String flow, String provider) {
        return admin.get(
                route("/executions/" + steps(flow, provider).get(0).path("id").asText()));
    }

    /** The list includes the steps of subflows. */
    private List<JsonNode> steps(String flow, String provider) {
        return admin.get(flowRoute(flow) + "/executions")
                .valueStream()
                .filter(step -> step.path("providerId").asText().equals(provider))
                .toList();
    }

    private String flowRoute(String alias) {
        return route("/flows/" + URLEncoder.encode(alias, UTF_8).replace("+", "%20"));
    }

    private String route(String rest) {
        return realmPath + "/authentication" + rest;
    }
}
