package org.cloakroom.it.stress;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Sign-ons, issuances and Keycloak's own logins per second. {@code ./cloakroom bench} runs it. */
@Order(TestKeycloak.LAST)
@Isolated
class ThroughputBench {
    private static final String ORIGIN = "https://shop.example";
    private static final int SIGN_ON_WARM_UPS = 15;

    @Test
    void signOns() throws IOException {
        LiveRealm realm = new Attributes(10).newRealm();
        List<TestCredential> users = enrol(realm, new Attributes(10));
        try (SiteProcess site = new SiteProcess(realm, Duration.ofMinutes(15), List.of("a0"))) {
            // While the JVMs still compile, that takes a core which one client leaves free and two do not.
            Rates.medians(SIGN_ON_WARM_UPS, 1, () -> Rates.signOns(site, users, 2, 500));
            List<Double> rates = Rates.medians(
                    1,
                    7,
                    () -> Rates.signOns(site, users, 1, 100),
                    () -> Rates.signOns(site, users, 2, 200),
                    () -> Rates.pairingChecks(1),
                    () -> Rates.pairingChecks(2),
                    () -> Rates.signOns(site, users, 4, 200));
            Rates.write(
                    "sign-ons",
                    Map.of(
                            "signon.one_thread_per_second",
                            rates.get(0),
                            "signon.per_second",
                            rates.get(1),
                            "signon.two_threads_over_one",
                            rates.get(1) / rates.get(0),
                            "signon.four_clients_over_one",
                            rates.get(4) / rates.get(0),
                            "pairing.two_threads_over_one",
                            rates.get(3) / rates.get(2)));
        }
    }

    @Test
    void issuances() throws IOException {
        Attributes ten = new Attributes(10);
        LiveRealm realm = ten.newRealm();
        String client = realm.registerSite(ORIGIN);
        LiveRealm argon2 = Production.newRealm();
        argon2.admin().put("/" + argon2.name(), Map.of("passwordPolicy", "hashAlgorithm(argon2)"));
        String otherClient = argon2.registerSite(ORIGIN);
        List<Double> rates = Rates.medians(
                4,
                5,
                () -> Rates.issuances(realm, () -> ten.newAccount(realm, "value")),
                () -> Rates.oidcLogins(realm, client, ORIGIN, false),
                () -> Rates.oidcLogins(argon2, otherClient, ORIGIN, true));
        Rates.write(
                "issuances",
                Map.of(
                        "issuance.per_second", rates.get(0),
                        "oidc.cookie_logins_per_second", rates.get(1),
                        "oidc.password_logins_per_second", rates.get(2)));
    }

    @Test
    void attributes() throws IOException {
        Attributes hundred = new Attributes(100);
        LiveRealm realm = hundred.newRealm();
        List<TestCredential> users = enrol(realm, hundred);
        try (SiteProcess site = new SiteProcess(realm, Duration.ofMinutes(15), List.of("a0"))) {
            Bytes response = users.get(0).respond(site.begin().request(), Randomness.secure());
            List<Double> rates = Rates.medians(
                    3,
                    5,
                    () -> Rates.signOns(site, users, 2, 50),
                    () -> Rates.issuances(realm, () -> hundred.newAccount(realm, "value")));
            Rates.write(
                    "attributes",
                    Map.of(
                            "attributes_100.signons_per_second", rates.get(0),
                            "attributes_100.issuances_per_second", rates.get(1),
                            "attributes_100.response_bytes", (double) response.length(),
                            "attributes_100.metadata_bytes",
                                    (double) Http.get(realm.issuer() + "/.well-known/cloakroom")
                                            .body()
                                            .length(),
                            "attributes_100.site_heap_mb", Jvm.liveHeapMegabytes(site.pid())));
        }
    }

    private static List<TestCredential> enrol(LiveRealm realm, Attributes attributes) {
        return Crowd.each(
                2,
                8,
                i -> HttpDevice.enrol(realm, attributes.newAccount(realm, "value " + i))
                        .credential());
    }
}
