package org.cloakroom.core;

import static org.cloakroom.core.testing.Limits.zeros;
import static org.cloakroom.core.testing.TestRealm.BOARD;
import static org.cloakroom.core.testing.TestRealm.NOW;
import static org.cloakroom.core.testing.fuzz.Target.canonical;
import static org.cloakroom.core.testing.fuzz.Target.stable;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.card.AttributeKey;
import org.cloakroom.core.card.Bulletin;
import org.cloakroom.core.card.CardAuthority;
import org.cloakroom.core.card.RevocationCode;
import org.cloakroom.core.card.TerminalCertificate;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.cases.Archived;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.cases.Decision;
import org.cloakroom.core.cases.Evidence;
import org.cloakroom.core.cases.Opening;
import org.cloakroom.core.cases.VerifiedCase;
import org.cloakroom.core.committee.Authority;
import org.cloakroom.core.committee.CeremonyTargets;
import org.cloakroom.core.committee.Charter;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.credential.IssuanceResponse;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.garbling.PreparationTargets;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.holderofkey.AssertionProof;
import org.cloakroom.core.holderofkey.SamlTarget;
import org.cloakroom.core.log.Authorization;
import org.cloakroom.core.log.Claim;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.opening.TrailDecision;
import org.cloakroom.core.opening.TrailOpening;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.passkeys.PasskeyLogin;
import org.cloakroom.core.passkeys.Presignature;
import org.cloakroom.core.predicate.Predicate;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Ask;
import org.cloakroom.core.signon.DeviceRole;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Terms;
import org.cloakroom.core.signon.Verdict;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.InMemoryTokenStore;
import org.cloakroom.core.subscription.Passes;
import org.cloakroom.core.subscription.SeatServer;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.testing.TestProver;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.core.testing.TestWallet;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;

class CoreFuzzTest extends FuzzSuite {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final TestRealm realm = new TestRealm("fuzz");
    private final Randomness random = realm.randomness;
    private final TestLog log =
            new TestLog("log", realm, Optional.of(BOARD.committee().listing()), NOW);
    private final Metadata metadata = realm.metadata(TestCommittee.ISSUER, NOW);
    private final TestCredential credential = realm.issue(realm.newWallet(), NOW);
    private final List<RevocationList> lists = realm.lists(NOW, List.of(realm.issue(realm.newWallet(), NOW)));
    private final SignOnVerifier site = siteAt("https://shop.example").following(metadata);
    private final SignOnRequest request = site.newRequest(BOARD.demandedIn(
            new Terms(
                    true,
                    List.of(new Ask("membership", true), new Ask("groups", true), new Ask("balance", false)),
                    List.of(Predicate.age("birthdate", 18, LocalDate.of(2027, 1, 15))),
                    Terms.Purpose.SIGN_ON,
                    true,
                    DeviceRole.FIRST),
            NOW));
    private final TestProver prover = credential
            .knowing(lists)
            .prover(request, random)
            .moving(credential.certified().since(), credential.messages().get(2), Scalar.ONE)
            .carrying(log.record(credential, request, NOW));
    private final Evidence evidence = new Evidence(request, prover.respond());
    private final Archived archived = new Archived(realm.publicKey(), Optional.of(lists.get(1)));
    private final Case filed = Case.file(evidence, "Threats", NOW, Scalar.ONE, random);
    private final TrailRecord record = log.records.get(0);
    private final Warrant warrant = new Warrant(
            new AuditorPass(
                    metadata.issuer(), metadata.realm(), log.terms.logKey().encode(), "ada", NOW, NOW.plusSeconds(9)),
            "id",
            "eve",
            List.of(record.owner()),
            NOW,
            NOW,
            "Theft",
            G1.GENERATOR);
    private final TrailRequest trail = new TrailRequest(
            "jwt",
            warrant.acknowledge(Warrant.idOf("jwt"), log.secret, random),
            List.of(new TrailRequest.Entry(
                    record.owner(),
                    ForAuditors.read(new Decoder(record.body().forAuditors().orElseThrow())))));
    private final Authorization authorization =
            Authorization.sign(new Claim(zeros(16), zeros(16), 1, zeros(16)), Bytes.EMPTY, Scalar.ONE, random);
    private final CardAuthority cards = new CardAuthority(zeros(32));
    private final AttributeKey staff = cards.key("staff", NOW, NOW.plusSeconds(60));

    CoreFuzzTest() {
        super(Bytes.class);
    }

