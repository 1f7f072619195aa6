package org.cloakroom.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.it.audit.AuditedRealm;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The limits of the auditors' and the authorities' commands, in a heap of 256 MB. */
@Isolated
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class AuditorLimitsStress {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final String SITE = "https://wiki.example";
    private static final int EVENTS_IN_A_REPORT = 20_000;

    @TempDir
    Path folder;

    private final AuditedRealm audited =
            AuditedRealm.of(Production.newRealm(Map.of()), "cloakroom.log.quota.sign-ons-per-credential=10000");
    private final AuditTerms terms =
            HttpWallet.metadata(audited.realm()).audit().orElseThrow();

    @AfterEach
    void stopTheLog() {
        audited.log().close();
    }

    @Test
    void aRequestToOpen() {
        HttpDevice user = HttpDevice.enrol(audited.realm());
        List<String> asked = List.of(user.account().username(), "--from=1h", "--reason=A copied wallet");
        signOn(user, TrailRequest.MAX_RECORDS);

        Path request = auditor().mailed(audit("request", asked).succeeded());
        List<Path> approvals =
                Crowd.each(2, 2, i -> capped(audited.authority(i)).send("authority", "approve", "--yes", request));
        assertThat(audit("open", approvals).succeeded().output().lines().filter(line -> line.contains(SITE)))
                .hasSize(TrailRequest.MAX_RECORDS);

        signOn(user, 1);
        audit("request", asked).assertRefused("at most 2,500 records");
    }

    @Test
    void aReport() {
        List<HttpDevice> users = Crowd.each(1, 4, i -> HttpDevice.enrol(audited.realm()));
        users.forEach(user -> signOn(user, EVENTS_IN_A_REPORT / users.size()));

        audit("export", List.of("--records-only", "--out=full.html")).succeeded();
        assertThat(folder.resolve("full.html")).content().containsPattern("still sealed: 20,?000");

        signOn(users.get(0), 1);
        audit("export", List.of("--records-only", "--out=over.html")).assertRefused("at most 20,000 events");
        assertThat(folder.resolve("over.html")).doesNotExist();
        audit("verify", List.of()).succeeded();
    }

    private void signOn(HttpDevice device, int times) {
        TestCredential credential = device.credential();
        Crowd.each(
                3,
                times,
                i -> HttpWallet.deposit(
                        terms,
                        new TestDeposit(credential, terms, SITE, RANDOMNESS.bytes(32), Instant.now(), RANDOMNESS)));
    }

    private Cli.Run audit(String command, List<?> arguments) {
        List<String> login = List.of(
                "--user=" + audited.auditor().username(),
                "--login-realm=" + audited.realm().name());
        return auditor().run("audit", command, audited.options(), login, "--dir=own", arguments);
    }

    private Cli auditor() {
        return capped(Cli.admin(folder, audited.auditor().password()));
    }

    private static Cli capped(Cli cli) {
        Map<String, String> environment = new HashMap<>(cli.environment());
        environment.put("JDK_JAVA_OPTIONS", String.join(" ", Jvm.capped(256)));
        return new Cli(cli.folder(), environment);
    }
}
