package org.cloakroom.log.trails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestWallet;
import org.cloakroom.log.testing.Reply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DepositTest {
    private static final int LIMIT = 2;

    private final FaultyStore store = new FaultyStore();
    private final AuditedLog log = new AuditedLog(store, LIMIT);
    private final TestRealm realm = log.keycloak.realm;
    private final TestWallet wallet = realm.newWallet();
    private final TestCredential user = realm.issue(wallet, TestRealm.NOW);
    private final Owner owner = Owner.ofTag(log.depositOf(user).tag);

    @AfterEach
    void stop() {
        log.close();
    }

    @Test
    void aDepositEarnsAReceiptAndARecordThatItsOwnerReads() {
        log.signOn(log.newUser()).ok();
        Bytes nonce = RANDOM.bytes(32);
        TestDeposit deposit = new TestDeposit(user, log.terms(), AuditedLog.SITE, nonce, TestRealm.NOW, RANDOM);
        Bytes answer = log.deposit(deposit.message()).ok().body();

        assertThat(deposit.keep(answer)
                        .receipt()
                        .attests(
                                log.realm().bytes(),
                                log.terms().digest(),
                                log.key,
                                AuditedLog.SITE,
                                nonce,
                                TestRealm.NOW))
                .isTrue();
        JsonNode page = log.read(deposit.reading(0)).ok().json();
        assertThat(page.get("records")).hasSize(1).containsExactlyElementsOf(log.records(owner));
        assertThat(headIn(answer).root()).isEqualTo(AuditedLog.headOf(page).root());
        assertThat(headIn(answer).isSignedBy(log.key, owner.trailIn(log.realm())))
                .isTrue();
        TrailRecord record = AuditedLog.contentOf(log.records().get(1));
        assertThat(TestDeposit.open(record, user)).contains(AuditedLog.SITE);
        assertThat(HexFormat.of().formatHex(record.address().toArray())).isEqualTo("00000000000000000000ffffc0000201");
        assertThat(log.read(deposit.reading(7)).ok().json().get("records")).isEmpty();
    }

    @Test
    void aReplayGetsTheFirstTimeAndNeitherARecordNorAShareOfTheLimit() {
        TestDeposit deposit = new TestDeposit(
                user, log.terms(), AuditedLog.SITE, RANDOM.bytes(32), TestRealm.NOW.plusSeconds(300), RANDOM);
        Bytes message = deposit.message();
        log.deposit(message).ok();
        log.pass(Duration.ofMinutes(10));
        log.restart();

        for (Bytes again : List.of(message, message, deposit.message())) {
            assertThat(deposit.keep(log.deposit(again).ok().body()).receipt().time())
                    .isEqualTo(TestRealm.NOW);
        }
        assertThat(log.records()).hasSize(1);
        log.signOn(user).ok();

        log.pass(Duration.ofSeconds(1));
        Reply late = log.deposit(message);
        assertThat(late.code()).isEqualTo("clock");
        assertThat(late.json().get("time").asLong()).isEqualTo(log.now.get().getEpochSecond());
    }

    @Test
    void aThiefUsesUpOnlyTheStolenCredentialWhateverDeviceItClaims() {
        IntStream.range(0, LIMIT).forEach(i -> log.signOn(user).ok());
        TestDeposit disguised = log.depositOf(user);
        disguised.deviceBase = G1.GENERATOR.times(Scalar.random(RANDOM));
        disguised.deviceAnchor = disguised.deviceBase.times(user.messages().get(Messages.DEVICE_SECRET));

        Reply refused = log.deposit(disguised.message());
        assertThat(refused.code()).isEqualTo("rate");
        log.read(disguised.reading(0)).ok();
        log.signOn(realm.issue(wallet, TestRealm.NOW)).ok();
        assertThat(log.records(owner)).hasSize(LIMIT + 1);

        log.pass(Duration.ofSeconds(refused.retryAfter() - 1));
        assertThat(log.signOn(user).code()).isEqualTo("rate");
        log.pass(Duration.ofSeconds(1));
        log.signOn(user).ok();
    }

    @Test
    void strangersAndRevokedDevicesUseUpNothing() {
        TestCredential stolen = realm.issue(wallet, TestRealm.NOW);
        log.keycloak.revoked = List.of(stolen);
        TestDeposit forged = log.depositOf(log.newUser());
        forged.tag = log.depositOf(user).tag;
        forged.handle = log.depositOf(user).handle;
        forged.commitToTag();
        forged.encryptForAuditors(forged.key);

        for (int i = 0; i < LIMIT; i++) {
            assertThat(log.signOn(stolen).code()).isEqualTo("revoked");
            assertThat(log.deposit(forged.message()).code()).isEqualTo("invalid-proof");
        }
        assertThat(log.read(log.depositOf(stolen).reading(0)).code()).isEqualTo("revoked");
        assertThat(log.records()).isEmpty();
        log.signOn(user).ok();
    }

    @Test
    void messagesOfTheWrongShapeRouteOrRealmAreRefused() {
        TestDeposit deposit = log.depositOf(user);

        assertThat(log.deposit(Bytes.EMPTY).code()).isEqualTo("malformed");
        assertThat(log.deposit(deposit.message().slice(0, 200)).code()).isEqualTo("malformed");
        assertThat(log.deposit(deposit.reading(0)).code()).isEqualTo("malformed");
        assertThat(log.read(deposit.message()).code()).isEqualTo("malformed");
        TestRealm other = new TestRealm("other");
        assertThat(log.signOn(other.issue(other.newWallet(), TestRealm.NOW)).code())
                .isEqualTo("unknown-realm");
        assertThat(log.records()).isEmpty();
    }

    @Test
    void noReceiptIsGivenUntilBothTreesHaveTheRecord() {
        log.refresh();
        Bytes message = log.depositOf(user).message();
        store.failWrite(2, false);

        assertThat(log.deposit(message).code()).isEqualTo("unavailable");
        store.failWrite(1, false);
        assertThat(log.deposit(message).code()).isEqualTo("unavailable");

        assertThat(headIn(log.deposit(message).ok().body()).size()).isOne();
        assertThat(OwnerTree.load(store, log.realm(), owner).size()).isOne();
        assertThat(log.records()).hasSize(1);
    }

    @Test
    void aLogWithoutVaultsSaysWhatItAuditsAndServesNothingElse() {
        JsonNode about = log.send("GET", "/v1/log", null, Bytes.EMPTY).ok().json();

        assertThat(Reply.bytes(about.get("key"))).isEqualTo(log.key.encode());
        assertThat(about.get("audits")).map(JsonNode::asText).containsExactly(log.keycloak.issuer());
        assertThat(Optional.ofNullable(about.get("issuer"))).isEmpty();
        assertThat(log.send("POST", "/v1/lookup", null, Bytes.utf8("{}")).code())
                .isEqualTo("not-found");
    }

    private static Head headIn(Bytes receipt) {
        Decoder in = Decoder.versioned(receipt);
        in.time();
        Schnorr.read(in);
        Head head = Head.read(in);
        in.end();
        return head;
    }
}