    @Override
    protected List<?> samples() throws IOException {
        Frontier tree = Frontier.EMPTY.plus(1, zeros(32)).plus(2, zeros(32)).plus(3, zeros(32));
        List<Authority> next = List.of(new Authority(), new Authority());
        Charter handover = BOARD.handover(List.of(0, 1), 2, next, random);
        next.get(0).deal(handover, random);
        List<Object> samples = new ArrayList<>(List.of(
                filed,
                archived,
                trail,
                record,
                prover,
                credential,
                BOARD,
                next,
                staff,
                authorization,
                tree,
                Head.sign(zeros(16), tree, 3, Scalar.ONE, G1.GENERATOR, random),
                Content.unsigned(Kind.ENROLLED, "192.0.2.1", 1, zeros(3), random),
                realm.newWallet()
                        .request(realm.publicKey(), TestWallet.BACKUP, random)
                        .request(),
                TestPasswords.listOf(TestPasswords.randomIds(3, random)),
                RevocationList.encodeAll(lists),
                realm.publicKey().writeWithSchema(new Encoder()).finish(),
                depositOf().message(),
                new TestSubscriber(credential, TestRealm.SERVICES.get(0), 0).reUp(zeros(32), 1, random),
                G1.GENERATOR.x(),
                G1.GENERATOR.encode(),
                SealedShare.of(
                        new SealedShare.Target(Bytes.EMPTY, G1.GENERATOR, G1.GENERATOR),
                        BOARD.seat(0),
                        G1.GENERATOR,
                        random),
                vector("passkeys", "/batch/bytes").slice(0, Presignature.LENGTH),
                vector("several-logs", "/joint/logs/0/presignature"),
                vector("passwords", "/accepted/1/request"),
                vector("totp", "/login"),
                vector("vault-audit", "/audited"),
                vector("cards", "/identity"),
                vector("cards", "/load"),
                Encoder.versioned().u8(1).fixed(zeros(8)).finish(),
                new Encoder().u32(1).fixed(zeros(16 + 144)).finish(),
                // A passkey's proof is read as so many bytes, and only checked later.
                zeros(PasskeyLogin.MAX_LENGTH)));
        for (String path : List.of("/realmKey", "/wrapped", "/logins/0/token", "/logins/0/confirmation")) {
            samples.add(vector("password-credentials", path));
        }
        samples.add(vector("passwords", "/share"));
        return samples;
    }

    @Override
    protected List<Target> written() throws IOException {
        List<Target> targets = new ArrayList<>(List.of(
                json("Metadata", claims -> Metadata.fromClaims(claims).toClaims(), metadata.toClaims())
                        .reaching("Listing", "AuditTerms", "Service", "IssuerPublicKey"),
                json("Warrant", claims -> Warrant.fromClaims(claims).toClaims(), warrant.toClaims())
                        .reaching("AuditorPass"),
                Target.text(
                        "Armor",
                        stable(text -> Armor.readAll(text).get(0).text()),
                        new Armor(Armor.Kind.CARD, zeros(70)).text().replaceAll("(?m)^", "> ")),
                Target.text(
                        "Evidence",
                        stable(text -> Evidence.parse(text).encode().toBase64Url()),
                        evidence.encode().toBase64Url()),
                Target.text(
                        "Authorization",
                        stable(text -> Authorization.parse(text).header()),
                        authorization.header()),
                Target.text(
                        "AssertionProof",
                        canonical(text -> AssertionProof.parse(text).text()),
                        "AQ" + "A".repeat(42)),
                Target.text(
                        "Origin", text -> new Origin(text).isLoopback(), "https://a.example:8443", "http://localhost"),
                Target.text("Issuer", Committee::requireIssuer, "https://id.example:8443/realms/a%20b"),
                Target.text(
                        "RevocationCode",
                        stable(text -> RevocationCode.parse(text).text()),
                        RevocationCode.random(random).text()),
                Target.of(
                        "IssuanceResponse",
                        canonical(message -> IssuanceResponse.decode(
                                        message, realm.publicKey().schema())
                                .encode()),
                        realm.sign(
                                realm.newWallet().request(realm.publicKey(), TestWallet.BACKUP, random),
                                TestRealm.VALUES,
                                NOW,
                                random)),
                Target.of(
                        "Bulletin",
                        message -> Bulletin.verify(message, cards.verificationKey()),
                        cards.bulletin(NOW, NOW, List.of(staff), List.of(Scalar.ONE))),
                Target.of(
                        "TerminalCertificate",
                        canonical(message -> TerminalCertificate.verify(message, cards.verificationKey())
                                .encode()),
                        cards.certify(cards.verificationKey(), List.of(staff)).encode()),
                Target.of(
                        "VerificationKey",
                        VerificationKey::new,
                        cards.verificationKey().encoded())));
        targets.addAll(verifiers());
        targets.addAll(decisions());
        targets.addAll(CeremonyTargets.all());
        targets.addAll(PreparationTargets.all());
        targets.add(SamlTarget.create());
        return targets;
    }

