package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.cloakroom.it.escrow.EscrowRealm.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.LocalKeycloak;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.escrow.Casework;
import org.cloakroom.it.escrow.Ceremony;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.escrow.Reporter;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.RealmCli;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** From a committee's first card to a user's name, through the command line and Keycloak. */
class EscrowIT {
    private static final List<String> NAMES =
            List.of("Ombudsman", "Staff Council", "Court", "Press <b>Board</b>", "Auditor");

    @RegisterExtension
    final Stage stage = new Stage();

    @TempDir
    Path folder;

    private Casework work;

    @BeforeEach
    void layOut() {
        work = new Casework(stage, folder);
    }

    @Test
    void fivePeopleFormACommitteeAnyThreeUnmaskAGuestAndTheirSuccessorsStillCan() throws Exception {
        EscrowRealm realm = Casework.newRealm(Map.of());
        Map<String, Cli> members = new LinkedHashMap<>();
        NAMES.forEach(name -> members.put(name, Cli.authority(folder.resolve("member " + members.size()))));
        Path committee = Ceremony.hold(
                members,
                List.of(),
                List.of(
                        "--name=Review Board",
                        "--threshold=3",
                        "--issuer=" + realm.realm().issuer()));
        Cli admin = Cli.admin(folder, LocalKeycloak.ADMIN_PASSWORD);
        admin.run("realm", "committee", "approve", "--yes", realm.options(), committee)
                .succeeded();
        assertThat(HttpWallet.metadata(realm.realm()).committees())
                .singleElement()
                .satisfies(listed -> {
                    assertThat(listed.members()).isEqualTo(NAMES);
                    assertThat(listed.threshold()).isEqualTo(3);
                });
        Visitor abuser = new Visitor(stage.browser(), realm.realm().newAccount());
        Path filed = postAndBeReported(abuser, work.forum(realm));
        String caseText = Files.readString(filed);

        List<String> approvals = new ArrayList<>();
        for (Cli member : members.values()) {
            Cli.Run approval =
                    member.run("authority", "approve", "--yes", filed).succeeded();
            assertThat(approval.output())
                    .contains("http://forum.localhost", "as a guest", "| Threats", "| <i>Unspeakable</i>")
                    .doesNotContain(abuser.account().username());
            approvals.add(Files.readString(member.mailed(approval)));
        }
        Account unmasker = realm.newAdmin("cloakroom-unmask");
        AdminClient opener = realm.as(unmasker);
        subsets(approvals, 2)
                .forEach(two -> assertThat(realm.open(opener, caseText, two).body())
                        .contains("it takes 3 approvals, and there are 2"));
        assertThat(realm.published().required("openings").asInt()).isZero();
        assertThat(subsets(approvals, 3))
                .hasSize(10)
                .allSatisfy(three -> assertThat(json(realm.open(opener, caseText, three))
                                .at("/user/username")
                                .asText())
                        .isEqualTo(abuser.account().username()));
        assertThat(realm.published().required("openings").asInt()).isOne();

        Cli newcomer = Cli.authority(folder.resolve("newcomer"));
        Path successors = Ceremony.hold(
                new TreeMap<>(Map.of("Court", members.get("Court"), "Newcomer", newcomer)),
                List.of(members.get("Ombudsman"), members.get("Auditor")),
                List.of(
                        "--from=" + committee,
                        "--threshold=2",
                        "--dealer=court",
                        "--dealer=Ombudsman",
                        "--dealer=Auditor"));
        newcomer.run("authority", "review", filed).assertRefused("the realm has approved edition 1");
        admin.run("realm", "committee", "approve", "--yes", realm.options(), successors)
                .succeeded();
        admin.run("realm", "committee", "approve", "--yes", realm.options(), committee)
                .assertRefused("already approved an edition 2");
        assertThat(realm.open(opener, caseText, approvals).body()).contains("not from the edition");
        List<Path> later = Stream.of(members.get("Court"), newcomer)
                .map(one -> one.send("authority", "approve", "--yes", filed))
                .toList();
        assertThat(work.open(realm, unmasker, filed, later).succeeded().output())
                .contains("The user is " + abuser.account().username(), "Approved by  Newcomer");

        JsonNode events = realm.admin().get(realm.path("/admin-events?resourcePath=cloakroom/escrow/openings/*"));
        String caseId = Fingerprint.of(
                Case.decode(Armor.read(caseText, Armor.Kind.CASE)).id());
        assertThat(events)
                .hasSize(11)
                .allSatisfy(
                        event -> assertThat(event.at("/details/case").asText()).isEqualTo(caseId));
        assertThat(events.at("/0/details/approved_by").asText()).isEqualTo("Court, Newcomer");
        assertThat(events.toString() + realm.published())
                .doesNotContain(abuser.account().id(), abuser.account().username());
    }

