package org.cloakroom.adapter;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cloakroom.core.credential.IssuanceRefusedException;
import org.cloakroom.core.credential.IssuerKey;
import org.cloakroom.core.credential.Pin;
import org.cloakroom.core.credential.ProvenRequest;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestProver;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestWallet;

/** One account at the stub issuer, on one device, with the secret that it has now and those that it had. */
public record Person(TestWallet wallet, Pin pin, List<Scalar> formerSecrets, TestCredential credential) {
    private static final Randomness RANDOMNESS = Randomness.secure();

    public static Person enrolled(Instant pinned, Instant now) {
        return issue(
                TestWallet.random(Scalar.random(RANDOMNESS), RANDOMNESS),
                request -> request.firstPin(pinned),
                List.of(),
                now);
    }

    public Person onAnotherDevice(Instant now) {
        return issue(
                new TestWallet(wallet.holder(), wallet.userSecret(), Scalar.random(RANDOMNESS)),
                request -> pin,
                formerSecrets,
                now);
    }

    public Person withNewSecret(Instant now) {
        return withNewSecretAfter(this, now);
    }

    /** Replaces the secret that {@code last} has pinned for the same account, without knowing that one. */
    public Person withNewSecretAfter(Person last, Instant now) {
        List<Scalar> former = Stream.concat(Stream.of(wallet.userSecret()), formerSecrets.stream())
                .toList();
        return issue(
                TestWallet.random(wallet.holder(), RANDOMNESS),
                request -> last.pin.replacedBy(request, now),
                former,
                now);
    }

    public Person claiming(Scalar... secrets) {
        return new Person(wallet, pin, List.of(secrets), credential);
    }

    public Bytes respond(SignOnRequest request) {
        return credential.respond(request, RANDOMNESS);
    }

    public Bytes move(SignOnRequest request) {
        return moving(request).respond();
    }

    public TestProver moving(SignOnRequest request) {
        return credential
                .prover(request, RANDOMNESS)
                .moving(pin.since(), wallet.holder(), formerSecrets.toArray(Scalar[]::new));
    }

    private static Person issue(
            TestWallet wallet, Function<ProvenRequest, Pin> pinning, List<Scalar> former, Instant now) {
        IssuerKey key = StubIssuer.REALM.key;
        TestWallet.Pending pending = wallet.request(key.publicKey(), TestWallet.BACKUP, RANDOMNESS);
        try {
            ProvenRequest request = pending.request().verify(key.publicKey(), wallet.holder());
            Pin pin = pinning.apply(request);
            Bytes response = key.sign(request, pin, TestRealm.VALUES, Scalar.random(RANDOMNESS), now, RANDOMNESS)
                    .encode();
            return new Person(wallet, pin, former, pending.finish(response));
        } catch (IssuanceRefusedException e) {
            throw new IllegalStateException(e);
        }
    }
}
