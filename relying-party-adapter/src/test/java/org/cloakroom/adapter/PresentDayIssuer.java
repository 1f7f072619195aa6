package org.cloakroom.adapter;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestWallet;

/** The stub issuer for sites on the system clock. Its keys are seeded, so any class loader can issue under them. */
public final class PresentDayIssuer {
    private PresentDayIssuer() {}

    public static StubIssuer start() {
        StubIssuer issuer = new StubIssuer();
        issuer.jwt = StubIssuer.sign(
                StubIssuer.REALM.metadata(issuer.url(), Instant.now()).toClaims(), Metadata.JWT_TYPE, StubIssuer.KEY);
        issuer.listTime = Instant::now;
        return issuer;
    }

    public static StubIssuer startAudited() {
        StubIssuer issuer = start();
        issuer.audit(Instant.now());
        return issuer;
    }

    /** A new user, whose values are the test realm's usual ones but for these. */
    public static TestCredential newUser(Map<String, String> changes) {
        TestRealm realm = StubIssuer.REALM;
        List<Optional<String>> values = new ArrayList<>(TestRealm.VALUES);
        changes.forEach((name, value) -> values.set(
                TestRealm.ATTRIBUTES.indexOf(realm.publicKey().schema().require(name)), Optional.of(value)));
        TestWallet.Pending pending = realm.newWallet().request(realm.publicKey(), TestWallet.BACKUP, realm.randomness);
        return pending.finish(realm.sign(pending, values, Instant.now(), realm.randomness));
    }
}
