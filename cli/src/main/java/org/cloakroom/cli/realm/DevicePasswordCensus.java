package org.cloakroom.cli.realm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.cli.keycloak.AdminClient;

/** Who would be shut out by disabling an older key, or by refusing ordinary passwords. It makes one request for each user. */
record DevicePasswordCensus(AdminClient admin, String realmPath) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PAGE = 200;

    void print(PrintWriter out) {
        String activeKey = admin.get(realmPath + "/keys")
                .path("active")
                .path("CLOAKROOM-PBC")
                .asText("none");
        out.println("Active key: " + activeKey);
        long current = 0;
        JsonNode users;
        int first = 0;
        do {
            users = admin.get(realmPath + "/users?briefRepresentation=true&max=" + PAGE + "&first=" + first);
            for (JsonNode user : users) {
                current += printLeftovers(user, activeKey, out);
            }
            first += PAGE;
        } while (users.size() == PAGE);
        out.println("Devices under the active key: " + current);
    }

    /** Returns how many of the user's devices are up to date. */
    private int printLeftovers(JsonNode user, String activeKey, PrintWriter out) {
        String name = user.path("username").asText();
        int current = 0;
        for (JsonNode credential :
                admin.get(realmPath + "/users/" + user.path("id").asText() + "/credentials")) {
            String type = credential.path("type").asText();
            if (type.equals("password")) {
                out.println(Terminal.printable(name + ": has an ordinary password"));
            } else if (type.equals("cloakroom-password")) {
                String key = keyOf(credential);
                if (key.equals(activeKey)) {
                    current++;
                } else {
                    out.println(Terminal.printable(
                            name + ": " + credential.path("userLabel").asText() + " is under the older key " + key));
                }
            }
        }
        return current;
    }

    private static String keyOf(JsonNode credential) {
        try {
            return JSON.readTree(credential.path("credentialData").asText())
                    .path("keyId")
                    .asText();
        } catch (JsonProcessingException e) {
            throw new CommandFailure("The credential " + credential.path("id").asText() + " is damaged.");
        }
    }
}
