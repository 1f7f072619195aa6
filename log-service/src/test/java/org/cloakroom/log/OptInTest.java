package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.passwords.AuditedLogin;
import org.cloakroom.core.passwords.PasswordLabel;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.testing.TestAuditedLogin;
import org.cloakroom.core.testing.TestPasswordLogin;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.log.backup.Backup;
import org.cloakroom.log.backup.Restore;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.trails.FakeKeycloak;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptInTest {
    private final TestLog log = new TestLog();
    private final FakeKeycloak keycloak = new FakeKeycloak("test", log.clock);
    private final FakeKeycloak stranger = new FakeKeycloak("other", log.clock);
    private final SimulatedDevice laptop = log.deviceOf("ann");
    private final Owner owner = Owner.ofVault(laptop.account);
    private final Scalar w = Scalar.random(RANDOM);
    private final Scalar y = Scalar.random(RANDOM);
    private Listing auditors = new Listing(G1.GENERATOR.times(y), "Board", 2, List.of("Court", "Union"));

    @BeforeEach
    void enrol() {
        publish(keycloak, auditors);
        publish(stranger, auditors);
        log.audited.addAll(List.of(keycloak, stranger));
        laptop.wire = log.otherNode();
        laptop.enrol(1);
        laptop.addPasswords(2);
    }

    @Test
    void aLoginLeavesARecordThatTheAuditorsKeyOpensToItsName() {
        G1 value = laptop.usePassword(1);
        assertThat(ask(keycloak, "").code()).isEqualTo("not-found");
        optInWithLabels();

        TestPasswordLogin login = laptop.passwordLogin(1);
        assertThat(login.finish(send(login, honest -> {}).share(), laptop.passwordKey))
                .isEqualTo(value);

        assertThat(openedNames()).containsExactly("site 1");
        assertThat(ask(keycloak, "").ok().json().required("subject").asText()).isEqualTo("ann");
        assertThat(List.of(ask(stranger, ""), ask(stranger, "/labels")))
                .map(Reply::code)
                .containsOnly("not-found");
        assertThat(laptop.kinds()).endsWith(Kind.OPTED_IN, Kind.PASSWORD_LOGIN);
        assertThat(Reply.bytes(laptop.view().required("consent"))).isEqualTo(consent());
    }

    @Test
    void noThiefGetsAShareBehindTheAuditorsBacks() {
        optInWithLabels();

        assertThat(plainLogin().code()).isEqualTo("terms");
        assertThat(laptop.export().code()).isEqualTo("audited");
        TestAuditedLogin.cheats(TestPasswords.pointOf(laptop.ids.get(1)))
                .forEach((how, cheat) -> assertThat(logIn(cheat).code()).as(how).isEqualTo("invalid-proof"));
        for (long seconds : List.of(-301L, 301L)) {
            assertThat(logIn(thief -> thief.at = thief.at.plusSeconds(seconds)).code())
                    .isEqualTo("clock");
        }
        assertThat(logIn(thief -> thief.consent = RANDOM.bytes(32)).code()).isEqualTo("terms");
        assertThat(laptop.copy().postFresh("/v1/auditors/removal", Map.of()).code())
                .isEqualTo("login-needed");
        assertThat(optIn(Scalar.ONE).code()).isEqualTo("exists");
        assertThat(openedNames()).isEmpty();
        assertThat(laptop.kinds()).doesNotContain(Kind.PASSWORD_LOGIN, Kind.EXPORT);
    }

    @Test
    void aLoginThatWasVerifiedBeforeTheOptInGetsNoShareAfterIt() {
        SimulatedDevice rival = laptop.copy();
        rival.user = laptop.user;
        laptop.wire = log.firstNode();
        log.beforeNextCommit(() -> rival.postFresh("/v1/auditors", optInBody(w)).ok());
        assertThat(plainLogin().code()).isEqualTo("terms");
    }

    @Test
    void everyIdOfTheListNeedsALabelAndTheFirstOneStays() {
        Bytes first = laptop.ids.get(0);
        Bytes lie = TestAuditedLogin.label(keyOf(0), "", "something harmless", "");
        assertThat(label(Map.of(first, lie)).code()).isEqualTo("terms");
        optIn(w).ok();
        label(Map.of(first, labelOf(0))).ok();
        assertThat(logIn(honest -> {}).code()).isEqualTo("unlabelled");

        assertThat(label(Map.of(first, labelOf(0), laptop.ids.get(1), labelOf(1)))
                        .json()
                        .required("differing"))
                .isEmpty();
        laptop.wire = log.otherNode();
        for (Map<Bytes, Bytes> relabelling : List.of(
                Map.of(first, lie), Map.of(first, RANDOM.bytes(PasswordLabel.LENGTH)), Map.of(RANDOM.bytes(16), lie))) {
            assertThat(label(relabelling).json().required("differing")).hasSize(1);
        }
        Bytes garbage = RANDOM.bytes(PasswordLabel.LENGTH);
        assertThat(label(Map.of(first, garbage, RANDOM.bytes(16), garbage)).code())
                .isEqualTo("malformed");
        logIn(honest -> {}).ok();
        assertThat(labels()).hasSize(2);
        assertThat(openedNames()).containsExactly("site 0");
    }

    @Test
    void aDeviceThatFloodsTheLabelsLeavesRoomForTheOthers() {
        optIn(w).ok();
        for (int upload = 0; upload < 64; upload++) {
            label(randomLabels(256)).ok();
        }
        assertThat(label(randomLabels(1)).code()).isEqualTo("quota");
        SimulatedDevice phone = TestLog.joined(laptop);
        phone.post("/v1/passwords/labels", upload(randomLabels(1))).ok();
    }

    @Test
    void newMembersNeedANewConsentAndKeycloakNeedNotBeUp() {
        optInWithLabels();
        publish(keycloak, new Listing(auditors.key(), "Board", 2, List.of("Court", "Union", "Boss")));
        assertThat(optIn(w).code()).isEqualTo("terms");
        assertThat(logIn(honest -> {}).code()).isEqualTo("terms");

        auditors = keycloak.realm.audit.orElseThrow().auditors().orElseThrow();
        assertThat(logIn(honest -> {}).code()).isEqualTo("terms");
        optIn(w).ok();
        keycloak.down = true;
        log.pass(Duration.ofDays(60));
        logIn(honest -> {}).ok();
    }

    @Test
    void optingOutEndsTheRecordsAndKeepsThoseOfThePastOpenable() {
        optInWithLabels();
        logIn(honest -> {}).ok();
        laptop.revokeAllBut().ok();
        send(laptop.passwordLogin(1), honest -> {}).ok();
        laptop.postFresh("/v1/auditors/removal", Map.of()).ok();

        assertThat(logIn(honest -> {}).code()).isEqualTo("terms");
        plainLogin().ok();
        laptop.export().ok();
        assertThat(openedNames()).containsExactly("site 0", "site 1");
        assertThat(laptop.kinds()).containsOnlyOnce(Kind.OPTED_OUT);
    }

    @Test
    void theVaultIsToldOnceOfItsOwnRealmsWarrantsAndOpenings() {
        optIn(w).ok();
        for (FakeKeycloak realm : List.of(keycloak, stranger)) {
            Warrant warrant = new Warrant(
                    passOf(realm, Warrant.LIFETIME),
                    "ann",
                    "ann",
                    List.of(owner),
                    log.now.get().minusSeconds(60),
                    log.now.get(),
                    "a stolen laptop",
                    G1.GENERATOR);
            String jwt = FakeKeycloak.sign(warrant.toClaims(), Warrant.JWT_TYPE, FakeKeycloak.KEY);
            for (int time = 0; time < 2; time++) {
                asAuditor(realm, "POST", "/warrants", Map.of("warrant", jwt)).ok();
                asAuditor(realm, "POST", "/openings", Map.of("warrant", jwt, "approvedBy", "Court"))
                        .ok();
            }
        }
        assertThat(laptop.kinds()).endsWith(Kind.OPTED_IN, Kind.AUDITOR_ASKED, Kind.AUDITOR_OPENED);
    }

    @Test
    void labelsAreInABackupAndGoWithTheAccount(@TempDir Path folder) throws IOException {
        optInWithLabels();
        logIn(honest -> {}).ok();
        Path file = folder.resolve("log.backup");
        new Backup(log.storage, RANDOM).write(file, "a long enough passphrase");

        laptop.postFresh("/v1/deletion", Map.of()).ok();
        log.pass(TestLog.OBJECTION_PERIOD);
        assertThat(log.keys("/labels/")).isNotEmpty();
        log.sweep();
        assertThat(log.keys("/labels/")).isEmpty();
        assertThat(ask(keycloak, "/labels").code()).isEqualTo("not-found");

        TestLog restored = new TestLog();
        restored.now.set(log.now.get());
        restored.audited.add(keycloak);
        new Restore(restored.memory, restored.rules, restored.clock, RANDOM)
                .from(file, () -> "a long enough passphrase");
        laptop.wire = restored.otherNode();
        assertThat(openedNames()).containsExactly("site 0");
        assertThat(Reply.bytes(laptop.view().required("consent"))).isEqualTo(consent());
    }

    private void publish(FakeKeycloak realm, Listing listing) {
        realm.realm.audit = Optional.of(new AuditTerms(TestLog.ORIGIN, laptop.logKey, Optional.of(listing)));
    }

    private static RealmId idOf(FakeKeycloak realm) {
        return realm.realm.publicKey().schema().realm();
    }

    private Bytes consent() {
        return AuditedLogin.consentTo(idOf(keycloak), auditors);
    }

    private Map<String, Object> optInBody(Scalar secret) {
        return Map.of(
                "consent", consent(), "labelKey", G1.GENERATOR.times(secret).encode());
    }

    private Reply optIn(Scalar secret) {
        return laptop.postFresh("/v1/auditors", optInBody(secret));
    }

    private void optInWithLabels() {
        optIn(w).ok();
        label(Map.of(laptop.ids.get(0), labelOf(0), laptop.ids.get(1), labelOf(1)))
                .ok();
    }

    private G1 keyOf(int index) {
        return TestPasswords.pointOf(laptop.ids.get(index)).times(w);
    }

    private Bytes labelOf(int index) {
        return TestAuditedLogin.label(keyOf(index), "", "site " + index, "ann");
    }

    private static Map<Bytes, Bytes> randomLabels(int count) {
        return IntStream.range(0, count)
                .boxed()
                .collect(Collectors.toMap(i -> RANDOM.bytes(16), i -> RANDOM.bytes(PasswordLabel.LENGTH)));
    }

    private static Bytes upload(Map<Bytes, Bytes> labels) {
        Encoder out = Encoder.versioned().u32(labels.size());
        labels.forEach((id, label) -> out.fixed(id).fixed(label));
        return out.finish();
    }

    private Reply label(Map<Bytes, Bytes> labels) {
        return laptop.post("/v1/passwords/labels", upload(labels));
    }

    private Reply plainLogin() {
        return laptop.send(laptop.passwordCall(laptop.passwordLogin(0).request()));
    }

    private Reply logIn(Consumer<TestAuditedLogin> cheat) {
        return send(laptop.passwordLogin(0), cheat);
    }

    private Reply send(TestPasswordLogin login, Consumer<TestAuditedLogin> cheat) {
        TestAuditedLogin audited = new TestAuditedLogin(
                login, laptop.passwordContext(), w, idOf(keycloak), auditors, laptop.account, log.now.get(), RANDOM);
        audited.logKey = laptop.logKey.encode();
        cheat.accept(audited);
        return laptop.send(laptop.passwordCall(
                new Encoder().fixed(login.request()).fixed(audited.encode()).finish()));
    }

    private AuditorPass passOf(FakeKeycloak realm, Duration lifetime) {
        return new AuditorPass(
                realm.issuer(),
                idOf(realm),
                laptop.logKey.encode(),
                "ada",
                log.now.get(),
                log.now.get().plus(lifetime));
    }

    private Reply asAuditor(FakeKeycloak realm, String method, String path, Object body) {
        String pass = FakeKeycloak.sign(
                passOf(realm, AuditorPass.LIFETIME).toClaims(), AuditorPass.JWT_TYPE, FakeKeycloak.KEY);
        String target = "/v1/audit/realms/" + idOf(realm).bytes().toBase64Url() + path;
        return laptop.send(Call.open(method, target, body).authorized("Bearer " + pass));
    }

    private Reply ask(FakeKeycloak realm, String path) {
        return asAuditor(realm, "GET", "/owners/" + owner.bytes().toBase64Url() + path, Bytes.EMPTY);
    }

    private List<PasswordLabel> labels() {
        return ask(keycloak, "/labels")
                .ok()
                .json()
                .required("labels")
                .valueStream()
                .map(label -> new PasswordLabel(Reply.bytes(label)))
                .toList();
    }

    private List<String> openedNames() {
        return ask(keycloak, "/records")
                .ok()
                .json()
                .required("records")
                .valueStream()
                .map(this::nameIn)
                .toList();
    }

    private String nameIn(JsonNode stored) {
        TrailRecord record = TrailRecord.decode(Reply.bytes(stored.required("content")));
        assertThat(record.device().slice(16, 32)).isEqualTo(laptop.id());
        ForAuditors sealed =
                ForAuditors.read(new Decoder(record.body().forAuditors().orElseThrow()));
        G1 key = sealed.second().minus(sealed.first().times(y));
        return labels().stream()
                .flatMap(label -> label.open(key).stream())
                .map(PasswordLabel.Name::name)
                .collect(Collectors.joining(" and "));
    }
}
