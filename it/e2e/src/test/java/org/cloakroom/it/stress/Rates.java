package org.cloakroom.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestWallet;
import org.cloakroom.core.testing.Yardstick;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.AtOnce;
import org.cloakroom.it.harness.CodeFlow;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;

/** Requests per second over HTTP on loopback. What a wallet computes is left out of the time. */
final class Rates {
    /** Enough to keep two cores busy while some wait for the database. */
    private static final int KEYCLOAK_CLIENTS = 4;

    private static final int DEVICES = 10;
    private static final int CHECKS = 400;
    private static final int LOGINS = 10;
    private static final Randomness RANDOMNESS = Randomness.secure();

    private Rates() {}

    /** Each takes four requests: the sign-in link, the response, the redirect that ends it, and the signed-in page. */
    static double signOns(SiteProcess site, List<TestCredential> users, int clients, int count) {
        List<SiteProcess.Begun> begun = new ArrayList<>();
        double asking = Crowd.seconds(() -> begun.addAll(Crowd.each(clients, count, i -> site.begin())));
        List<Bytes> responses = Crowd.each(
                2, count, i -> users.get(i % users.size()).respond(begun.get(i).request(), RANDOMNESS));
        return count
                / (asking
                        + Crowd.seconds(
                                () -> Crowd.each(clients, count, i -> site.finish(begun.get(i), responses.get(i)))));
    }

    /** With no HTTP and nothing shared, so it shows the most that a second thread can gain on this machine. */
    static double pairingChecks(int threads) {
        Yardstick yardstick = new Yardstick();
        int count = CHECKS * threads;
        return count
                / Crowd.seconds(() -> Crowd.each(threads, count, i -> {
                    yardstick.check();
                    return i;
                }));
    }

    /** Each is for a new device of a new user, so it stores a device and a revocation handle. A renewal stores less. */
    static double issuances(LiveRealm realm, Supplier<Account> newAccount) {
        IssuerPublicKey key = HttpWallet.metadata(realm).currentKey();
        List<Callable<Object>> users = Crowd.each(2, KEYCLOAK_CLIENTS, i -> {
            HttpWallet wallet = HttpWallet.logIn(realm, newAccount.get());
            TestWallet first = wallet.newSecrets();
            List<TestWallet.Pending> requests = Stream.generate(
                            () -> new TestWallet(first.holder(), first.userSecret(), Scalar.random(RANDOMNESS))
                                    .request(key, TestWallet.BACKUP, RANDOMNESS))
                    .limit(DEVICES)
                    .toList();
            return Executors.callable(() -> requests.forEach(
                    request -> assertThat(wallet.send(request).outcome()).isEqualTo("200")));
        });
        return KEYCLOAK_CLIENTS * DEVICES / Crowd.seconds(() -> AtOnce.run(users));
    }

    /** The authorization code flow with PKCE, up to the tokens: on a live session's cookie, or by the form and a password. */
    static double oidcLogins(LiveRealm realm, String clientId, String origin, boolean byPassword) {
        String callback = origin + "/cloakroom/oidc-callback";
        List<Callable<Object>> users = Crowd.each(2, KEYCLOAK_CLIENTS, i -> {
            Account account = realm.newAccount();
            CodeFlow browser = new CodeFlow(realm.issuer());
            browser.accessToken(clientId, callback, account);
            return Executors.callable(() -> IntStream.range(0, LOGINS)
                    .forEach(login -> (byPassword ? new CodeFlow(realm.issuer()) : browser)
                            .accessToken(clientId, callback, account)));
        });
        return KEYCLOAK_CLIENTS * LOGINS / Crowd.seconds(() -> AtOnce.run(users));
    }

    /** Measures in turns, so that a noisy neighbour slows all alike, and returns each one's median. */
    static List<Double> medians(int warmUpRounds, int rounds, DoubleSupplier... measures) {
        List<double[]> all = Stream.generate(() -> Stream.of(measures)
                        .mapToDouble(DoubleSupplier::getAsDouble)
                        .toArray())
                .limit(warmUpRounds + rounds)
                .toList();
        return IntStream.range(0, measures.length)
                .mapToObj(i -> all.subList(warmUpRounds, all.size()).stream()
                        .map(round -> round[i])
                        .sorted()
                        .toList()
                        .get(rounds / 2))
                .toList();
    }

    /** To {@code target/bench-NAME.json}, where the benchmarks' table finds it. */
    static void write(String name, Map<String, Double> figures) throws IOException {
        new ObjectMapper()
                .writeValue(
                        Checkout.current()
                                .root()
                                .resolve("target/bench-" + name + ".json")
                                .toFile(),
                        new TreeMap<>(figures));
    }
}
