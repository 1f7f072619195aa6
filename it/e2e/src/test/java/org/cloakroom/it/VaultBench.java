package org.cloakroom.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.core.testing.Yardstick;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.log.VaultLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * A vault's whole wait for a passkey's signature and for a one-time code, with its file and the log's store on disk, in turns with the yardstick.
 * {@code ./cloakroom bench} runs it.
 */
@Isolated
class VaultBench {
    private static final Path ROOT = Checkout.current().root();
    private static final int PASSWORDS = 128;
    // Together they stay within a new vault's 256 presignatures.
    private static final int WARM_UP_ROUNDS = 100;
    private static final int ROUNDS = 101;
    private static final int CODES = 20;
    private static final int CODE_WARM_UP_ROUNDS = 6;
    private static final int CODE_ROUNDS = 15;
    private static final int CHECKS_PER_ROUND = 20;

    /** In milliseconds: the first login, the median of the later ones, and the yardstick's median. */
    private record Turns(double first, double median, double check) {}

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

            Map<String, Double> figures = new TreeMap<>();
            try (VaultLibrary library = new VaultLibrary(vault)) {
                measurePasskeys(library, figures);
                measureCodes(library, figures);
            }
            new ObjectMapper()
                    .writeValue(ROOT.resolve("target/bench-vault.json").toFile(), figures);
        }
    }

    private static void measurePasskeys(VaultLibrary vault, Map<String, Double> figures) {
        vault.run("create-passkey");
        Turns turns = inTurns(WARM_UP_ROUNDS, ROUNDS, () -> vault.run("passkey"));
        figures.put("vault.passkey_login_ms", turns.median());
        figures.put("vault.passkey_first_login_ms", turns.first());
        figures.put("vault.passkey_login_over_pairing", turns.median() / turns.check());
    }

    private static void measureCodes(VaultLibrary vault, Map<String, Double> figures) {
        IntStream.range(0, CODES).forEach(code -> vault.run("add-code"));
        vault.run("prepare");
        List<Double> preparations = new ArrayList<>();
        Turns turns = inTurns(CODE_WARM_UP_ROUNDS, CODE_ROUNDS, () -> {
            double millis = vault.run("code");
            // It replaces the one that was just spent.
            preparations.add(vault.run("prepare"));
            return millis;
        });
        figures.put("vault.totp_online_ms", turns.median());
        figures.put("vault.totp_first_online_ms", turns.first());
        figures.put("vault.totp_online_over_pairing", turns.median() / turns.check());
        figures.put("vault.totp_prepare_ms", median(preparations.subList(CODE_WARM_UP_ROUNDS, preparations.size())));
    }

    private static Turns inTurns(int warmUpRounds, int rounds, DoubleSupplier login) {
        Yardstick yardstick = new Yardstick();
        List<Double> logins = new ArrayList<>();
        List<Double> checks = new ArrayList<>();
        for (int round = 0; round < warmUpRounds + rounds; round++) {
            logins.add(login.getAsDouble());
            for (int check = 0; check < CHECKS_PER_ROUND; check++) {
                long start = System.nanoTime();
                yardstick.check();
                checks.add((System.nanoTime() - start) / 1e6);
            }
        }
        return new Turns(
                logins.get(0),
                median(logins.subList(warmUpRounds, logins.size())),
                median(checks.subList(warmUpRounds * CHECKS_PER_ROUND, checks.size())));
    }

    private static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
