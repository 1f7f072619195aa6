package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.receipt.SealedSite;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.demo.Radio;
import org.cloakroom.demo.Site;
import org.cloakroom.demo.SiteServer;
import org.cloakroom.it.audit.AuditedRealm;
import org.cloakroom.it.audit.Wiretap;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Profile;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.DeviceOwner;
import org.cloakroom.it.pages.HistoryPage;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.subscription.SeatCalls;
import org.cloakroom.it.subscription.Subscribers;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;

/** Audited sign-on in the browser, with Keycloak, the packaged log and the command line. */
@Isolated
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AuditIT {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final List<Display> DISPLAYS = List.of(Display.ALL.get(0), Display.ALL.get(3));
    private static final int RADIO_PORT = FreePort.next();
    private static final String RADIO = "http://radio.localhost:" + RADIO_PORT;

    private static LiveRealm realm;
    private static LiveRealm neighbour;
    private static Subscribers subscribers;
    private static AuditedRealm audited;
    private static Wiretap tap;

    @RegisterExtension
    final Stage stage = new Stage();

    @TempDir
    Path folder;

    /** Two realms share one log, which wallets and auditors reach through the wiretap. */
    @BeforeAll
    static void auditTwoRealms() {
        realm = LiveRealm.withoutCloakroom();
        neighbour = LiveRealm.create(Map.of());
        subscribers = new Subscribers(realm, TestKeycloak.running().admin());
        realm.enableCloakroom(Map.of(
                "services",
                List.of(
                        "radio origin=" + RADIO + " role=premium epoch=15s",
                        "metro origin=https://metro.example role=premium epoch=6m server=gate")));
        audited = AuditedRealm.of(realm, "cloakroom.log.audit.issuers=" + realm.issuer() + "," + neighbour.issuer());
        tap = new Wiretap(audited.log().port());
        Stream.of(realm, neighbour)
                .forEach(one -> one.configure(Map.of("auditLog", tap.url(), "auditLogKey", audited.logKey())));
    }

    @AfterAll
    static void stopTheLog() throws IOException {
        tap.close();
        audited.log().close();
    }

    @Test
    @Order(1)
    void ownerAndQuorumSeeWhereACopiedWalletWentAndRemovingTheDeviceEndsIt() {
        TestSite shop = stage.site(Site.SHOP, realm);
        TestSite forum = stage.site(Site.FORUM, realm);
        Visitor owner = new Visitor(stage.browser(), realm.newAccount());
        owner.beginSignOn(shop);
        owner.enrol();
        assertThat(owner.wallet().on(Screen.CONSENT).text())
                .contains("This sign-in is recorded", "sees that you signed in, when", "any 2 of these 3 auditors");
        Axe.audit(owner.browser(), "audit-consent", DISPLAYS);
        String subject = owner.consent().subject();
        assertThat(history(owner).warnings()).isEmpty();

        Instant theft = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        Visitor thief = new Visitor(stage.browser(owner.browser().profile().copy()), owner.account());
        await().until(() -> Instant.now().isAfter(theft));
        assertThat(thief.signOn(shop).subject()).isEqualTo(subject);
        thief.signOn(forum);

        HistoryPage history = history(owner);
        assertThat(history.sitesOf("copy")).containsExactly(forum.origin(), shop.origin());
        assertThat(history.sitesOf("here")).containsExactly(shop.origin());
        assertThat(history.rows()).hasSize(3).allMatch(row -> row.contains("from 127.0.0.1"));
        assertThat(history.rows())
                .map(row -> row.contains("Site not used here"))
                .containsExactly(true, false, false);
        assertThat(history.warnings()).contains("Someone may have a copy of your wallet");

        assertThat(sitesOpenedByAQuorum(owner, theft)).containsExactly(shop.origin(), forum.origin());
        List<String> rows = history(owner).rows();
        assertThat(rows.get(0)).contains(audited.auditor().username() + " saw where you signed in", "approval of");
        assertThat(rows.get(1)).contains(audited.auditor().username() + " asked to see");

        Axe.audit(owner.browser(), "audit-history", DISPLAYS);
        owner.wallet().choose("See or remove devices");
        DeviceOwner devices = new DeviceOwner(owner, realm.walletUrl());
        devices.passLogin(Screen.DEVICES)
                .unfold("")
                .findElement(By.className("danger"))
                .click();
        owner.browser().find(By.xpath("//*[@role='status'][contains(., 'was removed')]"));
        awaitRefusalByTheLog(thief);

        // The forum still has its list from before the removal, so the log alone stands in the way.
        thief.beginSignOn(forum).on(Screen.CONSENT).proceed();
        assertThat(thief.wallet().on(Screen.NEEDS_LOGIN).text()).contains("Your pass was withdrawn");
        assertThat(thief.isSignedInAt(forum)).isFalse();

        devices.logInFromHome(Screen.DEVICE_REMOVED).proceed();
        devices.passLogin(Screen.HOME).notice();
        Axe.audit(owner.browser(), "audit-home", DISPLAYS);
        history = history(owner);
        assertThat(history.sitesOf("copy")).containsExactly(forum.origin(), shop.origin());
        history.markAsChecked();
        assertThat(history(owner).warnings()).isEmpty();
    }

    @Test
    @Order(2)
    void aSiteAndTheLogRefuseCheatingWallets() {
        TestSite forum = stage.site(Site.FORUM, realm);
        TestSite shop = stage.site(Site.SHOP, realm);
        TestCredential user = HttpDevice.enrol(realm)
                .credential()
                .knowing(PublishedLists.of(realm).lists());
        TestCredential colleague = HttpDevice.enrol(realm).credential();
        TestCredential stranger = HttpDevice.enrol(neighbour).credential();
        Function<Function<SignOnRequest, TestDeposit.Kept>, String> signOn = receipt -> {
            SignOnRequest request = Visit.request(forum.get("/cloakroom/sign-in"));
            return outcome(
                    forum,
                    user.prover(request, RANDOMNESS)
                            .carrying(receipt.apply(request))
                            .respond());
        };
        SignOnRequest first = Visit.request(forum.get("/cloakroom/sign-in"));
        TestDeposit.Kept spent = record(deposit(realm, user, first));

        assertThat(outcome(forum, user.prover(first, RANDOMNESS).carrying(spent).respond()))
                .isEqualTo("accepted");
        assertThat(outcome(forum, user.respond(Visit.request(forum.get("/cloakroom/sign-in")), RANDOMNESS)))
                .as("no receipt")
                .isEqualTo("MALFORMED");
        assertThat(signOn.apply(request -> spent)).as("a reused receipt").isEqualTo("UNRECORDED");
        assertThat(signOn.apply(request -> record(deposit(realm, user, Visit.request(shop.get("/cloakroom/sign-in"))))))
                .as("another site's")
                .isEqualTo("UNRECORDED");
        assertThat(signOn.apply(request -> record(deposit(realm, colleague, request))))
                .as("another user's")
                .isEqualTo("INVALID_PROOF");
        assertThat(signOn.apply(request -> record(deposit(neighbour, stranger, request))))
                .as("another realm's")
                .isEqualTo("UNRECORDED");
        assertThat(signOn.apply(request -> {
                    TestDeposit deposit = deposit(realm, user, request);
                    deposit.site = SealedSite.of(
                            deposit.key, shop.origin(), request.nonce().bytes());
                    return record(deposit);
                }))
                .as("a record that decrypts to another origin")
                .isEqualTo("UNRECORDED");

        G1 garbage = G1.GENERATOR.times(Scalar.random(RANDOMNESS));
        List<Consumer<TestDeposit>> undecryptable =
                List.of(deposit -> deposit.encryptForAuditors(garbage), deposit -> deposit.encryptForUser(garbage));
        for (Consumer<TestDeposit> cheat : undecryptable) {
            TestDeposit deposit = deposit(realm, user, first);
            cheat.accept(deposit);
            SeatCalls.Answer refusal = post("deposits", deposit.message());
            assertThat(refusal.status()).isEqualTo(400);
            assertThat(new String(refusal.body().toArray(), ISO_8859_1)).contains("urn:cloakroom:log:invalid-proof");
        }
    }

    @Test
    @Order(3)
    void aSeatsLoginAndAGatesPassAreRecorded() throws Exception {
        Server radio = SiteServer.serve(
                RADIO_PORT,
                Radio.app(RelyingParty.builder(realm.issuer(), RADIO)
                        .metadataFile(folder.resolve("radio"))
                        .build()));
        try {
            Visitor ada = new Visitor(stage.browser(), subscribers.newAccount());
            ada.browser().open(RADIO + "/");
            ada.enrol();
            assertThat(ada.wallet().on(Screen.SEAT_CONSENT).text()).contains("This sign-in is recorded");
            Axe.audit(ada.browser(), "audit-seat-consent", DISPLAYS);
            String keeper = ada.browser().window();
            // A recorded login that arrives too late for its epoch takes a second click.
            SeatCalls.roomyEpoch(SeatCalls.service(realm, "radio"));
            ada.wallet().proceed();
            String player = ada.browser().switchToWindowAt(RADIO);
            ada.browser().find(By.id("radio"));
            ada.browser().closeWindow(player, keeper);

            Cli gate = new Cli(folder, Map.of());
            gate.run("gate", "sync", "--dir=gate", "--issuer=" + realm.issuer()).succeeded();
            ada.wallet().on(Screen.SEAT).choose("Go to my wallet").choose("Show pass for metro");
            ada.wallet().on(Screen.TRANSIT_CONSENT);
            Axe.audit(ada.browser(), "audit-transit-consent", DISPLAYS);
            ada.wallet().proceed();
            Path code = Files.write(
                    folder.resolve("code.png"),
                    ada.browser().find(By.cssSelector("[data-qr]")).getScreenshotAs(OutputType.BYTES));
            assertThat(gate.run("gate", "read", "--dir=gate", "--service=metro", "--json", code)
                            .output())
                    .contains("\"admit\":true");

            assertThat(history(ada).sitesOf("here")).containsExactly("https://metro.example", RADIO);
        } finally {
            radio.stop();
        }
    }

    @Test
    @Order(4)
    void theLogHoldsNoSiteNameAndRecordsOfOneSize() {
        JsonNode pass = audited.pass();
        String records = "%s/v1/audit/realms/%s/records?from=0&limit=500"
                .formatted(tap.url(), pass.required("realm").asText());
        List<byte[]> contents = EscrowRealm.json(Http.send(HttpRequest.newBuilder(URI.create(records))
                        .header(
                                "Authorization",
                                "Bearer " + pass.required("pass").asText())))
                .required("records")
                .valueStream()
                .map(record ->
                        Bytes.fromBase64Url(record.required("content").asText()).toArray())
                .toList();
        List<String> names = List.of("shop.localhost", "forum.localhost", "radio.localhost", "metro.example");
        Profile storage = new Profile(audited.log().data());

        assertThat(contents).hasSizeGreaterThan(5).allSatisfy(content -> {
            assertThat(content).hasSize(TrailRecord.LENGTH);
            assertThat(new String(content, ISO_8859_1)).doesNotContain(names);
        });
        assertThat(tap.traffic()).contains("/v1/audit/deposits").doesNotContain(names);
        assertThat(audited.log().output()).doesNotContain(names);
        assertThat(storage.filesWith(List.of(contents.get(0))))
                .as("the files that a search finds a record in")
                .isNotEmpty();
        // The realm's public metadata, of which the log keeps a copy, lists the two services.
        assertThat(storage.filesWith(names.subList(0, 2).stream()
                        .map(name -> name.getBytes(ISO_8859_1))
                        .toList()))
                .isEmpty();
    }

    @Test
    @Order(5)
    void signOnTakesOneRequestToTheLogFailsClosedWithoutItAndNeedsNoKeycloak() throws IOException {
        TestSite shop = stage.site(Site.SHOP, realm);
        TestSite forum = stage.site(Site.FORUM, realm);
        Visitor ada = new Visitor(stage.browser(), realm.newAccount());
        ada.enrolFromHome(realm.walletUrl());
        assertThat(tap.requestsDuring(() -> {
                    ada.beginSignOn(shop).on(Screen.CONSENT).cancel();
                    ada.refusal();
                    ada.beginSignOn(shop).on(Screen.CONSENT);
                }))
                .isEmpty();
        List<String> requests = tap.requestsDuring(ada::consent);
        assertThat(requests).singleElement().asString().startsWith("POST /v1/audit/deposits ");
        assertThat(requests.get(0)).doesNotContainIgnoringCase("cookie", "referer", "content-type");
        assertThat(tap.requestsDuring(() -> ada.signOn(forum))).isEqualTo(requests);

        audited.log().stop();
        Path backup = audited.log().data().resolveSibling("earlier");
        FileUtils.copyDirectory(audited.log().data().toFile(), backup.toFile());
        ada.beginSignOn(shop).on(Screen.CONSENT).proceed();
        assertThat(ada.wallet().on(Screen.ERROR).text())
                .contains("The sign-in log cannot be reached", "you are not signed in");
        audited.log().launch();
        Axe.audit(ada.browser(), "audit-log-down", DISPLAYS);
        audited.log().awaitReady();
        ada.wallet().proceed();
        ada.consent();

        // The log comes back from an earlier copy, which lacks that last sign-on, and with no Keycloak to ask.
        TestKeycloak.running().stop();
        audited.log().kill().moveTo(backup).start();
        ada.signOn(forum);
        HistoryPage history = history(ada);
        assertThat(history.sitesOf("here")).containsExactly(forum.origin(), forum.origin(), shop.origin());
        assertThat(history.warnings()).contains("dropped, changed or reordered", "no longer has: 1");
        Axe.audit(ada.browser(), "audit-history-restored", DISPLAYS);
        ada.wallet().choose("It was restored: accept this list");
        history.awaitSound();
        assertThat(history(ada).warnings()).isEmpty();
    }

    private List<String> sitesOpenedByAQuorum(Visitor user, Instant from) {
        Cli auditor = Cli.admin(folder, audited.auditor().password());
        List<String> options = Stream.concat(
                        audited.options().stream(),
                        Stream.of(
                                "--user=" + audited.auditor().username(), "--login-realm=" + realm.name(), "--dir=own"))
                .toList();
        Path request = auditor.send(
                "audit",
                "request",
                options,
                "--from=" + from,
                "--reason=A copied wallet",
                user.account().username());
        List<Path> approvals = Stream.of(audited.authority(0), audited.authority(2))
                .parallel()
                .map(authority -> authority.send("authority", "approve", "--yes", request))
                .toList();
        String opened = auditor.run("audit", "open", "--json", options, approvals)
                .succeeded()
                .output();
        return Pattern.compile("\"where\":\"([^\"]+)\"")
                .matcher(opened)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static HistoryPage history(Visitor visitor) {
        return HistoryPage.open(visitor, realm.walletUrl());
    }

    /** The log polls for revocations. Reading the history finds out when it knows, and leaves no record. */
    private static void awaitRefusalByTheLog(Visitor visitor) {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            new DeviceOwner(visitor, realm.walletUrl()).openHome().choose("See my sign-in history");
            return visitor.wallet().onOneOf(Screen.HISTORY, Screen.ERROR) == Screen.ERROR;
        });
        assertThat(visitor.wallet().text()).contains("Your pass was withdrawn");
        Axe.audit(visitor.browser(), "audit-history-refused", DISPLAYS);
    }

    private static TestDeposit deposit(LiveRealm issuer, TestCredential credential, SignOnRequest request) {
        return new TestDeposit(
                credential, HttpWallet.metadata(issuer).audit().orElseThrow(), request, Instant.now(), RANDOMNESS);
    }

    private static TestDeposit.Kept record(TestDeposit deposit) {
        SeatCalls.Answer answer = post("deposits", deposit.message());
        assertThat(answer.status())
                .as(new String(answer.body().toArray(), ISO_8859_1))
                .isEqualTo(200);
        return deposit.keep(answer.body());
    }

    private static SeatCalls.Answer post(String route, Bytes message) {
        return new SeatCalls(tap.url() + "/v1/audit/").post(route, message);
    }

    private static String outcome(TestSite site, Bytes response) {
        HttpResponse<String> answer = site.postResponse(response.toBase64Url());
        return answer.headers()
                .firstValue("Cloakroom-Refusal")
                .orElseGet(() -> Http.location(answer).contains("/finish") ? "accepted" : Http.location(answer));
    }
}
