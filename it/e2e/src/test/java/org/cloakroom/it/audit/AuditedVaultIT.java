package org.cloakroom.it.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.extension.Device;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.VaultCli;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vault that opts in, on the command line and in the extension, and an auditor, against Keycloak and the log. */
class AuditedVaultIT {
    private static AuditedRealm audited;

    @TempDir
    Path folder;

    private final Account user = audited.realm().newAccount();

    @BeforeAll
    static void start() {
        audited = AuditedRealm.of(LiveRealm.create(Map.of()));
    }

    @AfterAll
    static void stopTheLog() {
        audited.log().close();
    }

    @Test
    void aQuorumOpensExactlyThePasswordThatWasUsedInItsRange() {
        VaultCli laptop = new VaultCli(audited.log(), user, folder.resolve("laptop"));
        String recoveryKey = laptop.enroll();
        laptop.out("add", "bank.example", "--username", "ann");
        VaultCli.Run allowed = laptop.run("auditors", "allow", "--yes");
        assertThat(allowed.status()).as(allowed.err()).isZero();
        assertThat(allowed.err()).contains(AuditedRealm.COMMITTEE, "any 2 of");
        String password = laptop.out("add", "payroll.example", "--username", "ann.payroll");

        laptop.out("get", "bank.example");
        Instant from = Instant.now().plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
        await().until(() -> Instant.now().isAfter(from));
        assertThat(laptop.out("get", "payroll.example")).isEqualTo(password);
        assertThat(laptop.run("export").err()).contains("while auditors have access");

        Cli.Run asked = auditor("request", user.username(), "--from=" + from, "--reason=Laptop stolen");
        Path request = cli().mailed(asked);
        Path first = audited.authority(0).send("authority", "approve", request, "--yes");
        Path second = audited.authority(1).send("authority", "approve", request, "--yes");
        assertThat(auditor("open", first, second).output())
                .contains("https://payroll.example", "as ann.payroll")
                .doesNotContain("bank.example", password.strip());
        assertThat(auditor("timeline", user.username()).output())
                .containsPattern("Vault password.*\\(sealed\\)")
                .containsPattern("Vault password.*https://payroll.example")
                .doesNotContain("bank.example");
        assertThat(laptop.json("audit").findValuesAsText("kind"))
                .containsSubsequence("opted-in", "password", "password", "auditor-asked", "auditor-opened");

        try (Device desktop = new Device("Desktop", user, audited.realm().issuer())) {
            desktop.toVault().beginSetUp(audited.log().url());
            desktop.type("recovery-key", recoveryKey).click("action.continue").settled("entries");
            endAndAllowAgainIn(desktop);
        }
        assertThat(laptop.out("get", "payroll.example")).isEqualTo(password);
    }

    private void endAndAllowAgainIn(Device desktop) {
        assertThat(desktop.section("history").audit("auditor-history").text("main"))
                .contains("The auditor " + audited.auditor().username() + " saw which passwords you used");
        desktop.section("settings").find("[data-auditors]");
        desktop.audit("auditors").click("auditors.end").click("auditors.end").logIn();
        desktop.settled("settings").click("auditors.look");
        assertThat(desktop.text("dialog [data-auditors]").lines())
                .containsExactlyElementsOf(
                        audited.committee().committee().listing().members());
        desktop.auditNarrowToo("auditors-allow").click("auditors.allow").logIn();
        desktop.settled("settings").find("[data-action='auditors.end']");
    }

    private Cli cli() {
        return Cli.admin(folder, audited.auditor().password());
    }

    private Cli.Run auditor(String command, Object... arguments) {
        List<String> login = List.of(
                "--user=" + audited.auditor().username(),
                "--login-realm=" + audited.realm().name(),
                "--dir=own");
        return cli().run("audit", command, audited.options(), login, List.of(arguments))
                .succeeded();
    }
}
