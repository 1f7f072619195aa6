package org.cloakroom.cli;

import static org.cloakroom.cli.AnswerChecks.keptAt;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.cli.card.KeycloakIssuer;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.core.card.CardAuthority;
import org.cloakroom.core.card.Grant;
import org.cloakroom.core.card.Load;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.cases.Evidence;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.testing.Limits;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestTerms;
import org.cloakroom.core.testing.fuzz.Target;

/** What Cloakroom's routes in Keycloak, and the log, answer to an admin's commands and to a card desk. */
final class AdminTargets {
    static final String TOKEN = "/realms/master/protocol/openid-connect/token";
    static final String STATUS = "/admin/realms/test/cloakroom";
    static final String LOADS = STATUS + "/cards/loads";
    static final String ESCROW = STATUS + "/escrow";
    static final String OPENINGS = ESCROW + "/openings";

    private static final String KEY = G1.GENERATOR.encode().toBase64Url();
    private static final String BULLETIN = "/realms/test/cloakroom-cards";
    private static final Case FILED = filed();

    private final CannedServer server;
    private final KeycloakIssuer desk;
    private final Path caseFile = mailed(FILED.text());
    /** Only Keycloak reads what is inside a decision. */
    private final Path decisionFile = mailed(new Armor(Armor.Kind.DECISION, Limits.zeros(1)).text());

    AdminTargets(CannedServer server) throws IOException {
        this.server = server;
        desk = new KeycloakIssuer(new AdminClient(server.url(), "admin", "test"), server.url(), "/test", "ada", false);
        can(TOKEN, "{'access_token':'token','expires_in':600}");
        can(STATUS, """
                {'enabled':true,'issuer':'URL/realms/test','wallet':'URL/wallet/','key':'k','nextKeySignsAt':'2030-01-01',
                'oldKeyExpiresAt':'2030-01-02','attributes':[{'name':'staff','type':'boolean','selfAsserted':true}],
                'findings':[{'severity':'warning','problem':'A problem.','cure':'A cure.'}],
                'audit':{'log':'URL','logKey':'KEY','retention':1,'auditors':{'name':'Board','threshold':2,'members':['A','B']}}}""");
        can("/v1/log", "{'key':'KEY','audits':['URL/realms/test'],'retentionDays':90}");
        can("/admin/realms/test/users", "[{'id':'1','username':'ada'}]");
        can(
                STATUS + "/users/1",
                "{'absent':[{'attribute':'staff','code':'missing','problem':'none','cure':'Set it.'}]}");
        can(ESCROW, """
                {'openings':1,'committees':[{'name':'Board','edition':1,'threshold':2,'members':['A','B'],'key':'KEY',
                'id':'KEY','auditors':false,'withdrawn':false}]}""");
        can(OPENINGS, """
                {'version':1,'approvedBy':['A','B'],'declinedBy':['C'],'user':{'id':'1','username':'ada','exists':true}}""");
        can(STATUS + "/cards", """
                {'enabled':true,'withSignOn':true,'provider':'p','period':'month','zone':'UTC','bulletinLifetime':86400,
                'fingerprint':'f','lostCardPage':'page','attributes':['staff role=staff'],'terminals':['gate key=k'],
                'problems':[{'problem':'A problem.','cure':'A cure.'}]}""");
        can(STATUS + "/cards/blanks", "{'parameters':'KEY'}");
        can(STATUS + "/cards/grants", "{'version':1,'grant':'KEY'}");
        Load load = new Load(List.of(new Load.Entry(Limits.zeros(8), G1.GENERATOR)), Limits.zeros(32));
        can(
                LOADS,
                "{'version':1,'user':'ada','zone':'Europe/Berlin','load':'%s'}"
                        .formatted(load.encode().toBase64Url()));
        CardAuthority authority = new CardAuthority(Limits.zeros(32));
        server.put(
                BULLETIN,
                new ObjectMapper()
                        .writeValueAsString(Map.of(
                                "authority",
                                authority.verificationKey().encoded().toBase64Url(),
                                "bulletin",
                                authority
                                        .bulletin(Instant.EPOCH, Instant.EPOCH, List.of(), List.of())
                                        .toBase64Url())));
    }

    List<Target> all() {
        Target.Reader<Bytes> status = server.answering(STATUS, () -> run("realm doctor"));
        List<Target> targets = new ArrayList<>(List.of(
                Target.of(
                                "Answer.status",
                                input -> status.read(keptAt(server.url(), input, "/issuer", "/wallet", "/audit/log")),
                                server.answerAt(STATUS))
                        .refusingWith(),
                command("token", TOKEN, "card blank"),
                command("auditLog", "/v1/log", "realm doctor"),
                command("absences", STATUS + "/users/1", "realm doctor"),
                command("committees", ESCROW, "realm committee list", "realm committee withdraw Board"),
                command("cards", STATUS + "/cards", "realm cards"),
                command("blank", STATUS + "/cards/blanks", "card blank")));
        targets.add(Target.of("Answer.caseOpen", server.answering(OPENINGS, this::openCase), server.answerAt(OPENINGS))
                .refusingWith());
        targets.add(ofDesk("grant", STATUS + "/cards/grants", () -> desk.grant(Grant.TOP_UP, Bytes.EMPTY)));
        targets.add(ofDesk("load", LOADS, () -> desk.certify(Bytes.EMPTY, Bytes.EMPTY)));
        targets.add(ofDesk("bulletin", BULLETIN, desk::bulletin));
        return targets;
    }

    /** Returns all that it prints. */
    String run(String command, Path... files) {
        Stream<String> words =
                Stream.of((command + " --realm=test --client=admin --server=" + server.url()).split(" ", -1));
        StringWriter printed = new StringWriter();
        Cloakroom.commandLine()
                .setOut(new PrintWriter(printed, true))
                .setErr(new PrintWriter(printed, true))
                .execute(Stream.concat(words, Stream.of(files).map(Path::toString))
                        .toArray(String[]::new));
        AnswerChecks.requireSentences(printed.toString());
        return printed.toString();
    }

    String openCase() {
        String printed = run("case open", caseFile, decisionFile);
        if (printed.contains("The user is  (id ") || printed.contains(" (id ).")) {
            throw new AssertionError("It reports an opening, and names no user.");
        }
        return printed;
    }

    KeycloakIssuer desk() {
        return desk;
    }

    private Target command(String name, String path, String... commands) {
        CannedServer.Client client = () -> Stream.of(commands).forEach(this::run);
        return Target.of("Answer." + name, server.answering(path, client), server.answerAt(path))
                .refusingWith();
    }

    private Target ofDesk(String name, String path, CannedServer.Client client) {
        return Target.of("Answer." + name, server.answering(path, client), server.answerAt(path))
                .refusingWith(CommandFailure.class, MalformedException.class);
    }

    private static Case filed() {
        TestRealm realm = new TestRealm("fuzz");
        SignOnRequest request = new SignOnVerifier(
                        new Origin("https://forum.example"), List.of(realm.publicKey()), realm.randomness)
                .newRequest(TestRealm.BOARD.demandedIn(TestTerms.proving(), TestRealm.NOW));
        return Case.file(new Evidence(request, Bytes.EMPTY), "Spam", TestRealm.NOW, Scalar.ONE, realm.randomness);
    }

    private static Path mailed(String text) throws IOException {
        Path file = Files.createTempFile("fuzz", "");
        file.toFile().deleteOnExit();
        return Files.writeString(file, text);
    }

    private void can(String path, String json) {
        server.put(path, json.replace('\'', '"').replace("URL", server.url()).replace("KEY", KEY));
    }
}
