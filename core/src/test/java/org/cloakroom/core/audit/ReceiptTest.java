package org.cloakroom.core.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.TestRealm.NOW;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.receipt.SealedSite;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Verdict;
import org.cloakroom.core.signon.Verdict.Reason;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.InMemoryTokenStore;
import org.cloakroom.core.subscription.Login;
import org.cloakroom.core.subscription.SeatServer;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestDeposit.Kept;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.core.testing.TestTerms;
import org.cloakroom.core.testing.TestWallet;
import org.junit.jupiter.api.Test;

/** What a site makes of receipts that the log has really signed. */
class ReceiptTest {
    private final Randomness randomness = new SeededRandomness("receipts");
    private final TestRealm realm = new TestRealm("audited");
    private final TestLog log =
            new TestLog("log", realm, Optional.of(TestRealm.BOARD.committee().listing()), NOW);
    private final TestCredential user = realm.issue(realm.newWallet(), NOW);
    private final SignOnVerifier shop = site("https://shop.example");
    private final SignOnRequest request = newRequest(shop);

    @Test
    void acceptsARecordedSignOn() {
        assertThat(verify(request, log.record(user, request, NOW), NOW)).isInstanceOf(Verdict.Accepted.class);
    }

    @Test
    void refusesNoReceipt() {
        assertRefused(shop.verify(request, user.respond(request, randomness), NOW), Reason.MALFORMED);
    }

    @Test
    void refusesARequestFromBeforeTheRealmWasAudited() {
        SignOnRequest early = newRequest(shop.withAudit(Optional.empty()));

        assertRefused(shop.verify(early, user.respond(early, randomness), NOW), Reason.OUTDATED);
    }

    @Test
    void refusesAReusedReceipt() {
        assertRefused(verify(newRequest(shop), log.record(user, request, NOW), NOW), Reason.UNRECORDED);
    }

    @Test
    void refusesARecordThatNamesAnotherSite() {
        Kept kept = log.record(new TestDeposit(
                user, log.terms, "https://harmless.example", request.nonce().bytes(), NOW, randomness));

        assertRefused(verify(request, kept, NOW), Reason.UNRECORDED);
    }

    @Test
    void refusesARecordThatIsSealedUnderAnotherKeyThanItsCiphertextsHold() {
        TestDeposit deposit = new TestDeposit(user, log.terms, request, NOW, randomness);
        Scalar hidden = Scalar.random(randomness);
        deposit.site = SealedSite.of(
                G1.GENERATOR.times(hidden),
                request.origin().value(),
                request.nonce().bytes());
        Kept kept = log.record(deposit);
        Receipt real = kept.receipt();
        Receipt shown = new Receipt(hidden, real.keyBlinding(), real.tagCommitment(), real.time(), real.signature());

        assertThat(TestDeposit.open(log.records.get(0), user)).isEmpty();
        assertRefused(verify(request, kept, NOW), Reason.UNRECORDED);
        assertRefused(verify(request, new Kept(shown, kept.tagBlinding()), NOW), Reason.UNRECORDED);
    }

    @Test
    void refusesAnotherUsersReceipt() {
        TestCredential thief = realm.issue(realm.newWallet(), NOW);

        assertRefused(verify(request, log.record(thief, request, NOW), NOW), Reason.INVALID_PROOF);
    }

    @Test
    void refusesAnotherRealmsReceiptFromTheSameLog() {
        TestRealm other = new TestRealm("the thief's realm");
        TestLog sameLog = new TestLog("log", other, log.terms.auditors(), NOW);
        // That realm's admin can certify the victim's identifier, so the tag is the same.
        TestCredential twin = other.issue(TestWallet.random(user.messages().get(Messages.HOLDER), randomness), NOW);

        assertThat(sameLog.terms).isEqualTo(log.terms);
        assertRefused(verify(request, sameLog.record(twin, request, NOW), NOW), Reason.UNRECORDED);
    }

    @Test
    void refusesAnotherLogsReceiptAndOneUnderOtherAuditors() {
        for (TestLog other : List.of(
                new TestLog("another log", realm, log.terms.auditors(), NOW),
                new TestLog("log", realm, Optional.empty(), NOW))) {
            assertRefused(verify(request, other.record(user, request, NOW), NOW), Reason.UNRECORDED);
        }
    }

    @Test
    void refusesAReceiptFromLongAgoOrFromTomorrow() {
        Kept kept = log.record(user, request, NOW);

        assertRefused(verify(request, kept, NOW.plus(Receipt.LIFETIME)), Reason.UNRECORDED);
        assertRefused(verify(request, kept, NOW.minusSeconds(86_400)), Reason.UNRECORDED);
    }

    @Test
    void aReceiptServesOneSeatLoginThoughTheWalletChoosesTheNonce() {
        Service metro = TestRealm.SERVICES.get(2);
        TestSubscriber rider = new TestSubscriber(user, metro, 0);
        rider.audit = Optional.of(log.terms.demand());
        Nonce nonce = Nonce.random(randomness);
        long t = NOW.getEpochSecond() / metro.epoch();
        Kept kept = log.record(new TestDeposit(
                user, log.terms, metro.origin(), Login.recordedAs(nonce, rider.token(t)), NOW, randomness));

        assertThat(logIn(rider, nonce, t, kept)).isInstanceOf(Admission.Pass.class);
        assertThat(logIn(rider, nonce, t + 10, kept)).isEqualTo(new Admission.Refused(Admission.Reason.NOT_ENTITLED));
    }

    private Admission logIn(TestSubscriber rider, Nonce nonce, long t, Kept kept) {
        Service service = rider.service;
        Bytes login =
                rider.login(nonce, t, List.of(t, t + 1, t + 2), List.of(), randomness, prover -> prover.carrying(kept));
        return new SeatServer(user.key().schema().realm(), service)
                .login(login, site(service.origin()), new InMemoryTokenStore(), service.startOf(t));
    }

    private SignOnVerifier site(String origin) {
        return new SignOnVerifier(new Origin(origin), List.of(realm.publicKey()), randomness)
                .following(realm.metadata("https://id.example", NOW));
    }

    /** As a guest, so that no pseudonym gives a cheat away. */
    private static SignOnRequest newRequest(SignOnVerifier site) {
        return site.newRequest(TestTerms.asking(false, List.of()));
    }

    private Verdict verify(SignOnRequest asked, Kept kept, Instant now) {
        return shop.verify(asked, user.prover(asked, randomness).carrying(kept).respond(), now);
    }

    private static void assertRefused(Verdict verdict, Reason reason) {
        assertThat(verdict)
                .isInstanceOfSatisfying(
                        Verdict.Refused.class,
                        refused -> assertThat(refused.reason()).isEqualTo(reason));
    }
}