    @Test
    void aCaseOutlastsTheKeyTheCredentialTheSecretAndTheAccountButNotTheRetentionTime() throws Exception {
        EscrowRealm realm = Casework.newRealm(Map.of("period", List.of("10"), "sweepInterval", List.of("5")));
        TestCommittee board = realm.approveNew("Board");
        AdminClient opener = realm.as(realm.newAdmin("cloakroom-unmask"));
        TestSite forum = work.forum(realm);
        HttpDevice abuser = HttpDevice.enrol(realm.realm());
        String caseText;
        try (Reporter site = new Reporter(realm.realm(), forum.origin(), work.caseKey())) {
            caseText = site.caseAgainst(abuser.credential());
        }
        Instant expiry = abuser.credential().certified().expiry();
        String earlyApproval = realm.approvals(caseText, board).get(0);

        realm.admin().post(realm.path("/cloakroom/rotate?when=immediate"), Map.of());
        assertThat(abuser.logInAfresh().replaceSecret(abuser.wallet().newSecrets()))
                .isEqualTo("200");
        realm.admin().put(realm.path(""), Map.of("editUsernameAllowed", true));
        realm.admin().put(abuser.userPath(), Map.of("username", "renamed"));
        realm.admin().delete(abuser.userPath());
        realm.admin().post(realm.path("/users"), Map.of("username", "renamed"));
        Cli member = work.seated(board, 1);
        await().atMost(Duration.ofSeconds(40)).until(() -> Instant.now().isAfter(expiry));

        List<String> approvals = List.of(
                earlyApproval, Files.readString(member.send("authority", "approve", "--yes", work.write(caseText))));
        JsonNode user = json(realm.open(opener, caseText, approvals)).required("user");
        assertThat(List.of(
                        user.path("id").asText(),
                        user.path("username").asText(),
                        user.path("exists").asText()))
                .containsExactly(abuser.account().id(), "renamed", "false");

        realm.admin().post(realm.path("/cloakroom/rotate?when=immediate&keys=all"), Map.of());
        assertThat(realm.open(opener, caseText, approvals).body()).contains("ask for a new approval");
        List<String> again = List.of(
                realm.approvals(caseText, board).get(0),
                Files.readString(member.send("authority", "approve", "--yes", work.write(caseText))));
        assertThat(json(realm.open(opener, caseText, again)).required("user")).isEqualTo(user);

        realm.realm().configure("escrowRetention", "1");
        assertThat(realm.open(opener, caseText, approvals).body()).contains("past the realm's retention time");
        member.run("authority", "review", work.write(caseText)).assertRefused("past the realm's retention time");
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThatThrownBy(() -> realm.approvals(caseText, board))
                        .hasCauseInstanceOf(FileNotFoundException.class));
        assertThat(realm.published().required("openings").asInt()).isOne();
    }

    @Test
    void aBridgeReportsAUserWhoIsToldOnceTheDelayHasPassed() throws Exception {
        EscrowRealm realm =
                Casework.newRealm(Map.of("sweepInterval", List.of("5"), "escrowNoticeDelay", List.of("86400")));
        TestCommittee board = realm.approveNew("Board");
        Account unmasker = realm.newAdmin("cloakroom-unmask");
        HttpDevice early = HttpDevice.enrol(realm.realm());
        HttpDevice abuser = HttpDevice.enrol(realm.realm());
        GreenMail mail = new GreenMail(new ServerSetup(FreePort.next(), Loopback.ADDRESS, ServerSetup.PROTOCOL_SMTP));
        mail.start();
        try (Bridge bridge = Bridge.onSharedKeycloak().existing(Map.of());
                Reporter site = new Reporter(realm.realm(), "https://shop.example", work.caseKey())) {
            realm.admin()
                    .put(
                            realm.path(""),
                            Map.of(
                                    "smtpServer",
                                    Map.of(
                                            "host",
                                            Loopback.ADDRESS,
                                            "port",
                                            String.valueOf(mail.getSmtp().getPort()),
                                            "from",
                                            "id@example.org")));
            String notDueYet = site.caseAgainst(early.credential());
            json(realm.open(realm.as(unmasker), notDueYet, realm.approvals(notDueYet, board)));
            new RealmCli(realm.realm()).succeed("enable", "--escrow-notice-delay=1s");
            bridge.setUp(realm.realm().issuer(), "--escrow");
            JsonNode claims = new Visit(bridge).signOn(abuser.credential());
            realm.admin()
                    .delete("/" + bridge.name() + "/users/"
                            + claims.required("sub").asText());

            Path filed = Cli.admin(folder, LocalKeycloak.ADMIN_PASSWORD)
                    .send(
                            "case",
                            "file",
                            "--server=" + realm.server(),
                            "--realm=" + bridge.name(),
                            "--reason=Visit evil.example",
                            claims.required("preferred_username").asText());
            List<Path> approvals = Stream.of(0, 1)
                    .map(position -> work.seated(board, position).send("authority", "approve", "--yes", filed))
                    .toList();

            assertThat(work.open(realm, unmasker, filed, approvals).succeeded().output())
                    .contains("The user is " + abuser.account().username(), bridge.origin());
            assertThat(mail.waitForIncomingEmail(60_000, 1)).isTrue();
            assertThat(mail.getReceivedMessages()).singleElement().satisfies(notice -> {
                assertThat(notice.getAllRecipients()[0])
                        .hasToString(abuser.account().email());
                assertThat(notice.getSubject()).contains("unmasked");
                assertThat(GreenMailUtil.getBody(notice).replace("=\r\n", ""))
                        .contains(bridge.origin(), "Authority 1, Authority 2")
                        .doesNotContain("evil.example");
            });
            assertThat(realm.as(unmasker)
                            .send("POST", realm.path("/cloakroom/bridge/cases"), Map.of())
                            .statusCode())
                    .isEqualTo(403);
            Function<Instant, Integer> fileAsOf = time -> realm.admin()
                    .send(
                            "POST",
                            "/" + bridge.name() + "/cloakroom/bridge/cases",
                            Map.of(
                                    "version",
                                    1,
                                    "account",
                                    claims.required("sub"),
                                    "reason",
                                    "Spam",
                                    "time",
                                    time.getEpochSecond()))
                    .statusCode();
            assertThat(Stream.of(Instant.now(), Instant.now().minusSeconds(3600))
                            .map(fileAsOf))
                    .containsExactly(200, 400);
            assertThat(Http.get(bridge.origin() + Case.SITE_KEYS_PATH + "?origin=https://shop.example")
                            .body())
                    .isEmpty();
        } finally {
            mail.stop();
        }
    }

    /** Returns the case that the forum's operator finds. */
    private Path postAndBeReported(Visitor guest, TestSite forum) throws IOException {
        Browser browser = guest.browser();
        List<Display> displays = List.of(Display.ALL.get(0), Display.ALL.get(3));
        guest.site().open(forum.origin()).continueAsGuest();
        guest.enrol();
        assertThat(guest.wallet().on(Screen.CONSENT).text())
                .contains("You could be unmasked", "3 of these 5 agree")
                .contains(NAMES);
        Axe.audit(browser, "escrow-consent", displays);
        assertThat(guest.consent().mode()).isEqualTo("guest");
        guest.site().post("<i>Unspeakable</i>");
        Axe.audit(browser, "escrow-forum", displays);
        String report = guest.site().report("Threats");
        browser.saveScreenshot("escrow-reported");
        return folder.resolve(report.substring(report.lastIndexOf(' ') + 1));
    }

    private static List<List<String>> subsets(List<String> all, int size) {
        return IntStream.range(0, 1 << all.size())
                .filter(bits -> Integer.bitCount(bits) == size)
                .mapToObj(bits -> IntStream.range(0, all.size())
                        .filter(i -> (bits >> i & 1) == 1)
                        .mapToObj(all::get)
                        .toList())
                .toList();
    }
}
