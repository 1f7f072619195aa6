package org.cloakroom.bench;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.cloakroom.bench.SignOnBenchmark.Totals;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.pbc.RealmKey;
import org.cloakroom.core.pbc.Token;
import org.cloakroom.core.testing.TestPbcDevice;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Verifies password-based tokens from their bytes, each in turn with a yardstick. Every login is another user's. */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 3, time = 2)
public class PasswordCredentialBenchmark {
    private static final int USERS = 256;
    private static final String PASSWORD = "correct horse";
    private static final Bytes REQUEST = Bytes.utf8("the realm, the user and a challenge");
    private static final ECDomainParameters CURVE = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));

    private record User(Bytes token, Bytes publicKey, BigInteger r, BigInteger s) {}

    private final Randomness randomness = Randomness.secure();
    private final RealmKey realm = RealmKey.generate(randomness);
    private final List<User> users = Stream.generate(this::newUser).limit(USERS).toList();
    private final Bytes salt = randomness.bytes(16);
    private final Bytes hash = argon2();
    private int next;

    /** The yardstick takes Bouncy Castle's fastest path, and a key as it would be stored: uncompressed. */
    @Benchmark
    public void againstEcdsa(Totals totals) {
        User user = users.get(next++ % USERS);
        measure(totals, user, () -> {
            ECDSASigner verifier = new ECDSASigner();
            verifier.init(
                    false, new ECPublicKeyParameters(CURVE.getCurve().decodePoint(user.publicKey.toArray()), CURVE));
            return verifier.verifySignature(REQUEST.sha256().toArray(), user.r, user.s);
        });
    }

    @Benchmark
    public void againstArgon2(Totals totals) {
        measure(totals, users.get(next++ % USERS), () -> argon2().equals(hash));
    }

    private void measure(Totals totals, User user, BooleanSupplier yardstick) {
        long start = System.nanoTime();
        boolean verified = realm.verify(Token.decode(user.token), REQUEST).isPresent();
        long between = System.nanoTime();
        if (!verified || !yardstick.getAsBoolean()) {
            throw new IllegalStateException("an honest login was refused");
        }
        totals.yardstickNanos += System.nanoTime() - between;
        totals.verifyNanos += between - start;
        totals.rounds++;
    }

    /** With Keycloak's default settings, and the library that it uses. */
    private Bytes argon2() {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(7168)
                .withIterations(5)
                .withParallelism(1)
                .withSalt(salt.toArray())
                .build());
        byte[] result = new byte[32];
        generator.generateBytes(PASSWORD.toCharArray(), result);
        return Bytes.of(result);
    }

    private User newUser() {
        TestPbcDevice device = TestPbcDevice.enrol(realm.issue(randomness).message(), PASSWORD);
        BigInteger secret = new BigInteger(1, randomness.bytes(64).toArray()).mod(CURVE.getN());
        ECDSASigner signer = new ECDSASigner();
        signer.init(true, new ECPrivateKeyParameters(secret, CURVE));
        BigInteger[] signature = signer.generateSignature(REQUEST.sha256().toArray());
        Bytes token = device.logIn(PASSWORD, randomness).token(REQUEST, randomness);
        return new User(token, Bytes.of(CURVE.getG().multiply(secret).getEncoded(false)), signature[0], signature[1]);
    }
}
