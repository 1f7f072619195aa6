package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.core.testing.Yardstick;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.VaultCli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * A vault's whole wait for a passkey's signature, with its file and the log's store on disk, in turns with the yardstick.
 * {@code ./cloakroom bench} runs it.
 */
@Isolated
class VaultBench {
    private static final Path ROOT = Checkout.current().root();
    private static final int PASSWORDS = 128;
    // Together they stay within a new vault's 256 presignatures.
    private static final int WARM_UP_ROUNDS = 100;
    private static final int ROUNDS = 101;
    private static final int CHECKS_PER_ROUND = 20;

    @Test
    void measure(@TempDir Path folder) throws Exception {
        LiveRealm realm = LiveRealm.withoutCloakroom();
        try (LogProcess log = new LogProcess(realm, folder.resolve("log"), "cloakroom.log.quota.work-per-minute=100000")
                .withoutEconomies()
                .start()) {
            VaultCli vault = new VaultCli(log, realm.newAccount(), folder.resolve("laptop"));
            vault.enroll();
            String passwords = IntStream.range(0, PASSWORDS)
                    .mapToObj("https://site-%1$d.example,adult,password %1$d\n"::formatted)
                    .collect(joining("", "url,username,password\n", ""));
            assertThat(vault.pipe(passwords, "import", "-").out()).contains("Imported " + PASSWORDS);

            ProcessBuilder node = new ProcessBuilder("node", "authenticator-js/scripts/bench-vault.js")
                    .directory(ROOT.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            node.environment().putAll(vault.environment());
            new ObjectMapper()
                    .writeValue(ROOT.resolve("target/bench-vault.json").toFile(), inTurns(node.start()));
        }
    }

    private static Map<String, Double> inTurns(Process vault) throws IOException {
        Yardstick yardstick = new Yardstick();
        List<Double> logins = new ArrayList<>();
        List<Double> checks = new ArrayList<>();
        try (PrintStream orders = new PrintStream(vault.getOutputStream(), true, UTF_8);
                BufferedReader answers = vault.inputReader(UTF_8)) {
            for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
                orders.println();
                String millis = answers.readLine();
                assertThat(millis).as("the time of login %d", round).isNotNull();
                logins.add(Double.valueOf(millis));
                for (int check = 0; check < CHECKS_PER_ROUND; check++) {
                    long start = System.nanoTime();
                    yardstick.check();
                    checks.add((System.nanoTime() - start) / 1e6);
                }
            }
        }
        double login = median(logins.subList(WARM_UP_ROUNDS, logins.size()));
        double check = median(checks.subList(WARM_UP_ROUNDS * CHECKS_PER_ROUND, checks.size()));
        return Map.of(
                "vault.passkey_login_ms",
                login,
                "vault.passkey_first_login_ms",
                logins.get(0),
                "vault.passkey_login_over_pairing",
                login / check);
    }

    private static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
