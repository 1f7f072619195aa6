package org.cloakroom.cli;

import static org.cloakroom.cli.AnswerChecks.keptAt;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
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
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.testing.Limits;
import org.cloakroom.core.testing.fuzz.Target;

/** What Cloakroom's routes in Keycloak, and the log, answer to an admin's commands and to a card desk. */
final class AdminTargets {
    static final String TOKEN = "/realms/master/protocol/openid-connect/token";
    static final String STATUS = "/admin/realms/test/cloakroom";
    static final String LOADS = STATUS + "/cards/loads";
    static final String ESCROW = STATUS + "/escrow";

    private static final String KEY = G1.GENERATOR.encode().toBase64Url();
    private static final String BULLETIN = "/realms/test/cloakroom-cards";

    private final CannedServer server;
    private final KeycloakIssuer desk;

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
        targets.add(ofDesk("grant", STATUS + "/cards/grants", () -> desk.grant(Grant.TOP_UP, Bytes.EMPTY)));
        targets.add(ofDesk("load", LOADS, () -> desk.certify(Bytes.EMPTY, Bytes.EMPTY)));
        targets.add(ofDesk("bulletin", BULLETIN, desk::bulletin));
        return targets;
    }

    /** Returns all that it prints. */
    String run(String command) {
        StringWriter printed = new StringWriter();
        Cloakroom.commandLine()
                .setOut(new PrintWriter(printed, true))
                .setErr(new PrintWriter(printed, true))
                .execute((command + " --realm=test --client=admin --server=" + server.url()).split(" ", -1));
        AnswerChecks.requireSentences(printed.toString());
        return printed.toString();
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

    private void can(String path, String json) {
        server.put(path, json.replace('\'', '"').replace("URL", server.url()).replace("KEY", KEY));
    }
}
