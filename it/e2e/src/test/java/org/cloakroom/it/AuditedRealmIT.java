package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.IssuanceRequest;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.core.testing.TestWallet;
import org.cloakroom.it.audit.AuditedRealm;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.CodeFlow;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PackagedCli;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.RealmCli;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.subscription.SeatCalls;
import org.cloakroom.it.subscription.Subscribers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Keycloak's side of audited sign-on. The tests share one realm and its log, so those that change the terms come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AuditedRealmIT {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final String SOME_KEY = G1.GENERATOR.encode().toBase64Url();

    private static AdminClient admin;
    private static LiveRealm realm;
    private static EscrowRealm escrow;
    private static Subscribers subscribers;
    private static AuditedRealm audited;
    private static AdminClient auditor;
    /** Got its credential, and a seat, before the realm was audited. */
    private static HttpDevice veteran;

    @BeforeAll
    static void auditARealmThatIsInUse() {
        admin = TestKeycloak.running().admin();
        realm = LiveRealm.withoutCloakroom();
        subscribers = new Subscribers(realm, admin);
        realm.enableCloakroom(Map.of(
                "sweepInterval", List.of("5"),
                "services",
                        List.of("family origin=https://family.example role=premium seats=3 epoch=1h server=realm")));
        escrow = new EscrowRealm(realm, admin);
        veteran = subscribers.enrol();
        assertThat(takeSeat(0, false)).isEqualTo("pass");
        audited = AuditedRealm.of(realm);
        auditor = audited.asAuditor();
    }

    @AfterAll
    static void stop() {
        audited.log().close();
        admin.delete("/" + realm.name());
    }

    @Test
    void theMetadataHasTheTermsAndOffersNoSiteTheAuditorsForEscrow() {
        Metadata metadata = HttpWallet.metadata(realm);

        assertThat(terms().log()).isEqualTo(audited.log().url());
        assertThat(terms().logKey().encode().toBase64Url()).isEqualTo(audited.logKey());
        assertThat(terms().auditors()).contains(audited.committee().committee().listing());
        assertThat(metadata.committees()).isEmpty();
        assertThat(escrow.approve(admin, audited.committee()).statusCode()).isEqualTo(200);
        assertThat(HttpWallet.metadata(realm).committees()).isEmpty();
    }

    @Test
    void badSettingsAreRefusedWithTheirCauseAndChangeNothing() {
        AuditTerms before = terms();
        TestCommittee forEscrow = escrow.approveNew("Review Board");

        assertRefused("auditLog", "http://log.example", "must use https");
        assertRefused("auditLog", "https://log.example/v1/log", "nothing may follow the host");
        assertRefused("auditLog", " ", "clear all three");
        assertRefused("auditLogKey", "", "must be the log's key");
        assertRefused("auditLogKey", "w" + "A".repeat(63), "must be the log's key");
        assertRefused("auditors", "Nobody", "no committee of auditors called Nobody");
        assertRefused("auditors", "Review Board", "no committee of auditors");
        assertRefused("auditors", keyOf(forEscrow), "no committee of auditors");
        assertRefused("auditRetention", "0", "auditRetention is empty");
        assertThatThrownBy(() -> AuditedRealm.approveAuditors(realm, forEscrow)).hasMessageContaining("serves escrow");
        assertThat(withdraw(audited.committee())).isEqualTo(409);
        assertThat(withdraw(forEscrow)).isEqualTo(204);

        realm.configure("auditLog", " " + before.log().replace("localhost", "LocalHost") + "/");
        assertThat(terms()).isEqualTo(before);
    }

    @Test
    void everyRouteTakesTheRoleWhichOpensNothingElse() {
        AdminClient realmAdmin = escrow.as(escrow.newAdmin("realm-admin"));

        for (AdminClient other : List.of(admin, realmAdmin)) {
            assertThat(Stream.of("POST pass", "GET users?name=adult", "POST names", "GET events", "POST warrants")
                            .map(route -> route.split(" ", 2))
                            .map(route -> other.send(route[0], audited.path(route[1]), null)))
                    .allSatisfy(answer -> {
                        assertThat(answer.statusCode()).isEqualTo(403);
                        assertThat(answer.body()).contains("cloakroom-audit");
                    });
        }
        assertThat(Stream.of("/users", "/events", "/cloakroom", "/cloakroom/escrow")
                        .map(route ->
                                auditor.send("GET", escrow.path(route), null).statusCode()))
                .containsOnly(403);
        assertThat(auditor.send("POST", "/" + LiveRealm.shared().name() + "/cloakroom/audit/pass", null)
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void theRealmSignsPassesAndWarrantsAndKeepsEachWarrantOnRecord() {
        AuditorPass pass = AuditorPass.fromClaims(verified(audited.pass().required("pass"), AuditorPass.JWT_TYPE));
        assertThat(pass.isGoodFor(HttpWallet.metadata(realm), Instant.now())).isTrue();
        assertThat(pass.auditor()).isEqualTo(audited.auditor().username());

        JsonNode jwt = EscrowRealm.json(askWarrant(Map.of())).required("warrant");
        Warrant warrant = Warrant.fromClaims(verified(jwt, Warrant.JWT_TYPE));
        assertThat(warrant.owners()).containsExactly(tagOf(veteran), vaultOf(veteran.account()));
        assertThat(warrant.to()).isEqualTo(warrant.pass().issuedAt());
        assertThat(admin.get(escrow.path("/admin-events")).toString())
                .contains(Warrant.idOf(jwt.asText()).toBase64Url(), "CLOAKROOM_AUDITOR_PASS")
                .doesNotContain("A lost laptop");

        assertThat(Stream.<Map<String, Object>>of(
                                Map.of("reason", " "),
                                Map.of("from", Instant.now().getEpochSecond() + 999),
                                Map.of("openingKey", "AAAA"),
                                Map.of("user", "nobody"))
                        .map(changes -> askWarrant(changes).statusCode()))
                .containsExactly(400, 400, 400, 404);
        admin.put(escrow.path(""), Map.of("adminEventsEnabled", false));
        assertThat(askWarrant(Map.of()).statusCode()).isEqualTo(409);
        admin.put(escrow.path(""), Map.of("adminEventsEnabled", true));
    }

    @Test
    void tagsResolveForCredentialsFromBeforeTheAuditAndForDeletedUsers() {
        HttpDevice leaver = HttpDevice.enrol(realm);
        String name = leaver.account().username();
        admin.delete(leaver.userPath());
        Account withoutWallet = realm.newAccount();

        JsonNode users = auditor.call(
                        audited.path("names"),
                        Map.of(
                                "version", 1,
                                "owners", List.of(text(tagOf(veteran)), text(tagOf(leaver)), SOME_KEY),
                                "ids",
                                        List.of(
                                                withoutWallet.id(),
                                                leaver.account().id(),
                                                "nobody")))
                .required("users");
        assertThat(users.findValuesAsText("username"))
                .containsExactly(veteran.account().username(), name, withoutWallet.username());
        assertThat(users.findValuesAsText("exists")).containsExactly("true", "false", "true");
        assertThat(users.at("/0/devices/0/id").asText()).isEqualTo(veteran.id());
        assertThat(users.at("/1/deviceBase").asText())
                .isEqualTo(IssuanceRequest.deviceAnchorBase(
                                HttpWallet.metadata(realm).realm(),
                                leaver.secrets().holder())
                        .encode()
                        .toBase64Url());
        assertThat(owners("name=" + name))
                .containsExactly(text(tagOf(leaver)), text(vaultOf(leaver.account())))
                .isEqualTo(owners("id=" + leaver.account().id()));
        assertThat(owners("name=" + withoutWallet.username())).containsExactly(text(vaultOf(withoutWallet)));

        assertThat(Stream.of("users?name=nobody", "users", "events?max=1001", "events?from=-1")
                        .map(route ->
                                auditor.send("GET", audited.path(route), null).statusCode()))
                .containsExactly(404, 400, 400, 400);
        Map<String, Object> tooMany = Map.of("version", 1, "owners", List.of(), "ids", Collections.nCopies(501, "a"));
        assertThat(auditor.send("POST", audited.path("names"), tooMany).statusCode())
                .isEqualTo(400);
    }

    @Test
    void whoeverIssuesOrRevokesLeavesAnEvent() {
        HttpDevice laptop = HttpDevice.enrol(realm);
        HttpDevice phone = laptop.addAnother();
        laptop.remove(phone);
        HttpDevice tablet = laptop.addAnother();
        tablet.rename("Tablet");
        String mirror = admin.get(laptop.userPath() + "/credentials")
                .valueStream()
                .filter(credential -> credential.path("userLabel").asText().startsWith("Tablet"))
                .findFirst()
                .orElseThrow()
                .required("id")
                .asText();
        admin.delete(laptop.userPath() + "/credentials/" + mirror);
        HttpDevice spare = laptop.addAnother();
        assertThat(laptop.logInAfresh()
                        .replaceSecret(new TestWallet(
                                laptop.secrets().holder(),
                                Scalar.random(RANDOMNESS),
                                laptop.secrets().deviceSecret())))
                .isEqualTo("200");
        // Only a sweep finds that the role's holders have lost it.
        String role = escrow.path("/roles/" + Subscribers.ROLE);
        String group = admin.post(escrow.path("/groups"), Map.of("name", "paying"));
        admin.post(escrow.path("/groups/" + group + "/role-mappings/realm"), List.of(admin.get(role)));
        admin.put(laptop.userPath() + "/groups/" + group, Map.of());
        laptop.renew();
        admin.delete(escrow.path("/groups/" + group));
        await().until(laptop::isRevoked);
        laptop.renew();
        admin.put(laptop.userPath(), Map.of("enabled", false));

        Map<String, String> names =
                Map.of(laptop.id(), "laptop", phone.id(), "phone", tablet.id(), "tablet", spare.id(), "spare");
        List<JsonNode> all = events("user=" + laptop.account().id());
        assertThat(all.stream()
                        .filter(event -> event.has("device"))
                        .map(event -> String.join(
                                        " ",
                                        event.path("type").asText().replace("CLOAKROOM_", ""),
                                        names.get(event.path("device").asText()),
                                        event.at("/details/by").asText(),
                                        event.at("/details/cause").asText())
                                .strip()))
                .containsExactly(
                        "DEVICE_ADDED laptop user",
                        "ISSUED laptop user",
                        "DEVICE_ADDED phone user",
                        "ISSUED phone user",
                        "DEVICE_REMOVED phone user",
                        "REVOKED phone user device-removed",
                        "DEVICE_ADDED tablet user",
                        "ISSUED tablet user",
                        "DEVICE_REMOVED tablet admin",
                        "REVOKED tablet admin device-removed",
                        "DEVICE_ADDED spare user",
                        "ISSUED spare user",
                        "SECRET_REPLACED laptop user",
                        "DEVICE_REMOVED spare user",
                        "REVOKED laptop user secret-replaced",
                        "REVOKED spare user secret-replaced",
                        "ISSUED laptop user",
                        "REVOKED laptop realm values-changed",
                        "ISSUED laptop user",
                        "REVOKED laptop realm values-changed",
                        "ISSUED laptop user",
                        "REVOKED laptop realm user-disabled");
        assertThat(IntStream.rangeClosed(0, all.size() / 7)
                        .mapToObj(page -> events("user=" + laptop.account().id() + "&max=7&first=" + page * 7))
                        .flatMap(List::stream))
                .containsExactlyElementsOf(all);
    }

    @Test
    void plainLoginsAreEventsTooWithNothingOfTheirSession() {
        Account account = realm.newAccount();
        String site = "https://crm.example";
        String client = realm.registerSite(site);
        new CodeFlow(realm.issuer()).accessToken(client, site + "/cloakroom/oidc-callback", account);

        List<JsonNode> events = events("user=" + account.id());

        assertThat(events).singleElement().satisfies(login -> {
            assertThat(login.path("type").asText()).isEqualTo("LOGIN");
            assertThat(login.path("client").asText()).isEqualTo(client);
            assertThat(login.path("details").fieldNames()).toIterable().containsExactly("auth_method");
        });
        long second = events.get(0).required("time").asLong() / 1000;
        assertThat(events("from=" + second + "&to=" + second)).containsAll(events);
        assertThat(events("user=" + account.id() + "&from=" + (second + 1))).isEmpty();
        assertThat(events("user=" + account.id() + "&to=" + (second - 1))).isEmpty();
    }

    @Test
    void aBridgeDemandsAReceiptForThatVeryLogin() {
        try (Bridge bridge = Bridge.onSharedKeycloak().existing(Map.of())) {
            bridge.setUp(realm.issuer());
            Visit visit = new Visit(bridge);
            SignOnRequest request = visit.begin();
            TestCredential ada = veteran.credential().knowing(visit.lists(request));
            TestDeposit.Kept kept =
                    HttpWallet.deposit(terms(), new TestDeposit(ada, terms(), request, Instant.now(), RANDOMNESS));

            Visit thief = new Visit(bridge);
            assertThat(Visit.refusal(thief.post(ada.respondUnrecorded(thief.begin(), RANDOMNESS))))
                    .isEqualTo("400 MALFORMED");
            HttpResponse<String> page = thief.post(
                    ada.prover(thief.begin(), RANDOMNESS).carrying(kept).respond());
            assertThat(Visit.refusal(page)).isEqualTo("403 UNRECORDED");
            assertThat(page.body()).contains("was not recorded in the login log");

            Bytes response = ada.prover(request, RANDOMNESS).carrying(kept).respond();
            assertThat(visit.claims(visit.follow(Http.location(visit.post(response))))
                            .has("sub"))
                    .isTrue();
        }
    }

    @Test
    void theWalletMayReachTheLogWhetherKeycloakServesItOrAnotherHost(@TempDir Path folder) {
        String site = folder.resolve("site").toString();
        PackagedCli.Run export =
                PackagedCli.runAsAdmin(List.of("wallet", "export", "--issuer=" + realm.issuer(), site));
        assertThat(export.status()).as(export.output()).isZero();

        for (String policy : List.of(
                Http.get(realm.walletUrl())
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow(),
                Unchecked.get(() -> Files.readString(folder.resolve("site/index.html"))))) {
            assertThat(policy).containsPattern("connect-src [^;]*https://\\*:\\*/v1/audit/[ ;]");
        }
    }

    @Test
    void seatsThatTheRealmServesDemandAReceipt() {
        assertThat(takeSeat(1, false)).isEqualTo("not_entitled");
        assertThat(takeSeat(1, true)).isEqualTo("pass");
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aNewEditionOfTheAuditorsChangesTheTermsAndKeepsTheirKey() {
        AuditTerms before = terms();
        TestCommittee board = audited.committee();
        TestCommittee smaller = board.handOver(List.of(0, 1), 2, board.members().subList(0, 2), RANDOMNESS);

        assertThat(escrow.approve(admin, smaller).statusCode()).isEqualTo(200);

        assertThat(terms().digest()).isNotEqualTo(before.digest());
        assertThat(terms().auditors()).contains(smaller.committee().listing());
        assertThat(HttpWallet.metadata(realm).committees()).isEmpty();
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void theCommandLineTurnsAuditOffAndOnAndTheDoctorFindsWhatIsWrong(@TempDir Path folder) throws Exception {
        RealmCli cli = new RealmCli(realm);
        String log = "--log=" + audited.log().url() + "/";
        assertThat(cli.run("audit", "--off").output()).contains("--yes");
        assertThat(cli.succeed("audit", "--off", "--yes")).contains("is not audited");
        assertThat(HttpWallet.metadata(realm).audit()).isEmpty();
        assertThat(auditor.send("POST", audited.path("pass"), null).statusCode())
                .isEqualTo(409);
        assertThat(takeSeat(2, false)).isEqualTo("pass");

        assertThat(cli.run("audit", log, "--log-key=" + SOME_KEY, "--yes").output())
                .contains("another key");
        assertThat(new RealmCli(LiveRealm.shared()).run("audit", log, "--yes").output())
                .contains("does not audit");
        TestCommittee next = TestCommittee.form("Next Board", realm.issuer(), 2, 2, RANDOMNESS);
        Path file = Files.writeString(
                folder.resolve("committee.txt"),
                new Armor(Armor.Kind.COMMITTEE, next.endorsed().encode()).text());
        List<String> approve =
                new ArrayList<>(List.of("realm", "committee", "approve", "--auditors", "--yes", file.toString()));
        approve.addAll(audited.options());
        assertThat(PackagedCli.runAsAdmin(approve).output()).contains("approved as auditors");
        assertThat(cli.succeed("audit", log, "--auditors=next board", "--yes"))
                .contains(audited.logKey(), "is audited", "Next Board: 2 of Authority 1, Authority 2");
        assertThat(terms().auditors()).contains(next.committee().listing());
        assertThat(cli.succeed("doctor", "--sample=0")).contains("No problems found");

        admin.put(escrow.path(""), Map.of("eventsEnabled", false));
        realm.configure(Map.of("auditLogKey", SOME_KEY, "revocation", "false", "auditRetention", "60"));
        RealmCli.Run doctor = cli.run("doctor", "--sample=0");
        assertThat(doctor.output())
                .contains(
                        "not the realm's auditLogKey",
                        "audited but revocation is off",
                        "does not save user events",
                        "forgets sooner");
        assertThat(doctor.status()).isEqualTo(3);
        assertThat(auditor.get(audited.path("events")).required("saved").asBoolean())
                .isFalse();
        audited.log().stop();
        assertThat(cli.run("doctor", "--sample=0").output()).contains("without the audit log");
    }

    @Test
    void aRealmThatLostItsAuditorsPublishesNothingRatherThanTermsWithoutThem() {
        LiveRealm imported = LiveRealm.create(Map.of(
                "auditLog",
                List.of("https://log.example"),
                "auditLogKey",
                List.of(SOME_KEY),
                "auditors",
                List.of(SOME_KEY)));

        assertThat(Http.get(imported.issuer() + "/.well-known/cloakroom").statusCode())
                .isEqualTo(503);
        assertThat(admin.get("/" + imported.name() + "/cloakroom").findValuesAsText("code"))
                .contains("auditors_missing");
        admin.delete("/" + imported.name());
    }

    private static AuditTerms terms() {
        return HttpWallet.metadata(realm).audit().orElseThrow();
    }

    private static String takeSeat(int seat, boolean recorded) {
        Service family = SeatCalls.service(realm, "family");
        TestSubscriber subscriber = new TestSubscriber(veteran.credential(), family, seat);
        Nonce nonce = Nonce.random(RANDOMNESS);
        long t = SeatCalls.roomyEpoch(family);
        List<RevocationList> lists = PublishedLists.of(realm).lists();
        Bytes login = recorded
                ? subscriber.loginRecorded(
                        nonce, t, 1, lists, terms(), Instant.now(), deposit -> HttpWallet.deposit(terms(), deposit))
                : subscriber.login(nonce, t, 1, lists, RANDOMNESS);
        return SeatCalls.atRealm(realm.issuer(), "family").post("login", login).outcome();
    }

    private static void assertRefused(String setting, String value, String cause) {
        assertThatThrownBy(() -> realm.configure(setting, value)).hasMessageContaining(cause);
    }

    private static int withdraw(TestCommittee committee) {
        return admin.send("DELETE", escrow.path("/cloakroom/escrow/committees/" + keyOf(committee)), null)
                .statusCode();
    }

    private static HttpResponse<String> askWarrant(Map<String, Object> changes) {
        Map<String, Object> request = new HashMap<>(Map.of(
                "version",
                1,
                "user",
                veteran.account().id(),
                "from",
                0,
                "to",
                Instant.now().getEpochSecond() + 600,
                "reason",
                "A lost laptop",
                "openingKey",
                SOME_KEY));
        request.putAll(changes);
        return auditor.send("POST", audited.path("warrants"), request);
    }

    private static Map<String, Object> verified(JsonNode jwt, String type) {
        return Unchecked.get(() -> {
            JWSObject signed = JWSObject.parse(jwt.asText());
            JWKSet keys = JWKSet.parse(
                    Http.get(realm.issuer() + "/protocol/openid-connect/certs").body());
            assertThat(signed.verify(new RSASSAVerifier(
                            keys.getKeyByKeyId(signed.getHeader().getKeyID()).toRSAKey())))
                    .isTrue();
            assertThat(signed.getHeader().getType()).hasToString(type);
            return signed.getPayload().toJSONObject();
        });
    }

    private static List<JsonNode> events(String query) {
        return auditor.get(audited.path("events?" + query))
                .required("events")
                .valueStream()
                .toList();
    }

    private static List<String> owners(String query) {
        return auditor.get(audited.path("users?" + query))
                .required("owners")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private static Owner tagOf(HttpDevice device) {
        return Owner.ofTag(EscrowedTag.tagOf(device.secrets().holder()));
    }

    private static Owner vaultOf(Account account) {
        return Owner.ofVault(Ids.account(realm.issuer(), account.id()));
    }

    private static String text(Owner owner) {
        return owner.bytes().toBase64Url();
    }

    private static String keyOf(TestCommittee committee) {
        return committee.committee().key().encode().toBase64Url();
    }
}
