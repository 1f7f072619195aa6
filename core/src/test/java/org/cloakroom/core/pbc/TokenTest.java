package org.cloakroom.core.pbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.core.p256.P256Point.GENERATOR;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.p256.P256Statement;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestPbcDevice;
import org.junit.jupiter.api.Test;

class TokenTest {
    private static final Bytes REQUEST = Bytes.utf8("request");
    private static final String PASSWORD = "pâté en croûte";

    private final Randomness randomness = new SeededRandomness("tokens");
    private final RealmKey realm = RealmKey.decode(RealmKey.generate(randomness).encode());
    private final TestPbcDevice device =
            TestPbcDevice.enrol(realm.issue(randomness).message(), PASSWORD);

    @Test
    void acceptsTheRightPasswordEveryTime() {
        for (int round = 0; round < 20; round++) {
            assertThat(verifies(device.logIn(PASSWORD, randomness).token(REQUEST, randomness)))
                    .isTrue();
        }
    }

    @Test
    void refusesAWrongPasswordAnotherRequestAndAnotherRealmsCredential() {
        TestPbcDevice stranger = TestPbcDevice.enrol(
                RealmKey.generate(randomness).issue(randomness).message(), PASSWORD);

        assertThat(verifies(device.logIn("pate en croute", randomness).token(REQUEST, randomness)))
                .isFalse();
        assertThat(verifies(device.logIn(PASSWORD, randomness).token(Bytes.utf8("earlier"), randomness)))
                .isFalse();
        assertThat(verifies(stranger.logIn(PASSWORD, randomness).token(REQUEST, randomness)))
                .isFalse();
    }

    @Test
    void refusesOnesOwnCredentialUnderAnothersUid() {
        P256Scalar victim = P256Scalar.decode(realm.issue(randomness).uid());
        TestPbcDevice.Login own = device.logIn(PASSWORD, randomness);

        assertThat(verifies(new TestPbcDevice.Login(victim, own.blinded(), own.a()).token(REQUEST, randomness)))
                .isFalse();
    }

    @Test
    void refusesTheIdentityWhoseKeyAnyoneCanProve() {
        P256Scalar zero = device.uid().minus(device.uid());
        P256Point identity = GENERATOR.times(zero);
        Bytes proof =
                Statements.token(device.uid(), identity, identity, REQUEST).prove(List.of(zero), randomness);

        for (Bytes encoded : List.of(identity.encode(), Bytes.of(new byte[P256Point.LENGTH]))) {
            assertThatThrownBy(() -> Token.decode(TestPbcDevice.encode(device.uid(), encoded, proof)))
                    .isInstanceOf(MalformedException.class);
        }
    }

    /** With T = g^t, the key is (w·g^uid)^t. A forger who may pick t after the challenge solves for it. */
    @Test
    void refusesATokenForgedFromThePublicKeyAndTheUid() {
        P256Point base = realm.publicKey().plus(GENERATOR.times(device.uid()));
        for (int round = 0; round < 16; round++) {
            P256Scalar z = P256Scalar.random(randomness);
            P256Point commitment = GENERATOR.times(z).plus(base);
            // With stand-ins for T and PK, which would do if the challenge left those out.
            Bytes challenge =
                    Statements.token(device.uid(), base, base, REQUEST).challenge(List.of(commitment));
            P256Scalar t = P256Scalar.decode(new Encoder()
                            .fixed(Bytes.of(new byte[16]))
                            .fixed(challenge)
                            .finish())
                    .inverse(randomness);
            Bytes proof = new Encoder().fixed(challenge).fixed(z.encode()).finish();

            assertThat(verifies(TestPbcDevice.encode(
                            device.uid(), GENERATOR.times(t).encode(), proof)))
                    .isFalse();
        }
    }

    @Test
    void refusesATokenWhoseBlindedCredentialIsNegated() {
        TestPbcDevice.Login login = device.logIn(PASSWORD, randomness);
        Bytes token = login.token(REQUEST, randomness);
        Bytes proof = token.slice(token.length() - P256Statement.proofLength(1), token.length());

        assertThat(verifies(TestPbcDevice.encode(
                        device.uid(), login.blinded().negate().encode(), proof)))
                .isFalse();
    }

    @Test
    void refusesTheUidThatCancelsTheKey() {
        P256Scalar secret = P256Scalar.decode(realm.encode().slice(1, 33));
        TestPbcDevice.Login login = device.logIn(PASSWORD, randomness);

        assertThat(verifies(new TestPbcDevice.Login(secret.minus(secret).minus(secret), login.blinded(), login.a())
                        .token(REQUEST, randomness)))
                .isFalse();
    }

    @Test
    void issuesEachCredentialUnderANewUid() {
        assertThat(Stream.generate(() -> realm.issue(randomness).uid()).limit(10))
                .doesNotHaveDuplicates();
    }

    private boolean verifies(Bytes token) {
        return realm.verify(Token.decode(token), REQUEST).isPresent();
    }
}
