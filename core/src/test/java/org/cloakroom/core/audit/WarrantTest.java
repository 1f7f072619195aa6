package org.cloakroom.core.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.core.testing.TestRealm.NOW;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestRealm;
import org.junit.jupiter.api.Test;

class WarrantTest {
    private static final String ISSUER = "https://id.example/realms/test";
    private static final Instant FROM = NOW.minusSeconds(3600);

    private final Randomness randomness = new SeededRandomness("warrants");
    private final TestRealm realm = new TestRealm("audited");
    private final TestLog log = new TestLog("log", realm, Optional.empty(), NOW);
    private final Metadata metadata = realm.metadata(ISSUER, NOW);
    private final Owner suspect = Owner.ofTag(point());
    private final Owner bystander = Owner.ofTag(point());
    private final AuditorPass pass = pass(ISSUER, metadata.realm(), log.terms.logKey());
    private final Warrant warrant = warrant(List.of(suspect, Owner.ofVault(randomness.bytes(16))), FROM, NOW);

    @Test
    void survivesItsClaims() {
        assertThat(Warrant.fromClaims(warrant.toClaims())).isEqualTo(warrant);
        assertThat(Metadata.fromClaims(metadata.toClaims()).audit()).contains(log.terms);
    }

    @Test
    void coversOneUserInOneRange() {
        assertThat(List.of(FROM, NOW)).allMatch(at -> warrant.covers(suspect, sealed(suspect, at)));
        assertThat(List.of(FROM.minusSeconds(1), NOW.plusSeconds(1)))
                .noneMatch(at -> warrant.covers(suspect, sealed(suspect, at)));
        assertThat(warrant.covers(bystander, sealed(bystander, NOW))).isFalse();
    }

    @Test
    void coversNoRecordThatTheLogHasMovedOrRedated() {
        ForAuditors old = sealed(suspect, FROM.minusSeconds(1));

        assertThat(warrant.covers(suspect, sealed(bystander, NOW))).isFalse();
        assertThat(warrant.covers(suspect, new ForAuditors(NOW, old.first(), old.second(), old.label())))
                .isFalse();
    }

    @Test
    void coversNoRecordOfAnotherLogThanTheOneThatAcknowledgesIt() {
        AuditorPass sham = pass(ISSUER, metadata.realm(), point());
        Warrant unseen = new Warrant(sham, "id", "adult", List.of(suspect), FROM, NOW, "Curiosity", point());

        assertThat(unseen.covers(suspect, sealed(suspect, NOW))).isFalse();
    }

    @Test
    void namesNeitherTwoUsersNorTheFuture() {
        assertThatThrownBy(() -> warrant(List.of(suspect, bystander), FROM, NOW))
                .isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> warrant(List.of(suspect), FROM, NOW.plusSeconds(1)))
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void isAcknowledgedOnlyByItsLogAndForItself() {
        Bytes id = Warrant.idOf("one");
        Proof acknowledgement = warrant.acknowledge(id, log.secret, randomness);

        assertThat(warrant.isAcknowledged(id, acknowledgement)).isTrue();
        assertThat(warrant.isAcknowledged(Warrant.idOf("another"), acknowledgement))
                .isFalse();
        assertThat(warrant.isAcknowledged(id, warrant.acknowledge(id, Scalar.random(randomness), randomness)))
                .isFalse();
    }

    @Test
    void aPassIsGoodForOneRealmAndOneLogUntilItExpires() {
        assertThat(pass.isGoodFor(metadata, NOW)).isTrue();
        assertThat(pass.isGoodFor(metadata, pass.expiresAt())).isFalse();
        assertThat(List.of(
                        pass(ISSUER + "2", metadata.realm(), log.terms.logKey()),
                        pass(ISSUER, RealmId.random(randomness), log.terms.logKey()),
                        pass(ISSUER, metadata.realm(), point())))
                .noneMatch(other -> other.isGoodFor(metadata, NOW));
    }

    private static AuditorPass pass(String issuer, RealmId realm, G1 logKey) {
        return new AuditorPass(issuer, realm, logKey.encode(), "auditor", NOW, NOW.plus(Warrant.LIFETIME));
    }

    private Warrant warrant(List<Owner> owners, Instant from, Instant to) {
        return new Warrant(pass, "id", "adult", owners, from, to, "A stolen laptop", point());
    }

    private ForAuditors sealed(Owner owner, Instant at) {
        return ForAuditors.labelled(
                metadata.realm(), pass.logKey(), owner, at, Scalar.random(randomness), point(), randomness);
    }

    private G1 point() {
        return G1.GENERATOR.times(Scalar.random(randomness));
    }
}
