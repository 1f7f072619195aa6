package org.cloakroom.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Authenticator;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.VaultCli;
import org.cloakroom.it.log.VaultCli.Run;
import org.cloakroom.it.pages.LoginPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./cloakroom vault} against real Keycloak and the packaged log. */
class VaultCliIT {
    private static final int ROWS = 2000;
    private static final int RATE = 12;
    private static final int REVOKED = 20;
    private static final int SUSPENDED = 21;

    @TempDir
    static Path logs;

    private static LogProcess log;

    @RegisterExtension
    final Stage stage = new Stage();

    @TempDir
    Path folder;

    private final Account user = log.realm().newAccount();

    @BeforeAll
    static void startTheLog() {
        log = new LogProcess(LiveRealm.withoutCloakroom(), logs.resolve("first")).start();
    }

    @AfterAll
    static void stopTheLog() {
        log.close();
    }

    @Test
    void aSecondDeviceSharesPasswordsAndHistoryUntilItIsRevoked() {
        VaultCli laptop = device("laptop");
        VaultCli phone = device("phone");
        String recoveryKey = laptop.enroll();
        String generated = laptop.out("add", "bank.example", "--username", "ann");
        assertThat(generated).matches("\\S{20}\n");
        assertThat(laptop.out("get", "https://bank.example/login")).isEqualTo(generated);

        phone.join(recoveryKey);
        assertThat(phone.out("get", "bank.example")).isEqualTo(generated);
        JsonNode audit = laptop.json("audit");
        assertThat(audit.get("complete").asBoolean()).isTrue();
        assertThat(events(audit, "password"))
                .containsExactly(
                        "https://bank.example laptop 127.0.0.1 this-device",
                        "https://bank.example phone 127.0.0.1 other-device");

        laptop.out("devices", "revoke", "phone");
        assertThat(laptop.json("devices").findValuesAsText("state")).containsExactly("active", "revoked");
        Run refused = phone.run("get", "bank.example");
        assertThat(refused.status()).isEqualTo(REVOKED);
        assertThat(refused.out()).isEmpty();
        assertThat(laptop.out("get", "bank.example")).isEqualTo(generated);

        phone.environment()
                .put(
                        "CLOAKROOM_VAULT_RECOVERY_KEY",
                        laptop.json("recovery-key").get("recoveryKey").asText());
        phone.out("rejoin");
        assertThat(phone.out("get", "bank.example")).isEqualTo(generated);
    }

    @Test
    void twoThousandPasswordsComeBackExactly() throws IOException {
        String passwords = IntStream.range(0, ROWS)
                .mapToObj(
                        "\"Site %1$d\",\"https://site-%1$d.example/\",\"ann\",\" пароль,\n\"\"%1$d\"\" \",\"\"\r\n"
                                ::formatted)
                .collect(joining());
        String header = "\"name\",\"url\",\"username\",\"password\",\"note\"\r\n";
        Path original = Files.writeString(
                folder.resolve("chrome.csv"), "\ufeff" + header + passwords + "Empty,https://empty.example,ann,,\r\n");
        VaultCli laptop = device("laptop");
        laptop.enroll();

        JsonNode report = laptop.json("import", original.toString());

        assertThat(report.get("imported").asInt()).isEqualTo(ROWS);
        assertThat(report.get("skipped").findValuesAsText("name")).containsExactly("Empty");
        assertThat(laptop.out("get", "site-1234.example")).isEqualTo(" пароль,\n\"1234\" \n");
        assertThat(laptop.out("export")).isEqualTo(header + passwords);
        JsonNode audit = laptop.json("audit");
        assertThat(events(audit, "password")).singleElement().asString().startsWith("https://site-1234.example ");
        assertThat(events(audit, "export")).hasSize(1);
    }

    @Test
    void limitsAndDeletionAreTheOwnersToSet() {
        VaultCli laptop = device("laptop");
        laptop.enroll();
        laptop.pipe("open sesame\n", "add", "Router", "--password-stdin");

        assertThat(laptop.out("limits", "1/1h")).contains("1 login in 1 hour");
        assertThat(laptop.out("get", "router")).isEqualTo("open sesame\n");
        assertThat(laptop.run("get", "router").status()).isEqualTo(RATE);

        device("borrowed").out("delete-account", "--log", log.url(), "--yes");
        assertThat(laptop.run("list").err()).contains("will be deleted");
        laptop.out("cancel-deletion");
        laptop.out("object", laptop.json("status").at("/batches/0/id").asText());
        assertThat(laptop.json("status").get("alerts")).isEmpty();
    }

    @Test
    void aHardwareKeyGuardsFreshLogins() {
        VaultCli laptop = device("laptop");
        laptop.enroll();
        Browser browser = stage.browser();
        Authenticator key = Authenticator.plugInto(browser, false);
        laptop.browseWith(url -> {
            browser.open(url);
            if (url.startsWith(log.realm().issuer())) {
                new LoginPage(browser).logIn(user);
            }
            browser.until("the way back", () -> browser.url().startsWith("http://127.0.0.1"));
        });

        String id = laptop.json("hardware-keys", "add").at("/hardwareKeys/0/id").asText();
        List<String> uses = key.signatureCounts();

        assertThat(laptop.json("hardware-keys", "remove", id).get("hardwareKeys"))
                .isEmpty();
        assertThat(key.signatureCounts()).isNotEqualTo(uses);
    }

    @Test
    void aDevicePutsBackWhatARestoredLogHasLost() {
        VaultCli laptop = device("laptop");
        laptop.enroll();
        String backup = folder.resolve("log.backup").toString();
        assertThat(log.kill().run("backup", backup).status()).isZero();
        log.start();
        String generated = laptop.out("add", "later.example");
        assertThat(log.kill()
                        .moveTo(logs.resolve("restored"))
                        .run("restore", backup)
                        .status())
                .isZero();
        log.start();

        assertThat(laptop.run("get", "later.example").status()).isEqualTo(SUSPENDED);
        laptop.out("accept-restore", "--yes");

        assertThat(laptop.out("get", "later.example")).isEqualTo(generated);
        assertThat(events(laptop.json("audit"), "restore")).hasSize(1);
    }

    private VaultCli device(String name) {
        return new VaultCli(log, user, folder.resolve(name));
    }

    private static List<String> events(JsonNode audit, String kind) {
        return VaultCli.events(audit, kind, "/site", "/device/name", "/address", "/doneBy");
    }
}
