package org.cloakroom.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.StoredRecords;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Keycloak's costs before and after a realm grows to 100,000 enrolled users. {@code ./cloakroom bench} runs it. */
@Order(TestKeycloak.LAST)
@Isolated
class UsersBench {
    private static final int USERS = 100_000;
    private static final int SWEPT_TO_WARM_UP = 1000;
    private static final int SWEPT = 3000;

    @Test
    void measure() throws IOException {
        LiveRealm realm =
                Production.newRealm(Map.of("attributes", List.of("firstName"), "sweepInterval", List.of("86400")));
        HttpDevice model = HttpDevice.enrol(realm);
        DoubleSupplier issuances = () -> Rates.issuances(realm, realm::newAccount);
        double few = Rates.medians(25, 5, issuances).get(0);

        StoredRecords records = Production.running().records();
        records.addCopiesOf(model.account(), USERS);
        assertThat(realm.admin().get("/" + realm.name() + "/users/count").asInt())
                .isGreaterThan(USERS);
        double many = Rates.medians(1, 5, issuances).get(0);
        double listMillis = Rates.medians(20, 51, () -> 1000 * Crowd.seconds(() -> PublishedLists.of(realm)))
                .get(0);

        BooleanSupplier first = records.disableHolderAt(realm, SWEPT_TO_WARM_UP);
        BooleanSupplier last = records.disableHolderAt(realm, SWEPT_TO_WARM_UP + SWEPT);
        realm.configure("sweepInterval", "86399");
        awaitSweep(first);
        double sweep = Crowd.seconds(() -> awaitSweep(last)) * USERS / SWEPT;
        // The rest of the sweep would slow whatever runs next.
        Production.running().kill();
        Rates.write(
                "users",
                Map.of(
                        "users_100k.issuances_per_second", many,
                        "users_100k.issuance_over_few_users", few / many,
                        "users_100k.lists_ms", listMillis,
                        "users_100k.sweep_seconds", sweep));
    }

    private static void awaitSweep(BooleanSupplier hasReached) {
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(200))
                .until(hasReached::getAsBoolean);
    }
}
