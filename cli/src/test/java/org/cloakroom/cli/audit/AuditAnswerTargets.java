package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.AnswerChecks;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Excerpt;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.cli.keycloak.Connection;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.testing.TestAuditedLogin;
import org.cloakroom.core.testing.fuzz.Target;
import picocli.CommandLine;

/** What Keycloak and the log answer to an auditor. Each target runs a command, with the input as one route's answer. */
public final class AuditAnswerTargets implements AutoCloseable {
    private final AuditorAtWork auditor = new AuditorAtWork() {};
    private final G1 passwordKey = FakeRealm.point();
    private final Realm realm;

    public AuditAnswerTargets() throws IOException {
        auditor.folder = Files.createTempDirectory("fuzz");
        auditor.startRealm();
        Instant noon = auditor.noon;
        auditor.realm.signOn(auditor.ada, noon, "https://shop.example");
        auditor.realm.usePassword(auditor.ada, noon.plusSeconds(1), passwordKey);
        auditor.realm.event(
                auditor.ada,
                noon,
                "LOGIN",
                Map.of("client", "shop", "address", "192.0.2.1", "details", Map.of("a", "b")));
        auditor.log.labels.add(TestAuditedLogin.label(passwordKey, "https://bank.example", "Savings", "ada")
                .toBase64Url());
        realm = new Realm(CommandLine.populateCommand(
                new Connection(), "--server=" + auditor.realm.url(), "--realm=test", "--client=siem"));
    }

    public List<Target> all() throws Exception {
        String records = "/v1/audit/realms/" + auditor.realm.id().bytes().toBase64Url();
        String vault = "/owners/" + auditor.ada.vault().bytes().toBase64Url();
        CannedServer.Client list = () -> run("list", "--from", auditor.noon);
        CannedServer.Client timeline = () -> run("timeline", "ada");
        CannedServer.Client export = () -> {
            for (String file : List.of("feed.jsonl", "report.html")) {
                run("export", "--out", auditor.folder.resolve("work-" + file));
            }
        };
        Log log = new Log(realm);
        Person ada = realm.subject("ada", false).person();
        TimeRange day = new TimeRange(auditor.noon, auditor.noon.plus(Duration.ofDays(1)));
        String warrant = FakeRealm.sign(
                FakeRealm.KEY, "warrant", auditor.realm.warrantFor(auditor.ada).toClaims());
        return List.of(
                target("pass", "/pass", list, input -> AnswerChecks.keptAt(auditor.realm.url(), input, "/log")),
                target("user", "/users", timeline),
                target("names", "/names", list),
                target("events", "/events", () -> {
                    timeline.run();
                    export.run();
                }),
                target("retention", "/v1/log", () -> run("verify")),
                target("records", records + "/records", list),
                target("trail", vault + "/records", timeline),
                target("vaultUser", vault, list),
                partOfACommand(target(
                        "position",
                        "/position",
                        () -> Excerpt.unchecked(log.realmsTree(), day).close())),
                partOfACommand(target(
                        "warrant",
                        "/audit/warrants",
                        () -> Warrant.fromClaims(
                                Published.unverifiedClaimsOf(realm.warrant(ada, day, "Theft", passwordKey))))),
                partOfACommand(target("auditors", "/escrow", realm::auditorsEdition)),
                partOfACommand(target(
                        "labels",
                        "/labels",
                        () -> log.labelsOf(auditor.ada.vault()).forEach(label -> label.open(passwordKey)))),
                partOfACommand(target("acknowledgement", records + "/warrants", () -> log.acknowledge(warrant))));
    }

    @Override
    public void close() {
        auditor.stopRealm();
        FileUtils.deleteQuietly(auditor.folder.toFile());
    }

    private Target target(String name, String pathEnd, CannedServer.Client client) throws Exception {
        return target(name, pathEnd, client, UnaryOperator.identity());
    }

    /** The seed is the last answer on that path when nothing is damaged. */
    private Target target(String name, String pathEnd, CannedServer.Client client, UnaryOperator<Bytes> made)
            throws Exception {
        List<Bytes> heard = new CopyOnWriteArrayList<>();
        Target.Reader<UnaryOperator<Bytes>> serve = change -> {
            int before = auditor.log.records.size();
            auditor.realm.onTheWire = (path, answer) -> path.endsWith(pathEnd) ? change.apply(answer) : answer;
            try {
                client.run();
            } finally {
                auditor.log.forgetFrom(before);
            }
        };
        serve.read(answer -> {
            heard.add(answer);
            return answer;
        });
        assertThat(heard).as("answers at %s", pathEnd).isNotEmpty();
        return Target.of(
                        "Answer." + name, input -> serve.read(honest -> made.apply(input)), heard.get(heard.size() - 1))
                .refusingWith();
    }

    private static Target partOfACommand(Target target) {
        return target.refusingWith(CommandFailure.class, MalformedException.class);
    }

    /** In an empty folder, so that no head from an earlier input is remembered. */
    private void run(String command, Object... arguments) throws IOException {
        FileUtils.cleanDirectory(auditor.folder.toFile());
        auditor.audit(command, arguments);
        AnswerChecks.requireSentences(auditor.out + auditor.err);
    }
}
