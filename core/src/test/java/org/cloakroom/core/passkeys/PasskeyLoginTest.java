package org.cloakroom.core.passkeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.core.passkeys.TestAccount.CONTEXT;

import java.math.BigInteger;
import java.util.Arrays;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestPasskeys.Login;
import org.junit.jupiter.api.Test;

class PasskeyLoginTest {
    private static final Bytes ORDER = Bytes.of(TestP256.N.toByteArray()).slice(1, 33);

    private final TestAccount account = new TestAccount();
    private final Login login = account.login(account.bankMessage);

    @Test
    void givesASignatureThatTheJdkAcceptsAndARecordOfTheSite() {
        PasskeyLogin.Proven proven = account.verify(login).orElseThrow();
        Bytes signature = login.combine(account.log.share().answer(proven));

        assertThat(TestP256.verifies(account.bankKey.publicKey(), account.bankMessage, signature))
                .isTrue();
        assertThat(account.device.openRecord(proven.record()))
                .isEqualTo(Bytes.utf8("bank.example").sha256());
    }

    @Test
    void signsAfterResharingOnlyWithTheShiftedShare() {
        Bytes delta = TestP256.encode(TestP256.random(account.randomness));
        PasskeyShare shifted =
                PasskeyShare.decode(account.log.share().shifted(delta).encode());
        Login current =
                account.device.login(account.bankKey.shifted(delta), account.bankMessage, 0, account.randomness);

        assertThat(current.finish(shifted.answer(account.verify(current).orElseThrow())))
                .isPresent();
        assertThat(login.finish(shifted.answer(account.verify(login).orElseThrow())))
                .isEmpty();
    }

    @Test
    void holdsOnlyForItsContextAndPresignature() {
        PasskeyLogin request = TestAccount.read(login.request(CONTEXT));
        Bytes commitment = account.device.archiveCommitment();

        assertThat(request.verify(commitment, Presignature.decode(account.dealt(0)), CONTEXT))
                .isPresent();
        assertThat(request.verify(commitment, Presignature.decode(account.dealt(0)), Bytes.utf8("account 2")))
                .isEmpty();
        assertThat(request.verify(commitment, Presignature.decode(account.dealt(1)), CONTEXT))
                .isEmpty();
    }

    @Test
    void leavesRoomForTheServicesFraming() {
        assertThat(login.request(CONTEXT).length()).isLessThanOrEqualTo(PasskeyLogin.MAX_LENGTH);
        assertThat(PasskeyLogin.MAX_LENGTH + account.answer(login).length()).isLessThanOrEqualTo(1_799_000);
    }

    @Test
    void refusesMalformedRequests() {
        Bytes request = login.request(CONTEXT);

        assertMalformed(() -> TestAccount.read(Tampering.resize(request, request.length() - 1)), "truncated");
        assertMalformed(() -> TestAccount.read(Tampering.resize(request, request.length() + 1)), "trailing");
        for (BigInteger opening : new BigInteger[] {login.d1, login.e1, login.t}) {
            assertMalformed(
                    () -> TestAccount.read(Tampering.replace(request, TestP256.encode(opening), ORDER)), "canonical");
        }
    }

    @Test
    void refusesMalformedPresignatures() {
        Bytes dealt = account.dealt(0);

        assertMalformed(() -> Presignature.decode(account.batch), "224 bytes");
        for (int at = 0; at < Presignature.LENGTH; at += 32) {
            Bytes changed = Tampering.replace(dealt, dealt.slice(at, at + 32), ORDER);
            assertMalformed(() -> Presignature.decode(changed), "canonical");
        }
        assertMalformed(() -> Presignature.decode(withZero(dealt, 0)), "f is zero");
        assertMalformed(() -> Presignature.decode(withZero(dealt, 5)), "MAC key is zero");
    }

    @Test
    void refusesMalformedSharesAndShifts() {
        PasskeyShare share = account.log.share();

        assertMalformed(() -> PasskeyShare.decode(Tampering.flipBit(share.encode(), 1)), "version");
        assertMalformed(() -> PasskeyShare.decode(Tampering.resize(share.encode(), 34)), "trailing");
        assertMalformed(() -> share.shifted(ORDER), "canonical");
        assertMalformed(() -> share.shifted(Bytes.u32(1)), "32 bytes");
    }

    @Test
    void drawsTheShareFromTheGivenRandomness() {
        Bytes encoded = account.log.share().encode();

        assertThat(new TestAccount().log.share().encode()).isEqualTo(encoded);
        assertThat(PasskeyShare.generate(account.randomness).share().encode()).isNotEqualTo(encoded);
        assertThat(TestP256.publicKey(TestP256.scalar(encoded.slice(1, 33)))).isEqualTo(account.log.publicKey());
    }

    private static Bytes withZero(Bytes presignature, int field) {
        byte[] bytes = presignature.toArray();
        Arrays.fill(bytes, 32 * field, 32 * field + 32, (byte) 0);
        return Bytes.of(bytes);
    }

    private static void assertMalformed(Runnable decoding, String cause) {
        assertThatThrownBy(decoding::run).isInstanceOf(MalformedException.class).hasMessageContaining(cause);
    }
}
