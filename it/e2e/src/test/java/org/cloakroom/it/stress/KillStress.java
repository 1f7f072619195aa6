package org.cloakroom.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.cloakroom.card.exchange.Desk;
import org.cloakroom.card.simulator.SimulatedCard;
import org.cloakroom.cli.card.KeycloakIssuer;
import org.cloakroom.core.card.Bulletin;
import org.cloakroom.core.card.Grant;
import org.cloakroom.core.card.Load;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.it.cards.CardRealm;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.LoginLoad;
import org.cloakroom.it.subscription.SeatCalls;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Servers that are killed in the middle of writes lose nothing that they acknowledged, and serve nothing twice. */
@Isolated
class KillStress {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final Duration NO_PAUSE = Duration.ZERO;

    private final Queue<HttpDevice> enrolled = new ConcurrentLinkedQueue<>();
    private final Map<HttpDevice, HttpDevice> removing = new ConcurrentHashMap<>();
    private final Queue<HttpDevice> revoked = new ConcurrentLinkedQueue<>();
    private final Queue<HttpDevice> disabled = new ConcurrentLinkedQueue<>();
    private final Queue<CardRealm.Issued> loadedCards = new ConcurrentLinkedQueue<>();
    private final Queue<CardRealm.Issued> revokedCards = new ConcurrentLinkedQueue<>();
    private final Queue<List<Bytes>> spentGrants = new ConcurrentLinkedQueue<>();

    @Test
    void keycloak() {
        LiveRealm realm = Production.newRealm(Map.of("sweepInterval", List.of("5")));
        CardDesk desk = CardDesk.in(realm);
        for (int round = 0; round < 2; round++) {
            try (Traffic traffic = new Traffic()) {
                traffic.add("enrol", NO_PAUSE, () -> enrolled.add(HttpDevice.enrol(realm)))
                        .add("remove a device", NO_PAUSE, () -> removeADevice(realm))
                        .add("remove a device", NO_PAUSE, () -> removeADevice(realm))
                        .add("disable a user", NO_PAUSE, () -> disableAUser(realm))
                        .add("load a card", NO_PAUSE, () -> loadACard(desk))
                        .add("revoke a card", NO_PAUSE, () -> revokeACard(desk))
                        .killAfter(5, Production.running()::kill);
                System.out.println("Killed Keycloak after " + traffic);
            }
            Production.running();
        }

        assertThat(revoked).allMatch(HttpDevice::isRevoked);
        assertThat(disabled).allMatch(HttpDevice::isRevoked);
        removing.forEach((phone, laptop) -> {
            boolean isListed = laptop.logInAfresh().listed("id").contains(phone.id());
            await("a removal that was cut short")
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> phone.isRevoked() != isListed);
        });
        assertThat(PublishedLists.of(realm).handles()).doesNotHaveDuplicates();
        enrolled.forEach(KillStress::assertKnown);

