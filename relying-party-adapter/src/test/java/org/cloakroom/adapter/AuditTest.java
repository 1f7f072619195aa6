package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.junit.jupiter.api.Test;

/** Nothing here configures a site for audit: each learns of it from the metadata. */
class AuditTest extends SiteFixture {
    private static final Instant NOW = TestRealm.NOW;
    private static final TestCredential USER = StubIssuer.CREDENTIAL;

    private final TestLog log = issuer.audit(NOW);

    @Test
    void aSiteAcceptsOnlyTheReceiptForThatSignOn() throws Exception {
        RelyingParty shop = shop();
        Begun recorded = begin(shop);
        Begun bare = begin(shop);
        Begun borrowing = begin(shop);

        String code = post(shop, log.respond(USER, recorded.request(), NOW));

        assertThat(shop.finish(code, recorded.cookie()).principal().subject()).isPresent();
        assertRefused(Reason.MALFORMED, () -> post(shop, USER.respondUnrecorded(bare.request(), Randomness.secure())));
        Bytes borrowed = USER.prover(borrowing.request(), Randomness.secure())
                .carrying(log.record(USER, recorded.request(), NOW))
                .respond();
        assertRefused(Reason.UNRECORDED, () -> post(shop, borrowed));
    }

    @Test
    void aRunningSiteFollowsTheRealmIntoAuditAndOutOfIt() throws Exception {
        issuer.publish(StubIssuer.REALM);
        RelyingParty shop = site(SHOP, builder -> builder.refreshInterval(Duration.ofMillis(100)));
        Begun keptByAThief = begin(shop);

        issuer.audit(NOW);
        await().until(() -> begin(shop).request().audit().isPresent());
        assertRefused(Reason.OUTDATED, () -> post(shop, keptByAThief.response()));

        issuer.publish(StubIssuer.REALM);
        await().until(() -> begin(shop).request().audit().isEmpty());
        assertThat(signOn(shop, POLICY).subject()).isPresent();
    }

    @Test
    void eachOfTwoDevicesNeedsItsOwnReceipt() throws IOException {
        SignOnRoutes routes = new SignOnRoutes(
                List.of(shop().withAccounts(AccountStore.inMemory())),
                List.of(Policy.pseudonymous().twoDevices()));
        Person laptop = Person.enrolled(NOW, NOW);
        TestCredential phone = laptop.onAnotherDevice(NOW).credential();
        FakeBrowser first = new FakeBrowser(routes);
        FakeBrowser second = new FakeBrowser(routes);
        Bytes response = log.respond(laptop.credential(), requestIn(first.get("/cloakroom/sign-in")), NOW);
        String waiting = FakeBrowser.location(first.get(FakeBrowser.location(first.answer(response))));
        String join = waiting.replace("/wait", "/join");

        assertRefusal(
                Reason.MALFORMED,
                second.answer(phone.respondUnrecorded(requestIn(second.get(join)), Randomness.secure())));
        assertThat(first.get(waiting).signedIn()).isEmpty();

        second.answer(log.respond(phone, requestIn(second.get(join)), NOW));
        assertThat(first.get(waiting).signedIn()).isPresent();
        assertThat(log.records).hasSize(2);
    }

    @Test
    void aGateAdmitsOnlyARecordedPass() throws IOException {
        Service metro = TestRealm.SERVICES.get(2);
        TestSubscriber rider = new TestSubscriber(USER, metro, 0);
        TransitGate gate = new TransitGate(folder.resolve("gate"));
        gate.sync(issuer.url());
        Nonce nonce = Nonce.random(Randomness.secure());
        long t = metro.epochAt(NOW);

        Bytes bare = rider.login(nonce, t, metro.run() + 1, List.of(), Randomness.secure());
        Bytes recorded = rider.loginRecorded(nonce, t, metro.run() + 1, List.of(), log.terms, NOW, log::record);

        assertThat(gate.admit(metro.name(), bare, NOW)).isInstanceOf(Admission.Refused.class);
        assertThat(gate.admit(metro.name(), recorded, NOW)).isInstanceOf(Admission.Pass.class);
    }

    private static SignOnRequest requestIn(Reply toWallet) {
        return StubIssuer.requestIn(FakeBrowser.location(toWallet));
    }
}
