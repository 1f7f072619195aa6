package org.cloakroom.core.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.cloakroom.core.credential.IssuanceRefusedException.Cause;
import org.cloakroom.core.credential.IssuanceRequest.Body;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.G2;
import org.cloakroom.core.groups.PairingCheck;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestWallet;
import org.junit.jupiter.api.Test;

class IssuanceTest {
    private static final TestRealm REALM = new TestRealm("issuance");
    private static final IssuerPublicKey KEY = REALM.publicKey();

    private final Randomness randomness = new SeededRandomness("issuance test");
    private final TestWallet wallet = TestWallet.random(Scalar.random(randomness), randomness);

    @Test
    void aReplacementAlwaysGetsALaterDay() throws IssuanceRefusedException {
        TestWallet.Pending pending = REALM.newWallet().request(REALM.publicKey(), TestWallet.BACKUP, REALM.randomness);
        ProvenRequest request =
                pending.request().verify(REALM.publicKey(), pending.wallet().holder());
        Pin first = request.firstPin(TestRealm.NOW);

        assertThat(first.replacedBy(request, TestRealm.NOW).since())
                .isEqualTo(first.since().plusDays(1));
        assertThat(first.replacedBy(request, TestRealm.NOW.plus(Duration.ofDays(9)))
                        .since())
                .isEqualTo(first.since().plusDays(9));
    }

    @Test
    void aKeyPairsItsXOnceForAllItsVerifiers() {
        IssuerPublicKey key = new TestRealm("never paired").publicKey();
        PairingCheck check = new PairingCheck(key.pairedX(), G1.IDENTITY, G2.GENERATOR, G1.GENERATOR, key.xTilde());

        assertThat(check.holds(randomness)).isTrue();
        assertThat(key.pairedX()).isSameAs(key.pairedX());
    }

    @Test
    void theUnblindedSignatureCoversEveryMessage() {
        TestCredential credential = REALM.issue(wallet, TestRealm.NOW);

        assertThat(credential.messages()).hasSize(16);
        assertThat(verifies(credential, KEY)).isTrue();
        assertThat(credential.certified().since()).isEqualTo("2027-01-15");
    }

    @Test
    void eachCredentialGetsItsOwnHandleAndTheSharedExpiry() {
        Certified first = REALM.issue(wallet, TestRealm.NOW).certified();
        Certified second = REALM.issue(wallet, TestRealm.NOW.plusSeconds(61)).certified();

        assertThat(second.revocationHandle()).isNotEqualTo(first.revocationHandle());
        assertThat(second.expiry()).isEqualTo(first.expiry());
    }

    @Test
    void aSecondSecretIsNotSigned() throws IssuanceRefusedException {
        Pin pin = honest(wallet).verify(KEY, wallet.holder()).firstPin(TestRealm.NOW);
        ProvenRequest second =
                honest(TestWallet.random(wallet.holder(), randomness)).verify(KEY, wallet.holder());

        assertRefused(
                Cause.OTHER_SECRET,
                () -> REALM.key.sign(second, pin, TestRealm.VALUES, Scalar.ONE, TestRealm.NOW, randomness));
    }

    @Test
    void aNewSecretCannotHideBehindThePinnedAnchor() {
        G1 pinned = wallet.userAnchor(KEY.schema().realm());
        TestWallet cheater = TestWallet.random(wallet.holder(), randomness);

        assertInvalid(
                cheater, body -> new Body(body.keyId(), body.commitment(), pinned, body.deviceAnchor(), body.backup()));
    }

    @Test
    void aDeviceCannotTakeAnothersName() {
        G1 otherDevice =
                honest(TestWallet.random(wallet.holder(), randomness)).body().deviceAnchor();

        assertInvalid(
                wallet,
                body -> new Body(body.keyId(), body.commitment(), body.userAnchor(), otherDevice, body.backup()));
    }

    @Test
    void theCommitmentCannotShiftACertifiedMessage() {
        G1 later = KEY.y(Messages.EXPIRY).times(Scalar.of(KEY.schema().period().seconds()));

        assertInvalid(
                wallet,
                body -> new Body(
                        body.keyId(),
                        body.commitment().plus(later),
                        body.userAnchor(),
                        body.deviceAnchor(),
                        body.backup()));
    }

