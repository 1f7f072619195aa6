package org.cloakroom.core.testing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.audit.AuditDesk;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Visit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.signon.SignOnRequest;

/** A log with no server around it. Making one makes its realm an audited one. */
public final class TestLog {
    public final Scalar secret;
    public final AuditTerms terms;
    public final List<TrailRecord> records = new ArrayList<>();
    public AuditDesk desk;

    private final Randomness randomness;

    public TestLog(String name, TestRealm realm, Optional<Listing> auditors, Instant now) {
        randomness = new SeededRandomness(name);
        secret = Scalar.random(randomness);
        terms = new AuditTerms("https://log.example", G1.GENERATOR.times(secret), auditors);
        realm.audit = Optional.of(terms);
        desk = new AuditDesk(realm.metadata("https://id.example/realms/test", now), Randomness.secure())
                .withLists(realm.lists(now, List.of()));
    }

    /** The answer to a deposit that must be good, without a head. */
    public Bytes answer(Bytes deposit, Instant now) {
        Visit.Deposited deposited = (Visit.Deposited) desk.receive(deposit, now);
        records.add(deposited.record(Bytes.of(new byte[TrailRecord.ADDRESS_LENGTH])));
        return deposited
                .attested(now)
                .sign(secret, terms.logKey(), randomness)
                .writeTo(Encoder.versioned().u64(now.getEpochSecond()))
                .finish();
    }

    public TestDeposit.Kept record(TestDeposit deposit) {
        return deposit.keep(answer(deposit.message(), deposit.at));
    }

    public TestDeposit.Kept record(TestCredential credential, SignOnRequest request, Instant now) {
        return record(new TestDeposit(credential, terms, request, now, randomness));
    }

    /** An honest wallet's whole answer to a site. */
    public Bytes respond(TestCredential credential, SignOnRequest request, Instant now, String... optional) {
        return credential
                .prover(request, randomness, optional)
                .carrying(record(credential, request, now))
                .respond();
    }
}
