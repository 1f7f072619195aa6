package org.cloakroom.core.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.credential.Attribute;
import org.cloakroom.core.credential.AttributeType;
import org.cloakroom.core.credential.Certified;
import org.cloakroom.core.credential.IssuanceRefusedException;
import org.cloakroom.core.credential.IssuanceRequest;
import org.cloakroom.core.credential.IssuerKey;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.Period;
import org.cloakroom.core.credential.ProvenRequest;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.credential.Schema;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.revocation.Accumulator;
import org.cloakroom.core.revocation.Entries;
import org.cloakroom.core.revocation.RevocationList;

/** An issuer with ten attributes and no server around it. */
public final class TestRealm {
    public static final Instant NOW = Instant.parse("2027-01-15T12:00:00Z");
    public static final Duration LIST_AGE = Duration.ofHours(8);

    public static final TestCommittee BOARD = TestCommittee.form(2, 3, new SeededRandomness("board"));
    public static final List<Service> SERVICES = List.of(
            TestSubscriber.service("music", "https://music.example", Service.Server.SITE, 1, "staff", ""),
            TestSubscriber.service("family", "https://family.example", Service.Server.REALM, 6, "staff", ""),
            TestSubscriber.service("metro", "https://metro.example", Service.Server.GATE, 2, "staff", ""));
    public static final List<Attribute> ATTRIBUTES = List.of(
            attribute("firstName", AttributeType.TEXT, true),
            attribute("lastName", AttributeType.TEXT, true),
            attribute("email", AttributeType.TEXT, true),
            attribute("birthdate", AttributeType.DATE, false),
            attribute("membership", AttributeType.TEXT, false),
            attribute("staff", AttributeType.BOOLEAN, false),
            attribute("balance", AttributeType.INTEGER, false),
            attribute("country", AttributeType.TEXT, false),
            Attribute.set("groups", "Label of groups", false, List.of("admins", "sales", "süd/ops")),
            attribute("licence", AttributeType.DATE, false));
    public static final List<Optional<String>> VALUES = Stream.of(
                    "Démo 🧥",
                    "Adult",
                    "adult@example.org",
                    "1969-12-31",
                    "gold",
                    "true",
                    "-42",
                    "NZ",
                    "sales\nsüd/ops",
                    null)
            .map(Optional::ofNullable)
            .toList();

    public final Bytes seed;
    public final IssuerKey key;
    public final Randomness randomness;
    public Optional<AuditTerms> audit = Optional.empty();

    public TestRealm(String name) {
        randomness = new SeededRandomness(name);
        seed = randomness.bytes(IssuerKey.SEED_LENGTH);
        Period period = new Period(Duration.ofDays(3).toSeconds());
        key = new IssuerKey(seed, new Schema(RealmId.random(randomness), period, ATTRIBUTES));
    }

    public IssuerPublicKey publicKey() {
        return key.publicKey();
    }

    public Metadata metadata(String issuer, Instant now) {
        return new Metadata(
                issuer,
                now,
                now.plus(Duration.ofDays(6)),
                "Test realm",
                issuer + "/wallet/",
                List.of(publicKey()),
                true,
                List.of(BOARD.committee().listing()),
                SERVICES,
                audit);
    }

    /** The lists as published at {@code now}, with these credentials revoked. */
    public List<RevocationList> lists(Instant now, List<TestCredential> revoked) {
        return publicKey().schema().period().listedExpiries(now).stream()
                .map(expiry -> {
                    Accumulator accumulator = key.accumulator(expiry);
                    List<Scalar> handles = revoked.stream()
                            .map(TestCredential::certified)
                            .filter(certified -> certified.expiry().equals(expiry))
                            .map(Certified::revocationHandle)
                            .toList();
                    return accumulator.sign(
                            accumulator.extend(Entries.NONE, handles),
                            now,
                            LIST_AGE,
                            new SeededRandomness("list " + expiry + now + handles.size()));
                })
                .toList();
    }

    public TestWallet newWallet() {
        return TestWallet.random(Scalar.random(randomness), randomness);
    }

    /** A new user whose values are the usual ones but for one, which may be null. */
    public TestCredential issueWith(String attribute, String value) {
        List<Optional<String>> values = new ArrayList<>(VALUES);
        values.set(ATTRIBUTES.indexOf(publicKey().schema().require(attribute)), Optional.ofNullable(value));
        TestWallet.Pending pending = newWallet().request(publicKey(), TestWallet.BACKUP, randomness);
        return pending.finish(sign(pending, values, NOW, randomness));
    }

    public TestCredential issue(TestWallet wallet, Instant now) {
        TestWallet.Pending pending = wallet.request(publicKey(), TestWallet.BACKUP, randomness);
        return pending.finish(sign(pending, VALUES, now, randomness));
    }

    /** Answers a request as if it were the holder's first. */
    public Bytes sign(
            TestWallet.Pending pending, List<Optional<String>> values, Instant now, Randomness issuerRandomness) {
        try {
            ProvenRequest proven = IssuanceRequest.decode(pending.request().encode())
                    .verify(publicKey(), pending.wallet().holder());
            return key.sign(
                            proven,
                            proven.firstPin(now),
                            values,
                            Scalar.random(issuerRandomness),
                            now,
                            issuerRandomness)
                    .encode();
        } catch (IssuanceRefusedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Attribute attribute(String name, AttributeType type, boolean selfAsserted) {
        return new Attribute(name, "Label of " + name, type, type.defaultBits(), selfAsserted);
    }
}
