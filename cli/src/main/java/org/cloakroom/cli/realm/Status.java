package org.cloakroom.cli.realm;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;
import org.cloakroom.cli.io.Terminal;

/** The answer of the status route. Without {@link #isEnabled}, it has only the issuer and the findings. */
record Status(JsonNode json) {
    boolean isEnabled() {
        return json.path("enabled").asBoolean();
    }

    String issuer() {
        return json.path("issuer").asText();
    }

    String wallet() {
        return json.path("wallet").asText();
    }

    String key() {
        return json.path("key").asText();
    }

    /** Missing unless the realm is audited. */
    JsonNode audit() {
        return json.path("audit");
    }

    boolean isAudited() {
        return json.has("audit");
    }

    List<Finding> findings() {
        return json.path("findings")
                .valueStream()
                .map(finding -> new Finding(
                        finding.path("severity").asText().equals("error"),
                        finding.path("problem").asText(),
                        finding.path("cure").asText()))
                .toList();
    }

    void printAudit(PrintWriter out) {
        if (!isAudited()) {
            return;
        }
        JsonNode auditors = audit().path("auditors");
        String committee = "%s: %s of %s"
                .formatted(
                        auditors.path("name").asText(),
                        auditors.path("threshold"),
                        auditors.path("members")
                                .valueStream()
                                .map(JsonNode::asText)
                                .collect(Collectors.joining(", ")));
        line(out, "  Audit log  " + audit().path("log").asText());
        line(out, "  Log's key  " + audit().path("logKey").asText());
        line(out, "  Auditors   " + (auditors.isMissingNode() ? "none" : committee));
    }

    void print(PrintWriter out) {
        String attributes = json.path("attributes")
                .valueStream()
                .map(attribute -> "%s (%s%s)"
                        .formatted(
                                attribute.path("name").asText(),
                                attribute.path("type").asText(),
                                attribute.path("selfAsserted").asBoolean() ? ", self-asserted" : ""))
                .collect(Collectors.joining(", "));
        line(out, "  Issuer     " + issuer());
        line(out, "  Wallet     " + wallet());
        line(out, "  Certified  " + (attributes.isEmpty() ? "no attributes, only pseudonyms" : attributes));
        line(out, "  Key        " + key());
        printAudit(out);
        if (json.has("nextKeySignsAt")) {
            line(
                    out,
                    "  A new key, with the settings last saved, signs from "
                            + json.path("nextKeySignsAt").asText() + ".");
        }
        if (json.has("oldKeyExpiresAt")) {
            line(
                    out,
                    "  Credentials under the old key work until "
                            + json.path("oldKeyExpiresAt").asText() + " at the latest.");
        }
    }

    private static void line(PrintWriter out, String text) {
        out.println(Terminal.printable(text));
    }
}
