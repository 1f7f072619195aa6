package org.cloakroom.it.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Unchecked;

/** One part of one release's folder under {@code frozen/}: a realm's export, files, and what they gave when they were made. */
record Sample(Path folder) {
    static final ObjectMapper JSON = new ObjectMapper();

    /** {@code ./cloakroom freeze} names another, for its draft. */
    static Path root() {
        return Checkout.current().root().resolve(System.getProperty("frozen.folder", "frozen"));
    }

    static List<Sample> ofEveryRelease(String part) throws IOException {
        return entriesOf(root()).stream()
                .filter(Files::isDirectory)
                .map(release -> new Sample(release.resolve(part)))
                .toList();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    JsonNode json(String name) {
        return Unchecked.get(() -> JSON.readTree(file(name).toFile()));
    }

    JsonNode expected(String name) {
        return json("expected.json").required(name);
    }

    String text(String name) {
        return expected(name).asText();
    }

    List<String> texts(String name) {
        return expected(name).valueStream().map(JsonNode::asText).toList();
    }

    Account account(String name) {
        return JSON.convertValue(expected(name), Account.class);
    }

    Instant madeAt() {
        return Instant.parse(text("madeAt"));
    }

    /** Records a value in {@code expected.json}. */
    void expect(String name, Object value) {
        ObjectNode all =
                Files.exists(file("expected.json")) ? (ObjectNode) json("expected.json") : JSON.createObjectNode();
        write("expected.json", all.set(name, JSON.valueToTree(value)).toPrettyString() + "\n");
    }

    void write(String name, String text) {
        Unchecked.run(() -> FileUtils.writeStringToFile(file(name).toFile(), text, UTF_8));
    }

    void keep(String name, Path original) throws IOException {
        copy(original, file(name));
    }

    /** Git keeps no permissions, so every copy is made private. Nor does it keep empty folders, and locks hold nothing. */
    static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from)) {
            for (Path entry : entriesOf(from)) {
                copy(entry, to.resolve(entry.getFileName()));
            }
        } else if (!from.getFileName().toString().matches("(.*\\.)?(lock|lck)")) {
            Files.createDirectories(
                    to.getParent(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Files.setPosixFilePermissions(Files.copy(from, to), PosixFilePermissions.fromString("rw-------"));
        }
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    @Override
    public String toString() {
        return root().relativize(folder).toString();
    }
}
