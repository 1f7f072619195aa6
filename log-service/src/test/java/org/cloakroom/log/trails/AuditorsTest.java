package org.cloakroom.log.trails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.log.store.InMemoryStore;
import org.cloakroom.log.testing.Reply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AuditorsTest {
    private static final Owner USER = Owner.ofTag(G1.GENERATOR);
    private static final Owner VAULT = Owner.ofVault(RANDOM.bytes(16));
    private static final long NOW = TestRealm.NOW.getEpochSecond();

    private final AuditedLog log = new AuditedLog(new InMemoryStore(), 3);
    private final Warrant warrant = new Warrant(
            log.passOf("ada", Warrant.LIFETIME),
            "id",
            "alice",
            List.of(USER, VAULT),
            TestRealm.NOW.minusSeconds(3600),
            TestRealm.NOW,
            "a stolen laptop",
            G1.GENERATOR);
    private final String jwt = FakeKeycloak.sign(warrant.toClaims(), Warrant.JWT_TYPE, FakeKeycloak.KEY);

    @AfterEach
    void stop() {
        log.close();
    }

    @Test
    void everyRouteRefusesAPassThatIsNotThisRealmsForThisLogNow() throws ParseException {
        Map<String, Object> claims = log.passOf("ada", AuditorPass.LIFETIME).toClaims();
        Map<String, String> passes = forgeries(claims, AuditorPass.JWT_TYPE);
        passes.put("a warrant", jwt);

        passes.forEach((flaw, pass) -> assertThat(List.of(
                        log.get("/records", pass),
                        log.get("/position?time=0", pass),
                        log.get(AuditedLog.pathOf(USER) + "/records", pass),
                        log.get(AuditedLog.pathOf(USER) + "/position?time=0", pass),
                        log.post("/warrants", pass, Map.of("warrant", jwt)),
                        log.post("/openings", pass, Map.of("warrant", jwt, "approvedBy", "Bo"))))
                .as(flaw)
                .map(Reply::code)
                .containsOnly("bad-pass"));
        String target = "/v1/audit/realms/" + log.realm().bytes().toBase64Url() + "/records";
        assertThat(log.send("GET", target, null, Bytes.EMPTY).code()).isEqualTo("bad-pass");
        assertThat(log.records()).isEmpty();
    }

    @Test
    void aWarrantThatIsNotThisAuditorsFromThisRealmLeavesNoRecord() throws ParseException {
        String pass = log.auditorsPass();
        Map<String, String> warrants = forgeries(warrant.toClaims(), Warrant.JWT_TYPE);
        warrants.put("a pass", pass);
        warrants.put("a colleague's", changed(warrant.toClaims(), Warrant.JWT_TYPE, "auditor", "bo"));
        warrants.put("for the future", changed(warrant.toClaims(), Warrant.JWT_TYPE, "to", NOW + 1));

        warrants.forEach((flaw, forged) -> assertThat(List.of(
                        log.post("/warrants", pass, Map.of("warrant", forged)),
                        log.post("/openings", pass, Map.of("warrant", forged, "approvedBy", "Bo"))))
                .as(flaw)
                .map(Reply::code)
                .containsOnly("bad-warrant"));
        assertThat(log.records()).isEmpty();
    }

    @Test
    void aWarrantAndItsOpeningAreRecordedOnceForEachOwner() {
        Bytes id = Warrant.idOf(jwt);
        for (Duration pause : List.of(Duration.ZERO, Warrant.LIFETIME.minusSeconds(1))) {
            log.pass(pause);
            Reply asked = log.post("/warrants", log.auditorsPass(), Map.of("warrant", jwt))
                    .ok();
            Bytes signature = Reply.bytes(asked.json().get("acknowledgement"));
            assertThat(warrant.isAcknowledged(id, Schnorr.read(new Decoder(signature))))
                    .isTrue();
            assertThat(log.records(VAULT)).isNotEmpty();
            open("Bo, Cy").ok();
        }

        for (Owner owner : warrant.owners()) {
            assertThat(log.records(owner))
                    .map(record -> AuditedLog.contentOf(record).body())
                    .containsExactly(
                            new TrailRecord.Opening(id, warrant.from(), warrant.to(), "ada", Optional.empty()),
                            new TrailRecord.Opening(id, warrant.from(), warrant.to(), "ada", Optional.of("Bo, Cy")));
        }
        assertThat(log.records()).hasSize(4);
    }

    @Test
    void anOpeningNamesItsApproversAndCannotFloodATrail() {
        assertThat(open(" ").code()).isEqualTo("malformed");
        assertThat(open("é".repeat(257)).code()).isEqualTo("malformed");
        assertThat(log.records()).isEmpty();

        open("é".repeat(256)).ok();
        assertThat(log.records(USER)).hasSize(2);
        open("Bo").ok();
        assertThat(open("Cy").code()).isEqualTo("rate");
    }

    @Test
    void aPassUnderTheRealmsNewKeyWorksAtOnceAndTheOldKeyNoLonger() {
        String old = log.auditorsPass();
        log.get("/records", old).ok();
        log.keycloak.key = FakeKeycloak.OTHER_KEY;

        log.get("/records", log.auditorsPass()).ok();
        assertThat(log.get("/records", old).code()).isEqualTo("bad-pass");
    }

    @Test
    void pagesAndPositionsFindEveryRecord() {
        log.refresh();
        for (int i = 0; i < 520; i++) {
            log.storage.trails().append(log.realm(), Entry.plain(TrailsTest.recordOf(i % 2 == 0 ? USER : VAULT)));
            log.pass(Duration.ofSeconds(i % 4 == 3 ? 2 : 0));
        }
        String pass = log.auditorsPass();

        assertThat(log.get("/records?limit=9999", pass).json().get("records")).hasSize(500);
        assertThat(log.get("/records?from=30&limit=5", pass).json().get("records"))
                .containsExactlyElementsOf(log.records().subList(30, 35));
        Map.of(0L, 0, NOW, 0, NOW + 1, 4, NOW + 16, 32, NOW + 258, 516, NOW + 259, 520)
                .forEach((time, position) -> {
                    assertThat(positionIn("", time, pass)).isEqualTo(position);
                    assertThat(positionIn(AuditedLog.pathOf(VAULT), time, pass)).isEqualTo(position / 2);
                });
        assertThat(log.records(Owner.ofVault(RANDOM.bytes(16)))).isEmpty();
        assertThat(List.of("/owners/AAAA/records", "/owners/%20/records", "/records?from=-1"))
                .map(path -> log.get(path, pass).code())
                .containsOnly("malformed");
    }

    private int positionIn(String path, long time, String pass) {
        return log.get(path + "/position?time=" + time, pass)
                .ok()
                .json()
                .get("position")
                .asInt();
    }

    private Reply open(String approvedBy) {
        return log.post("/openings", log.auditorsPass(), Map.of("warrant", jwt, "approvedBy", approvedBy));
    }

    private static Map<String, String> forgeries(Map<String, Object> claims, String type) throws ParseException {
        return new HashMap<>(Map.of(
                "no JWT", "a.b.c",
                "unsigned", new PlainJWT(JWTClaimsSet.parse(claims)).serialize(),
                "another key", FakeKeycloak.sign(claims, type, FakeKeycloak.OTHER_KEY),
                "another type", FakeKeycloak.sign(claims, Metadata.JWT_TYPE, FakeKeycloak.KEY),
                "another issuer", changed(claims, type, "iss", "https://id.example/realms/other"),
                "another realm", changed(claims, type, "realm", RANDOM.bytes(16).toBase64Url()),
                "another log",
                        changed(claims, type, "aud", G1.GENERATOR.encode().toBase64Url()),
                "another version", changed(claims, type, "version", 2),
                "expired", changed(claims, type, "exp", NOW),
                "lasting too long", changed(claims, type, "exp", (long) claims.get("exp") + 301)));
    }

    private static String changed(Map<String, Object> claims, String type, String name, Object value) {
        Map<String, Object> other = new HashMap<>(claims);
        other.put(name, value);
        return FakeKeycloak.sign(other, type, FakeKeycloak.KEY);
    }
}