    /** The log's suite reaches these through its routes. */
    @Override
    protected List<String> exempt() {
        return List.of("OneOfMany", "CircuitProof", "InputKeys");
    }

    /** These answer bad input with a verdict, and throw nothing. */
    private List<Target> verifiers() {
        Service family = TestRealm.SERVICES.get(1);
        SeatServer seats = new SeatServer(metadata.realm(), family);
        SignOnVerifier service = siteAt(family.origin());
        Bytes login = new TestSubscriber(credential, family, 1)
                .login(Nonce.random(random), family.epochAt(NOW), 2, lists, random);
        Passes passes = new Passes(metadata.realm(), family);
        return List.of(
                Target.of("SignOnVerifier", this::acceptOnlyTheHonestResponse, evidence.response())
                        .refusingWith()
                        .reaching("Disclosure", "Showing", "Identity", "EscrowedTag", "Proof"),
                Target.of(
                                "AuditDesk",
                                message -> log.desk.receive(message, NOW),
                                depositOf().message(),
                                depositOf().reading(1))
                        .refusingWith()
                        .reaching("Deposit", "ForAuditors"),
                Target.of("Login", message -> seats.login(message, service, new InMemoryTokenStore(), NOW), login)
                        .refusingWith(),
                Target.of(
                        "Passes",
                        message -> passes.verify(message, G1.GENERATOR),
                        passes.sign(
                                new Admission.Pass(zeros(32), zeros(32), NOW, NOW, NOW),
                                Scalar.ONE,
                                G1.GENERATOR,
                                random)));
    }

    /** The damaged part is signed afresh, as a cheating site or member would. */
    private List<Target> decisions() {
        VerifiedCase verified = filed.verify(BOARD.committee(), archived, random);
        Signed onCase = Decision.approve(verified, BOARD.seat(0), G1.GENERATOR, random);
        Signed onTrail = TrailDecision.approve(
                trail.verify(BOARD.committee(), metadata, jwt -> warrant.toClaims(), NOW), BOARD.seat(0), random);
        return List.of(
                Target.of(
                        "Case",
                        message -> Case.file(Evidence.decode(message), "Threats", NOW, Scalar.ONE, random)
                                .verify(BOARD.committee(), archived, random),
                        evidence.encode()),
                Target.of(
                        "Signed",
                        canonical(
                                message -> Signed.decode(onCase.kind(), message).encode()),
                        onCase.encode()),
                Target.of(
                                "Decision",
                                body -> new Opening(verified, Scalar.ONE).add(signed(onCase, body)),
                                onCase.body())
                        .refusingWith(MalformedException.class, CheatingException.class),
                Target.of(
                                "TrailOpening",
                                body -> new TrailOpening(
                                                trail,
                                                G1.GENERATOR,
                                                BOARD.committee().id())
                                        .add(signed(onTrail, body)),
                                onTrail.body())
                        .refusingWith(MalformedException.class, CheatingException.class));
    }

    private void acceptOnlyTheHonestResponse(Bytes response) {
        if (site.verify(request, response, NOW) instanceof Verdict.Accepted != response.equals(evidence.response())) {
            throw new AssertionError("The verdict is wrong.");
        }
    }

    private Signed signed(Signed honest, Bytes body) {
        return Signed.sign(
                honest.kind(), honest.subject(), 0, body, BOARD.seat(0).signing(), random);
    }

    private SignOnVerifier siteAt(String origin) {
        return new SignOnVerifier(new Origin(origin), metadata.keys(), random).withLists(lists);
    }

    private TestDeposit depositOf() {
        return new TestDeposit(credential, log.terms, request, NOW, random);
    }

    private static Target json(String name, UnaryOperator<Map<String, ?>> decodeAndEncode, Map<String, ?> seed)
            throws IOException {
        Target.Reader<Map<String, ?>> reader = stable(decodeAndEncode::apply);
        return Target.of(
                        name,
                        text -> reader.read(Objects.requireNonNullElse(
                                JSON.readValue(text.toArray(), new TypeReference<Map<String, ?>>() {}), Map.of())),
                        Bytes.of(JSON.writeValueAsBytes(seed)))
                .refusingWith(MalformedException.class, JacksonException.class, CharConversionException.class);
    }

    private static Bytes vector(String file, String pointer) throws IOException {
        Path path = Path.of(System.getProperty("cloakroom.root"), "vectors", file + ".json");
        return Bytes.fromBase64Url(JSON.readTree(path.toFile()).at(pointer).asText());
    }
}