    @Test
    void aRequestServesOneAccountOnly() {
        assertRefused(Cause.INVALID_PROOF, () -> honest(wallet).verify(KEY, Scalar.random(randomness)));
    }

    @Test
    void theBackupCannotBeSwapped() {
        Bytes swapped = Tampering.replace(honest(wallet).encode(), TestWallet.BACKUP, Bytes.utf8("forged backup"));

        assertRefused(Cause.INVALID_PROOF, () -> IssuanceRequest.decode(swapped).verify(KEY, wallet.holder()));
    }

    @Test
    void aRequestForAnotherKeyIsNamedAsSuch() throws IssuanceRefusedException {
        TestRealm other = new TestRealm("other");
        ProvenRequest proven = honest(wallet).verify(KEY, wallet.holder());

        assertRefused(Cause.UNKNOWN_KEY, () -> honest(wallet).verify(other.publicKey(), wallet.holder()));
        assertThatThrownBy(() -> other.key.sign(
                        proven,
                        proven.firstPin(TestRealm.NOW),
                        TestRealm.VALUES,
                        Scalar.ONE,
                        TestRealm.NOW,
                        randomness))
                .hasMessageContaining("another key");
    }

    @Test
    void aSecretIsNeverPinnedWithoutABackup() throws IssuanceRefusedException {
        ProvenRequest bare =
                wallet.request(KEY, Bytes.EMPTY, randomness).request().verify(KEY, wallet.holder());

        assertThatThrownBy(() -> bare.firstPin(TestRealm.NOW)).isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> wallet.request(KEY, Bytes.of(new byte[1025]), randomness))
                .hasMessageContaining("over 1,024 bytes");
    }

    @Test
    void aZeroSecretIsRefused() {
        Bytes request = honest(new TestWallet(wallet.holder(), Scalar.ZERO, wallet.deviceSecret()))
                .encode();

        assertThatThrownBy(() -> IssuanceRequest.decode(request)).hasMessage("a point is the identity");
    }

    @Test
    void trailingBytesAreRefused() {
        Bytes request = honest(wallet).encode();

        assertThatThrownBy(() -> IssuanceRequest.decode(Tampering.resize(request, request.length() + 1)))
                .hasMessageContaining("trailing");
    }

    @Test
    void aCredentialDoesNotSurviveAChangeOfMeaning() {
        Schema schema = KEY.schema();
        List<Attribute> vouchedFor = schema.attributes().stream()
                .map(a -> new Attribute(a.name(), a.label(), a.type(), a.bits(), false, a.members()))
                .toList();
        IssuerKey changed = new IssuerKey(REALM.seed, new Schema(schema.realm(), schema.period(), vouchedFor));

        assertThat(verifies(REALM.issue(wallet, TestRealm.NOW), changed.publicKey()))
                .isFalse();
    }

    private IssuanceRequest honest(TestWallet requester) {
        return requester.request(KEY, TestWallet.BACKUP, randomness).request();
    }

    private void assertInvalid(TestWallet cheater, UnaryOperator<Body> cheat) {
        IssuanceRequest request =
                cheater.request(KEY, TestWallet.BACKUP, randomness, cheat).request();
        assertRefused(Cause.INVALID_PROOF, () -> request.verify(KEY, cheater.holder()));
    }

    private static void assertRefused(Cause cause, Callable<?> attempt) {
        assertThatThrownBy(attempt::call)
                .isInstanceOfSatisfying(
                        IssuanceRefusedException.class,
                        e -> assertThat(e.reason()).isEqualTo(cause));
    }

    private boolean verifies(TestCredential credential, IssuerPublicKey key) {
        G2 signed = key.xTilde();
        for (int i = 0; i < credential.messages().size(); i++) {
            signed = signed.plus(key.yTilde(i).times(credential.messages().get(i)));
        }
        return new PairingCheck()
                .require(credential.sigma1(), signed, credential.sigma2(), G2.GENERATOR)
                .holds(randomness);
    }
}