        spentGrants.forEach(load -> assertThatThrownBy(() -> desk.issuer("").certify(load.get(0), load.get(1)))
                .hasMessageContaining("used up"));
        revokedCards.forEach(lost -> assertThatThrownBy(() -> new Desk(lost.card(), desk.issuer("")).topUp())
                .hasMessageContaining("revoked"));
        int listed = desk.issuer("").bulletin().revokedCount();
        assertThat(listed).isGreaterThanOrEqualTo(revokedCards.size());
        loadedCards.forEach(card -> assertThat(desk.revoke(card.code())).startsWith("200"));
        assertThat(desk.issuer("").bulletin().revokedCount()).isEqualTo(listed + loadedCards.size());
    }

    @Test
    void theLog(@TempDir Path folder) {
        AuditedLog audited = new AuditedLog(folder);
        try (LogProcess log = audited.log) {
            TestCredential user = HttpDevice.enrol(audited.realm).credential();
            LoginLoad logins = new LoginLoad(log);
            Queue<TestDeposit> receipted = new ConcurrentLinkedQueue<>();
            for (int round = 0; round < 3; round++) {
                try (Traffic traffic = new Traffic()) {
                    for (int client = 0; client < 3; client++) {
                        traffic.add("deposit", NO_PAUSE, () -> {
                            TestDeposit deposit = new TestDeposit(
                                    user,
                                    audited.terms,
                                    "https://shop.example",
                                    RANDOMNESS.bytes(32),
                                    Instant.now(),
                                    RANDOMNESS);
                            audited.deposit(deposit);
                            receipted.add(deposit);
                        });
                    }
                    traffic.killAfter(5, () -> logins.runAndKill(List.of(log), List.of(log)));
                    System.out.println("Killed the log after " + traffic);
                }
                logins.assertNothingLostAt(log.start());
                assertThat(audited.trailOf(user))
                        .doesNotHaveDuplicates()
                        .containsAll(receipted.stream()
                                .map(deposit -> deposit.first.encode())
                                .toList());
            }
        }
    }

    @Test
    void aSiteAndAGatewayWhileKeycloakIsDown() {
        LiveRealm realm = Production.newRealm();
        Queue<Bytes> spent = new ConcurrentLinkedQueue<>();
        Queue<String> sessions = new ConcurrentLinkedQueue<>();
        try (GatewayProcess gateway = new GatewayProcess(realm);
                SiteProcess site = new SiteProcess(realm);
                Traffic traffic = new Traffic()) {
            TestCredential user = HttpDevice.enrol(realm).credential();
            String subject = site.signOn(user);
            SeatCalls.Invitation invitation = gateway.calls.visit("invite");
            SeatCalls.Answer unused = gateway.logIn(0, invitation.nonce());
            assertThat(unused.outcome()).isEqualTo("pass");
            traffic.add("sign on", NO_PAUSE, () -> {
                        SiteProcess.Begun begun = site.begin();
                        Bytes response = user.respond(begun.request(), RANDOMNESS);
                        site.finish(begun, response);
                        spent.add(response);
                    })
                    .add("take a seat", NO_PAUSE, () -> {
                        String cookie = gateway.takeSeat(sessions.size() + 1);
                        assertThat(gateway.admits(cookie)).isTrue();
                        sessions.add(cookie);
                    })
                    .killAfter(20, () -> {
                        gateway.kill();
                        site.kill();
                    });
            Production.running().kill();
            site.start();
            gateway.start();

            assertThat(spent).allMatch(response -> site.post(response).body().contains("used up"));
            assertThat(site.signOn(user)).isEqualTo(subject);

            // Every seat is free again, so whatever stood for one must be void.
            assertThat(sessions).noneMatch(gateway::admits);
            assertThat(Crowd.post(
                            gateway.calls.base() + "enter",
                            "application/x-www-form-urlencoded",
                            "pass=" + unused.body().toBase64Url()))
                    .startsWith("4");
            assertThat(gateway.admits(gateway.takeSeat(1))).isTrue();
            assertThat(gateway.logIn(1, Nonce.random(RANDOMNESS)).outcome()).isEqualTo("seat_in_use");
        }
    }

    /** Its secret is still the only one, and its handle is still there to be revoked. */
    private static void assertKnown(HttpDevice device) {
        HttpWallet wallet = device.logInAfresh().wallet();
        assertThat(wallet.send(wallet.prepare(wallet.newSecrets())).outcome()).endsWith("other_secret");
        assertThat(device.remove(device)).isEqualTo("204");
        assertThat(device.isRevoked()).isTrue();
    }

    private void removeADevice(LiveRealm realm) {
        HttpDevice laptop = HttpDevice.enrol(realm);
        List<HttpDevice> phones = Stream.generate(laptop::addAnother).limit(2).toList();
        for (HttpDevice phone : phones) {
            removing.put(phone, laptop);
            assertThat(laptop.remove(phone)).isEqualTo("204");
            revoked.add(phone);
            removing.remove(phone);
        }
    }

    private void disableAUser(LiveRealm realm) {
        HttpDevice device = HttpDevice.enrol(realm);
        realm.admin().put(device.userPath(), Map.of("enabled", false));
        disabled.add(device);
    }

    private void loadACard(CardDesk desk) {
        KeycloakIssuer keycloak = desk.issuer(desk.realm().newAccount().username());
        SimulatedCard card = desk.blank();
        Desk.Issuer noting = new Desk.Issuer() {
            @Override
            public Bytes grant(Grant wanted, Bytes nonce) {
                return keycloak.grant(wanted, nonce);
            }

            @Override
            public Load certify(Bytes identity, Bytes nonce) {
                Load load = keycloak.certify(identity, nonce);
                spentGrants.add(List.of(identity, nonce));
                return load;
            }

            @Override
            public Bulletin bulletin() {
                return keycloak.bulletin();
            }
        };
        loadedCards.add(new CardRealm.Issued(card, CardRealm.issue(card, noting, false)));
    }

    private void revokeACard(CardDesk desk) {
        CardRealm.Issued card = desk.issue(desk.realm().newAccount());
        assertThat(desk.revoke(card.code())).startsWith("200");
        revokedCards.add(card);
    }
}
