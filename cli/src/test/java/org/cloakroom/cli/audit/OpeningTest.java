package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.cli.authority.Vault;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.committee.Share;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.opening.TrailDecision;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.opening.VerifiedRequest;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.testing.TestAuditedLogin;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpeningTest extends AuditorAtWork {
    private static final String PASSPHRASE = "a passphrase for tests";

    @BeforeEach
    void signOn() {
        realm.signOn(ada, noon.minusSeconds(61), "https://before.example");
        // A thief may choose k = 0, and must not get a record that does not open.
        realm.signOn(ada, noon, "https://shop.example", G1.IDENTITY);
        realm.signOn(bob, noon, "https://bobs.example");
        G1 key = FakeRealm.point();
        realm.usePassword(ada, noon.plusSeconds(1), key);
        log.labels.add(TestAuditedLogin.label(FakeRealm.point(), "https://before.example", "", "")
                .toBase64Url());
        log.labels.add(TestAuditedLogin.label(key, "https://bank.example", "Savings", "ada")
                .toBase64Url());
    }

    @Test
    void aQuorumOpensOneUserInOneRangeAndTheLogLearnsItFirst() throws IOException {
        TrailRequest request = request();
        Path key = fileNamed("opening-key");
        assertThat(Files.getPosixFilePermissions(key)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertEnds(
                authority("approve", fileNamed("request-"), "--yes"),
                0,
                "siem",
                "ada",
                "Records      2",
                "| A stolen laptop",
                "to the auditor");
        assertThat(fileNamed("decisions.log"))
                .content()
                .contains("approved " + Fingerprint.of(request.id()), "user: ada");
        Path first = fileNamed("decision-");
        Path second = approval(request, realm.board.seat(1));

        assertEnds(audit("open", first, first), 1, "takes 2 approvals", "hold 1");
        assertEnds(auditFrom("thief", "open", first, second), 1, "does not hold the request");
        log.recordsOpenings = false;
        assertEnds(audit("open", first, second), 1, "The log at");
        assertThat(out).isEmpty();
        assertEnds(audit("timeline", "ada"), 0, "Opening requested", "A stolen laptop");
        assertThat(out).doesNotContain("example");

        log.recordsOpenings = true;
        assertEnds(
                audit("open", fileNamed("request-"), first, second),
                0,
                "https://shop.example",
                "https://bank.example",
                "named Savings; as ada",
                "Records opened: 2.");
        assertThat(out).doesNotContain("before.example", "bobs.example", "no longer serves", "in all");
        assertThat(key).doesNotExist();
        assertEnds(
                audit("timeline", "ada"),
                0,
                "https://shop.example",
                "(sealed)",
                "approved by Authority 1, Authority 2");
        assertThat(out).containsOnlyOnce("Records opened").containsOnlyOnce("Opening requested");
        assertEnds(audit("export", "--out", folder.resolve("realm.csv")), 0);
        assertThat(folder.resolve("realm.csv")).content().doesNotContain("shop.example", "stolen");

        log.trail(ada.tag()).remove(1);
        assertEnds(audit("open", first, second), 0, "Records opened: 1.", "no longer serves: 1");
    }

    @Test
    void aForgedShareNamesItsSenderAndOpensNothing() throws IOException {
        TrailRequest request = request();
        Seat seat = realm.board.seat(2);
        Path forged =
                approval(request, new Seat(seat.committee(), 2, seat.signing(), new Share(Scalar.ONE, Scalar.ONE)));

        assertEnds(
                audit("open", approval(request, realm.board.seat(0)), forged),
                3,
                "Authority 3 sent a forged share",
                forged.toString());
        assertThat(out).isEmpty();
    }

    @Test
    void anAuthorityTakesOnlyWhatTheRealmHasSignedAsAWarrant() throws IOException {
        TrailRequest honest = request();
        Map<String, Object> claims = Published.unverifiedClaimsOf(honest.warrant());
        Path file = folder.resolve("forged.txt");

        for (String jwt : List.of(
                FakeRealm.sign(FakeRealm.newKey(), Warrant.JWT_TYPE, claims),
                FakeRealm.sign(FakeRealm.KEY, "JWT", claims))) {
            Proof acknowledgement =
                    Warrant.fromClaims(claims).acknowledge(Warrant.idOf(jwt), log.secret, FakeRealm.RANDOMNESS);
            Files.writeString(
                    file,
                    new TrailRequest(jwt, acknowledgement, honest.entries())
                            .armored()
                            .text());
            assertEnds(authority("approve", file, "--yes"), 1, "has not signed this warrant");
        }
        assertEnds(authority("decline", file), 0, "Not verified", "declined the request");
    }

    @Test
    void theUserIsNotToldOfARequestThatCannotBeMade() throws IOException {
        int before = log.records.size();
        Path notAFolder = Files.createFile(folder.resolve("file"));

        assertEnds(audit("request", "ada", "--from=today", "--reason=Why"), 1, "nothing to open");
        assertEnds(audit("request", "ada", "--reason=Why"), 1, "needs --from");
        assertEnds(audit("request", "--from=7d", "--reason=Why"), 1, "Name the USER");
        assertEnds(audit("request", "ada", "--from=7d", "--reason= "), 1, "--reason");
        assertEnds(
                audit("request", "ada", "--from=7d", "--reason=Why", "--out=" + notAFolder), 1, notAFolder.toString());
        assertThat(log.records).hasSize(before);
    }

    @Test
    void aRangeWithTooManyRecordsIsRefusedBeforeAnyWarrant() {
        ForAuditors model = ForAuditors.read(new Decoder(realm.sealed(ada.vault(), noon, FakeRealm.point())));
        for (int i = 0; i < TrailRequest.MAX_RECORDS; i++) {
            ForAuditors sealed = new ForAuditors(noon.plusSeconds(i), model.first(), model.second(), model.label());
            TrailRecord.Password body = new TrailRecord.Password(sealed.encode());
            log.add(sealed.at(), new TrailRecord(ada.vault(), Bytes.of(new byte[16]), ada.device(), body));
        }
        realm.fails = "warrants"::equals;

        assertEnds(audit("request", "ada", "--from=7d", "--reason=Why"), 1, "at most 2,500 records");
    }

    private TrailRequest request() throws IOException {
        assertEnds(
                audit("request", "ada", "--from", noon.minusSeconds(60), "--reason=A stolen laptop", "--out=" + folder),
                0,
                "Audit Board");
        return Mailed.read(fileNamed("request-"), Armor.Kind.REQUEST, TrailRequest::decode);
    }

    private Path approval(TrailRequest request, Seat seat) throws IOException {
        VerifiedRequest verified =
                request.verify(seat.committee(), realm.metadata(), Published::unverifiedClaimsOf, Instant.now());
        return Files.writeString(
                folder.resolve("approval-" + seat.position()),
                TrailDecision.approve(verified, seat, FakeRealm.RANDOMNESS)
                        .armored()
                        .text());
    }

    private int authority(String command, Object... arguments) throws IOException {
        Path own = folder.resolve("authority");
        if (!Files.exists(own)) {
            Vault.holding(realm.board.members().get(0), own, PASSPHRASE).save();
        }
        return run(
                Stream.concat(Stream.of("authority", command, "--dir=" + own, "--out=" + folder), Stream.of(arguments))
                        .toArray());
    }
}
