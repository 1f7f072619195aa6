package org.cloakroom.cli.cases;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.cli.keycloak.Connection;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Encoder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "open", description = "For an admin with the role cloakroom-unmask: learn who is behind a case.")
final class OpenCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    Connection connection = new Connection();

    @Parameters(index = "0", paramLabel = "CASE", description = "The site's file.")
    Path caseFile = Path.of("");

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "DECISION", description = "The authorities' files.")
    List<Path> decisionFiles = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Case filed = Mailed.read(caseFile, Armor.Kind.CASE, Case::decode);
        List<Map<String, String>> decisions = Mailed.readAll(decisionFiles).stream()
                .map(mailed -> Map.of(
                        "name",
                        mailed.file().toString(),
                        "text",
                        mailed.as(Armor.Kind.DECISION, content -> mailed.block().text())))
                .toList();
        // The role is all that this admin needs, so they may not be allowed to view the realm.
        JsonNode result = connection
                .serverAdmin()
                .call(
                        connection.path("/cloakroom/escrow/openings"),
                        Map.of("version", Encoder.VERSION, "case", filed.text(), "decisions", decisions));
        JsonNode user = result.path("user");
        if (!isName(user.path("username"))
                || !isName(user.path("id"))
                || !user.path("exists").isBoolean()) {
            throw new CommandFailure(
                    "Keycloak's answer does not name the user. The realm's admin events show whether the case was opened.");
        }
        PrintWriter out = spec.commandLine().getOut();
        Descriptions.print(filed, out);
        result.path("approvedBy").forEach(name -> out.println("  Approved by  " + Terminal.printable(name.asText())));
        result.path("declinedBy").forEach(name -> out.println("  Declined by  " + Terminal.printable(name.asText())));
        out.printf(
                "%nThe user is %s (id %s).%n",
                Terminal.printable(user.path("username").asText()),
                Terminal.printable(user.path("id").asText()));
        if (!user.path("exists").asBoolean()) {
            out.println("That account has been deleted. Any account of that name today is another one.");
        }
        out.println("The opening is an admin event, and counts in the realm's published total.");
        return ExitCode.OK;
    }

    private static boolean isName(JsonNode value) {
        return value.isTextual() && !value.asText().isEmpty();
    }
}
