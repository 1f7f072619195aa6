package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.NEEDS_LOGIN;
import static org.cloakroom.it.pages.Screen.SAVE_RECOVERY_KEY;
import static org.cloakroom.it.pages.Screen.STRICT_BLOCKED;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.AccessLog;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.LoginPage;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

/** When the wallet goes back to Keycloak for a new pass, and when it does not. */
@Isolated
class RenewalIT {
    /** These tests wait for real passes to age. A new pass lasts at least one period, ample for one sign-on. */
    private static final int SHORT_PERIOD_SECONDS = 20;

    private static final String RENEWED = "up to date";

    @RegisterExtension
    final Stage stage = new Stage();

    private final AccessLog accessLog = TestKeycloak.running().accessLog();

    @Test
    void anExpiredPassIsRenewedDuringASignOnButOnlyAfterAClick() {
        LiveRealm realm = realmWithShortPeriod();
        TestSite shop = stage.site(Site.SHOP, realm);
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        Me first = ada.firstSignOn(shop);
        awaitPeriodBoundaries(2);
        // It needs the lists of the new periods, and its timer is too slow for these.
        shop.restart();

        assertThat(accessLog.during(() -> ada.beginSignOn(shop).on(NEEDS_LOGIN)))
                .isEmpty();

        List<String> renewal = accessLog.during(() -> {
            ada.wallet().proceed();
            assertThat(ada.consent()).isEqualTo(first);
        });
        assertThat(renewal).anyMatch(RenewalIT::isIssuance).noneMatch(line -> line.contains(".localhost"));
    }

    @Test
    void theHomePageRenewsAnAgeingPassByItself() {
        LiveRealm realm = realmWithShortPeriod();
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        ada.browser().open(realm.walletUrl());
        ada.wallet().on(HOME).proceed();
        new LoginPage(ada.browser()).logIn(ada.account());
        ada.wallet().on(SAVE_RECOVERY_KEY).proceed();
        ada.wallet().on(HOME);
        ada.browser().open("about:blank");
        awaitPeriodBoundaries(1);

        List<String> renewal = accessLog.during(() -> {
            ada.browser().open(realm.walletUrl());
            assertThat(ada.wallet().notice()).contains(RENEWED);
        });

        assertThat(renewal).anyMatch(line -> line.contains("prompt=none")).anyMatch(RenewalIT::isIssuance);
    }

    @Test
    void aNewKeyReachesTheSiteByItsTimerAndKeepsThePseudonym() {
        LiveRealm realm = LiveRealm.create(Map.of());
        TestSite shop = stage.site(Site.SHOP, realm, Duration.ofSeconds(1));
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        Me first = ada.firstSignOn(shop);
        String oldKeys = acceptedKeys(shop);

        realm.configure("attributes", "firstName", "lastName", "email", "birthdate:date", "membership");
        await().atMost(Duration.ofMinutes(1)).until(() -> !acceptedKeys(shop).equals(oldKeys));

        ada.beginSignOn(shop).on(NEEDS_LOGIN).proceed();
        assertThat(ada.consent()).isEqualTo(first);
    }

    @Test
    void strictModeKeepsASignOnAwayFromKeycloakAndRenewsFromTheHomePage() {
        LiveRealm realm = LiveRealm.create(Map.of());
        TestSite shop = stage.site(Site.SHOP, realm);
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        ada.beginSignOn(shop).on(NEEDS_LOGIN).toggle("strict");
        ada.enrol();
        Me first = ada.consent();
        realm.configure("period", "86400");
        shop.restart();

        List<String> added = accessLog.during(() -> {
            ada.beginSignOn(shop).on(STRICT_BLOCKED).cancel();
            assertThat(ada.refusal()).isEqualTo("DECLINED");
            ada.beginSignOn(shop).on(STRICT_BLOCKED).proceed();
            ada.wallet().on(HOME);
        });
        assertThat(added).isEmpty();

        assertThat(ada.wallet().isTicked("strict")).isTrue();
        ada.wallet().choose("Renew my pass now");
        assertThat(ada.wallet().notice()).contains(RENEWED);
        assertThat(ada.signOn(shop)).isEqualTo(first);
    }

    private static LiveRealm realmWithShortPeriod() {
        return LiveRealm.create(Map.of("period", List.of(Integer.toString(SHORT_PERIOD_SECONDS))));
    }

    /** A pass issued before now is in its last period after one boundary, and expired after two. */
    private static void awaitPeriodBoundaries(int count) {
        long period = Instant.now().getEpochSecond() / SHORT_PERIOD_SECONDS;
        await().forever().until(() -> Instant.now().getEpochSecond() / SHORT_PERIOD_SECONDS >= period + count);
    }

    /** The start of a request, which holds the realm and the first key id. */
    private static String acceptedKeys(TestSite site) {
        return URI.create(Http.location(site.get("/cloakroom/sign-in")))
                .getFragment()
                .substring(0, 70);
    }

    private static boolean isIssuance(String line) {
        return line.contains("/cloakroom/credentials HTTP/1.1\" 200");
    }
}
