package org.cloakroom.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.cloakroom.core.encoding.Bytes;

/** For the targets that damage what a server answers to a command. */
public final class AnswerChecks {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\r\\n]]");

    private AnswerChecks() {}

    public static void requireSentences(String printed) {
        if (printed.contains("\tat ")) {
            throw new AssertionError("It prints a stack trace: " + printed);
        }
        if (CONTROL.matcher(printed).find()) {
            throw new AssertionError("A server's text can steer the terminal.");
        }
    }

    /**
     * A command goes on to the addresses in some answers, and damage must not send it to another host or port. What is
     * not JSON in UTF-8 gives way to one such text, because the command might yet find an address in it.
     */
    public static Bytes keptAt(String origin, Bytes answer, String... pointers) {
        JsonNode json;
        try {
            json = new ObjectMapper().readTree(new String(answer.toArray(), StandardCharsets.UTF_8));
        } catch (IOException notJson) {
            return Bytes.utf8("<html>");
        }
        for (String pointer : pointers) {
            String address = json.at(pointer).asText();
            int last = pointer.lastIndexOf('/');
            if (address.contains(":") && !(address + "/").startsWith(origin + "/")) {
                ((ObjectNode) json.at(pointer.substring(0, last))).put(pointer.substring(last + 1), origin);
            }
        }
        return Bytes.utf8(json.toString());
    }
}
