package org.cloakroom.it.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** The auditor's packaged commands, against Keycloak and the log. */
class AuditCliIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final String NAME = "=1+1;@sum(a1)<img src=x onerror=alert(1)>&\"";
    private static final String REASON = "Laptop stolen </span><script>document.title='hacked'</script>";

    private static AuditedRealm audited;

    @RegisterExtension
    final Stage stage = new Stage();

    @TempDir
    Path folder;

    private final LiveRealm realm = audited.realm();
    private final AdminClient admin = TestKeycloak.running().admin();
    private final AuditTerms terms = HttpWallet.metadata(realm).audit().orElseThrow();

    @BeforeAll
    static void start() {
        audited = AuditedRealm.of(LiveRealm.create(Map.of()));
    }

    @AfterAll
    static void stopTheLog() {
        audited.log().close();
    }

    @Test
    void anAuditorListsOpensAndReports() throws IOException {
        HttpDevice laptop = HttpDevice.enrol(realm, accountNamed(NAME));
        laptop.rename("Work laptop");
        HttpDevice phone = laptop.addAnother();
        phone.rename("<b>Phone</b>");
        signOn(laptop, "https://wiki.example");
        signOn(phone, "https://payroll.example");
        signOn(HttpDevice.enrol(realm), "https://bystander.example");
        laptop.remove(phone);

        assertThat(auditor("list", "--from=1h").succeeded().output())
                .contains(NAME, "Work laptop", "(sealed)", "Time zone: Europe/Berlin", "match its signed head")
                .doesNotContain(".example");

        Path request = cli().mailed(auditor("request", NAME, "--from=1h", "--reason=" + REASON)
                .succeeded());
        Cli.Run approved = audited.authority(0)
                .run("authority", "approve", request, "--yes")
                .succeeded();
        assertThat(approved.output()).contains(NAME, audited.auditor().username(), "Records      2", REASON);
        Path first = audited.authority(0).mailed(approved);
        Path second = audited.authority(2).send("authority", "approve", request, "--yes");
        assertThat(auditor("open", first, second).succeeded().output())
                .containsPattern("https://wiki.example +Work laptop")
                .containsPattern("https://payroll.example +<b>Phone</b>")
                .doesNotContain("bystander");

        signOn(laptop, "https://later.example");
        List<JsonNode> timeline =
                objectsIn(auditor("timeline", NAME, "--json").succeeded().output());
        assertThat(timeline.stream().map(event -> event.path("event").asText()))
                .containsSubsequence(
                        "login", "device-added", "issued", "sign-on", "sign-on", "opening-asked", "opened", "sign-on")
                .contains("device-removed", "revoked")
                .containsOnlyOnce("opening-asked", "opened");

        auditor("export", NAME, "--out=user.csv").succeeded();
        assertThat(folder.resolve("user.csv"))
                .content()
                .contains("\"'=1+1;'@sum(a1)", "payroll.example")
                .doesNotContain("\"=", "later.example");

        auditor("export", NAME, "--out=report.html").succeeded();
        Browser browser = stage.browser();
        browser.open(folder.resolve("report.html").toUri().toString());
        assertThat(browser.text()).contains(NAME, REASON, "<b>Phone</b>", "https://payroll.example", "still sealed: 1");
        assertThat(browser.findAll(By.cssSelector("script, img, link, [src], [href]")))
                .isEmpty();
        Axe.audit(browser, "audit-report", Display.ALL);
    }

    @Test
    void aServiceAccountFollowsTheRealmAndVerifiesTheLog() throws IOException {
        Cli siem = serviceAccount("siem");
        List<Object> login = List.of(
                audited.options().get(0),
                audited.options().get(1),
                "--client=siem",
                "--login-realm=" + realm.name(),
                "--dir=own");
        HttpDevice device = HttpDevice.enrol(realm);
        signOn(device, "https://wiki.example");
        List<JsonNode> before = eventsOf(device, siem.run("audit", "export", login, "--cursor=cursor.json"));
        assertThat(before.stream().map(event -> event.path("type_uid").asInt()))
                .containsExactly(300201, 300406, 300401, 300201);
        siem.run("audit", "verify", login).succeeded();

        signOn(device, "https://wiki.example");
        List<JsonNode> after = eventsOf(device, siem.run("audit", "export", login, "--cursor=cursor.json"));

        assertThat(after).singleElement().isNotIn(before).satisfies(event -> {
            assertThat(event.at("/user/name").asText())
                    .isEqualTo(device.account().username());
            assertThat(event.at("/src_endpoint/uid").asText()).isEqualTo(device.id());
            assertThat(event.at("/src_endpoint/ip").asText()).isEqualTo("127.0.0.1");
        });
        assertThat(siem.run("audit", "verify", login, "--heads=cursor.json")
                        .succeeded()
                        .output())
                .contains("The log is intact");
    }

    private void signOn(HttpDevice device, String site) {
        HttpWallet.deposit(
                terms,
                new TestDeposit(device.credential(), terms, site, RANDOMNESS.bytes(32), Instant.now(), RANDOMNESS));
    }

    private Cli cli() {
        return Cli.admin(folder, audited.auditor().password());
    }

    private Cli.Run auditor(String command, Object... arguments) {
        return cli().run(
                        "audit",
                        command,
                        audited.options(),
                        "--user=" + audited.auditor().username(),
                        "--login-realm=" + realm.name(),
                        "--dir=own",
                        "--zone=Europe/Berlin",
                        List.of(arguments));
    }

    /** A directory can supply any name, and so can an import, which the realm's user profile does not check. */
    private Account accountNamed(String name) {
        Account model = realm.newAccount();
        ObjectNode user = (ObjectNode) admin.get("/" + realm.name() + "/users/" + model.id());
        admin.delete("/" + realm.name() + "/users/" + model.id());
        user.put("username", name)
                .putArray("credentials")
                .addObject()
                .put("type", "password")
                .put("value", model.password());
        user.putArray("realmRoles").add("default-roles-" + realm.name());
        JsonNode imported = admin.call("/" + realm.name() + "/partialImport", Map.of("users", List.of(user)));
        return new Account(imported.at("/results/0/id").asText(), name, model.password());
    }

    private Cli serviceAccount(String clientId) {
        String base = "/" + realm.name();
        String client = admin.post(
                base + "/clients", Map.of("clientId", clientId, "secret", "secret", "serviceAccountsEnabled", true));
        String user = admin.get(base + "/clients/" + client + "/service-account-user")
                .path("id")
                .asText();
        String management = admin.get(base + "/clients?clientId=realm-management")
                .at("/0/id")
                .asText();
        admin.post(
                base + "/users/" + user + "/role-mappings/clients/" + management,
                List.of(admin.get(base + "/clients/" + management + "/roles/cloakroom-audit")));
        return new Cli(folder, Map.of("CLOAKROOM_CLIENT_SECRET", "secret"));
    }

    private static List<JsonNode> eventsOf(HttpDevice device, Cli.Run export) throws IOException {
        return objectsIn(export.succeeded().output()).stream()
                .filter(event -> event.toString().contains(device.account().id()))
                .toList();
    }

    /** The notes on standard error are mixed in. */
    private static List<JsonNode> objectsIn(String output) throws IOException {
        String lines = output.lines().filter(line -> line.startsWith("{")).collect(Collectors.joining("\n"));
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }
}
