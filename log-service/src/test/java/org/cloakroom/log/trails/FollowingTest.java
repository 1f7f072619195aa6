package org.cloakroom.log.trails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.log.store.InMemoryStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FollowingTest {
    private final AuditedLog log = new AuditedLog(new InMemoryStore(), 300);
    private final FakeKeycloak keycloak = log.keycloak;
    private final TestCredential user = log.newUser();
    private final AuditTerms anotherLogs =
            new AuditTerms("https://log.example", G1.GENERATOR.times(Scalar.random(RANDOM)), Optional.empty());

    @AfterEach
    void stop() {
        log.close();
    }

    @Test
    void aRealmIsServedFromWhenItNamesThisLogsKey() {
        AuditTerms own = log.terms();
        keycloak.realm.audit = Optional.of(anotherLogs);
        assertThat(log.signOn(user).code()).isEqualTo("unknown-realm");
        assertThat(log.realms.isFollowing(keycloak.issuer())).isFalse();

        keycloak.realm.audit = Optional.of(own);
        log.signOn(user).ok();
        assertThat(log.realms.isFollowing(keycloak.issuer())).isTrue();
    }

    @Test
    void metadataOfAnotherIssuerIsIgnored() {
        keycloak.falsify = claims -> claims.put("iss", "https://id.example/realms/other");

        assertThat(log.signOn(user).code()).isEqualTo("unknown-realm");
    }

    @Test
    void newTermsCountAtOnceAndAuditorsStillReadTheOldRecords() {
        log.signOn(user).ok();
        Bytes underOldTerms = log.depositOf(user).message();
        keycloak.realm.audit = Optional.of(new AuditTerms("https://log.example", log.key, Optional.empty()));
        log.signOn(user).ok();
        assertThat(log.deposit(underOldTerms).code()).isEqualTo("terms");

        Bytes underLastTerms = log.depositOf(user).message();
        for (Optional<AuditTerms> later : List.of(Optional.of(anotherLogs), Optional.<AuditTerms>empty())) {
            keycloak.realm.audit = later;
            log.refresh();
            log.restart();
            assertThat(log.deposit(underLastTerms).code()).isEqualTo("terms");
            assertThat(log.deposit(new TestDeposit(
                                            user, anotherLogs, AuditedLog.SITE, RANDOM.bytes(32), TestRealm.NOW, RANDOM)
                                    .message())
                            .code())
                    .isEqualTo("terms");
            assertThat(log.records()).hasSize(2);
        }
    }

    @Test
    void aRealmThatTurnsCloakroomOffIsNotServedEvenAfterARestart() {
        log.signOn(user).ok();
        keycloak.enabled = false;
        log.refresh();
        keycloak.down = true;
        log.restart();

        assertThat(log.signOn(user).code()).isEqualTo("terms");
    }

    @Test
    void itWorksThroughARestartWhileKeycloakIsDownUntilTheListsAreTooOld() {
        TestCredential stolen = log.newUser();
        keycloak.revoked = List.of(stolen);
        log.refresh();
        keycloak.down = true;
        log.restart();

        log.signOn(user).ok();
        assertThat(log.signOn(stolen).code()).isEqualTo("revoked");
        assertThat(log.records()).hasSize(1);

        log.pass(TestRealm.LIST_AGE);
        assertThat(log.signOn(user).code()).isEqualTo("unavailable");
        keycloak.down = false;
        log.signOn(user).ok();
    }

    @Test
    void expiredMetadataServesNobody() {
        keycloak.falsify = claims -> claims.put("exp", TestRealm.NOW.getEpochSecond() + 60);
        log.signOn(user).ok();
        keycloak.down = true;
        log.pass(Duration.ofSeconds(60));

        assertThat(log.signOn(user).code()).isEqualTo("unavailable");
        assertThat(log.get("/records", log.auditorsPass()).code()).isEqualTo("unavailable");
    }

    @Test
    void neitherAnOlderNorAForgedListUndoesARevocation() {
        List<RevocationList> older = keycloak.lists();
        log.pass(Duration.ofSeconds(1));
        keycloak.revoked = List.of(user);
        log.refresh();
        log.restart();
        log.pass(Duration.ofSeconds(1));
        List<RevocationList> forged = keycloak.realm.lists(log.now.get(), List.of()).stream()
                .map(list -> new RevocationList(
                        list.head(), list.entries(), older.get(0).signature()))
                .toList();

        for (List<RevocationList> lists : List.of(older, forged)) {
            keycloak.falseLists = lists;
            log.refresh();
            assertThat(log.signOn(user).code()).isEqualTo("revoked");
        }
    }

    @Test
    void anotherIssuerCannotTakeARealmsTrailsByNamingItsId() {
        log.signOn(user).ok();
        FakeKeycloak tenant = new FakeKeycloak("tenant", log.clock);
        tenant.realm = keycloak.realm;
        tenant.key = FakeKeycloak.OTHER_KEY;
        log.listed.set(0, tenant);
        log.restart();
        AuditorPass pass = new AuditorPass(
                tenant.issuer(), log.realm(), log.key.encode(), "eve", TestRealm.NOW, TestRealm.NOW.plusSeconds(60));

        assertThat(log.get("/records", FakeKeycloak.sign(pass.toClaims(), AuditorPass.JWT_TYPE, tenant.key))
                        .code())
                .isEqualTo("unknown-realm");
        assertThat(tenant.fetches).hasValue(1);
    }

    @Test
    void strangersCannotMakeItFetchMoreThanOnceInAGap() {
        log.earlyGap = Duration.ofDays(1);
        log.restart();
        log.refresh();
        for (int i = 0; i < 3; i++) {
            // Spares the test the request's wait.
            Thread.currentThread().interrupt();
            assertThat(log.get("/records", "forged").code()).isEqualTo("bad-pass");
            assertThat(Thread.interrupted()).isTrue();
        }
        log.signOn(user).ok();

        assertThat(keycloak.fetches).hasValue(1);
    }

    @Test
    void aStoreThatHasServedNobodyStaysEmptyForARestore() {
        InMemoryStore unused = new InMemoryStore();
        log.restartOn(unused);
        log.refresh();

        try (Stream<String> keys = unused.keys("")) {
            assertThat(keys).isEmpty();
        }
    }
}
