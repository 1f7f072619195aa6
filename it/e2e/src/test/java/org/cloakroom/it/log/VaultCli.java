package org.cloakroom.it.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.Unchecked;

/** One device's {@code ./cloakroom vault}, as a script runs it, and a user who opens the addresses that it prints. */
public final class VaultCli {
    public static final String BACKGROUND = "CLOAKROOM_VAULT_BACKGROUND";

    public record Run(int status, String out, String err) {}

    private final LogProcess log;
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private Consumer<String> browser;

    public VaultCli(LogProcess log, Account user, Path folder) {
        this.log = log;
        this.folder = folder;
        environment.put("CLOAKROOM_VAULT", folder.toString());
        environment.put("CLOAKROOM_VAULT_PASSPHRASE", "the passphrase of " + folder.getFileName());
        // There is no JDK here, and the vault needs none.
        environment.put("JAVA_HOME", folder.toString());
        environment.put("BROWSER", "");
        // It would outlive the test's folder.
        environment.put(BACKGROUND, "off");
        browser = url -> Http.get(Http.location(new HttpBrowser(log.realm()).logIn(url, user)));
    }

    /** What every command gets, for a test to change. */
    public Map<String, String> environment() {
        return environment;
    }

    public void browseWith(Consumer<String> other) {
        browser = other;
    }

    /** Makes the vault, under the folder's name, and returns the recovery key. */
    public String enroll() {
        return enroll(1, log.url());
    }

    /** The logs must share a realm. */
    public String enroll(int threshold, String... logUrls) {
        List<String> command = new ArrayList<>(List.of("enroll", "--name", name(), "--threshold", "" + threshold));
        Stream.of(logUrls).forEach(url -> command.addAll(List.of("--log", url)));
        return json(command.toArray(String[]::new)).required("recoveryKey").asText();
    }

    public void join(String recoveryKey) {
        knowing(recoveryKey);
        JsonNode enrolment = json("enroll", "--log", log.url(), "--name", name());
        assertThat(enrolment.required("joined").asBoolean()).isTrue();
    }

    public void knowing(String recoveryKey) {
        environment.put("CLOAKROOM_VAULT_RECOVERY_KEY", recoveryKey);
    }

    /** The history's events of one kind, each as these fields with spaces between them. */
    public static List<String> events(JsonNode audit, String kind, String... pointers) {
        return audit.get("events")
                .valueStream()
                .filter(event -> event.get("kind").asText().equals(kind))
                .map(event -> Stream.of(pointers)
                        .map(field -> event.at(field).asText())
                        .collect(joining(" ")))
                .toList();
    }

    /** What a command that must succeed prints with {@code --json}. */
    public JsonNode json(String... arguments) {
        String printed =
                out(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
        return Unchecked.get(() -> new ObjectMapper().readTree(printed));
    }

    /** What a command that must succeed prints. */
    public String out(String... arguments) {
        Run run = run(arguments);
        assertThat(run.status()).as("%s: %s", List.of(arguments), run).isZero();
        return run.out();
    }

    public Run run(String... arguments) {
        return pipe("", arguments);
    }

    public Run pipe(String input, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                Checkout.current().root().resolve("cloakroom").toString(), "vault");
        command.command().addAll(List.of(arguments));
        command.environment().putAll(environment);
        return Unchecked.get(() -> runToEnd(command, input));
    }

    private String name() {
        return folder.getFileName().toString();
    }

    private Run runToEnd(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Path out = folder.resolveSibling(folder.getFileName() + ".out");
        Process process = command.redirectOutput(out.toFile()).start();
        try (BufferedReader errors = process.errorReader(UTF_8)) {
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            }
            StringBuilder err = new StringBuilder();
            for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                err.append(line).append('\n');
                if (line.matches("http://\\S+")) {
                    browser.accept(line);
                }
            }
            return new Run(process.waitFor(), Files.readString(out), err.toString());
        } finally {
            process.destroyForcibly();
        }
    }
}
