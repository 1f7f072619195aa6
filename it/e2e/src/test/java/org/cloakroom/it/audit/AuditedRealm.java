package org.cloakroom.it.audit;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.authority.Vault;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.AdminLogin;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.log.LogProcess;

/** An audited realm that saves events, with a running log, a 2-of-3 committee of auditors and an auditor's account. */
public final class AuditedRealm {
    public static final String COMMITTEE = "Audit Board";

    private final LiveRealm realm;
    private final Path folder;
    private final LogProcess log;
    private final TestCommittee committee;
    private final Account auditor;

    private AuditedRealm(LiveRealm realm, String... logSettings) {
        this.realm = realm;
        folder = Checkout.current().root().resolve("it/e2e/target/audited").resolve(realm.name());
        Unchecked.run(() -> FileUtils.deleteDirectory(folder.toFile()));
        log = new LogProcess(realm, folder.resolve("log"))
                .auditing(realm.issuer())
                .set(logSettings)
                .launch();
        committee = TestCommittee.form(COMMITTEE, realm.issuer(), 2, 3, Randomness.secure());
        approveAuditors(realm, committee);
        realm.admin().put("/" + realm.name(), Map.of("eventsEnabled", true, "adminEventsEnabled", true));
        auditor = new EscrowRealm(realm, realm.admin()).newAdmin("cloakroom-audit");
        log.awaitReady();
        realm.configure(Map.of("auditLog", log.url(), "auditLogKey", logKey(), "auditors", COMMITTEE));
        awaitLogKnowsRealm();
    }

    /** Makes a realm with Cloakroom an audited one, with a log of its own, which the caller closes: its polls show in other tests' access logs. */
    public static AuditedRealm of(LiveRealm realm, String... logSettings) {
        return new AuditedRealm(realm, logSettings);
    }

    public static void approveAuditors(LiveRealm realm, TestCommittee committee) {
        String text = new Armor(Armor.Kind.COMMITTEE, committee.endorsed().encode()).text();
        realm.admin().call("/" + realm.name() + "/cloakroom/escrow/auditors", Map.of("version", 1, "committee", text));
    }

    public LiveRealm realm() {
        return realm;
    }

    public LogProcess log() {
        return log;
    }

    public String logKey() {
        return EscrowRealm.json(Http.get(log.url() + "/v1/log")).required("key").asText();
    }

    public TestCommittee committee() {
        return committee;
    }

    /** The command line of the committee's member 0, 1 or 2, whose folder holds their share. */
    public synchronized Cli authority(int member) {
        Path home = folder.resolve("authority-" + member);
        if (!Files.exists(home)) {
            Unchecked.run(() -> Vault.holding(
                            committee.members().get(member),
                            Files.createDirectories(home).resolve("own"),
                            Cli.PASSPHRASE)
                    .save());
        }
        return Cli.authority(home);
    }

    /** A user of the realm with the role {@code cloakroom-audit} alone. */
    public Account auditor() {
        return auditor;
    }

    public AdminClient asAuditor() {
        return new AdminClient(
                realm.serverUrl(), AdminLogin.user(realm.name(), auditor.username(), auditor.password()));
    }

    /** One of Keycloak's routes for auditors, as {@link AdminClient} takes it: {@code path("users?name=ada")}. */
    public String path(String route) {
        return "/" + realm.name() + "/cloakroom/audit/" + route;
    }

    /** What the route {@code pass} answers. */
    public JsonNode pass() {
        return asAuditor().call(path("pass"), Map.of("version", 1));
    }

    /** {@code --server} and {@code --realm}. */
    public List<String> options() {
        return List.of("--server=" + realm.serverUrl(), "--realm=" + realm.name());
    }

    private void awaitLogKnowsRealm() {
        JsonNode pass = pass();
        URI records = URI.create(
                log.url() + "/v1/audit/realms/" + pass.required("realm").asText() + "/records");
        HttpRequest.Builder request = HttpRequest.newBuilder(records)
                .header("Authorization", "Bearer " + pass.required("pass").asText());
        await().until(() -> Http.send(request).statusCode() == 200);
    }
}
