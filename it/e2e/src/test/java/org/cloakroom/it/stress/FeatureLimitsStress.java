package org.cloakroom.it.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestPbcDevice;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.cards.CardRealm;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.pbc.PasswordRealm;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The limits of Keycloak as a bridge, and with device passwords, revoked cards and auditors, in a heap of 512 MB. */
@Isolated
class FeatureLimitsStress {
    private static final int MIB = 1024 * 1024;
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String PASSWORD = "correct horse";

    private final Production keycloak = Production.running();
    private final long pid = keycloak.pid();

    @AfterEach
    void itHasNotRunOutOfMemory() {
        assertThat(Production.running().pid()).as("Keycloak's process").isEqualTo(pid);
        assertThat(keycloak.output().contains("OutOfMemoryError"))
                .as("out of direct memory")
                .isFalse();
    }

    @Test
    void aBridge() {
        LiveRealm realm = Production.newRealm(Map.of());
        TestCredential user = HttpDevice.enrol(realm).credential();
        try (Bridge bridge =
                new Bridge(keycloak.url(), realm.admin(), keycloak.url().replace("localhost", Loopback.ADDRESS))) {
            bridge.setUp(realm.issuer());
            IntFunction<String> field = length ->
                    Crowd.post(bridge.origin() + RelyingParty.RESPONSE_PATH, FORM, "response=" + "A".repeat(length));

            assertThat(field.apply(64 * 1024)).startsWith("400");
            assertThat(field.apply(64 * 1024 + 1)).startsWith("413");
            assertAllRefused(field);
            Visit oldest = new Visit(bridge);
            SignOnRequest request = oldest.begin();
            double before = Jvm.liveHeapMegabytes(pid);
            Crowd.each(4, 1000, i -> new Visit(bridge).begin());
            System.out.printf("An abandoned login at a bridge holds %.1f kB%n", Jvm.liveHeapMegabytes(pid) - before);

            assertThat(oldest.claims(oldest.follow(oldest.answer(request, user)))
                            .has("sub"))
                    .isTrue();
        }
    }

    @Test
    void devicePasswords() {
        LiveRealm live = Production.newRealm();
        PasswordRealm realm = PasswordRealm.in(live, keycloak.url(), live.admin());
        Account ada = live.newAccount();
        List<TestPbcDevice> devices = Crowd.each(1, 20, i -> Tab.enrol(realm, ada, PASSWORD));
        Tab further = new Tab(realm, "app").fallBack(ada);
        assertThat(further.confirm(further.issue(PASSWORD, ""), PASSWORD, "").outcome())
                .startsWith("You have too many");

        assertAllRefused(length -> Crowd.post(
                live.issuer() + "/login-actions/authenticate", FORM, "step=login&token=" + "A".repeat(length)));
        IntFunction<String> withTokens = count -> {
            Tab tab = new Tab(realm, "app");
            Bytes[] tokens = new Bytes[count];
            Arrays.fill(tokens, tab.token(devices.get(0), PASSWORD, "login", ada.username()));
            return tab.send("login", ada.username(), tokens).outcome();
        };
        assertThat(withTokens.apply(9)).isNotEqualTo("in");
        assertThat(Crowd.each(
                        64,
                        64,
                        i -> new Tab(realm, "app")
                                .logIn(ada.username(), devices.get(i % 20), "wrong")
                                .outcome()))
                .allMatch(outcome -> outcome.contains("password"));

        assertThat(withTokens.apply(8)).isEqualTo("in");
    }

    @Test
    void aFullListOfRevokedCards() throws IOException {
        CardDesk desk = CardDesk.in(Production.newRealm(Map.of()));
        List<CardRealm.Issued> cards =
                Crowd.each(1, 3, i -> desk.issue(desk.realm().newAccount()));
        assertThat(desk.revoke(cards.get(0).code())).startsWith("200");
        keycloak.records().fillRevokedCards(desk.realm(), 6249);
        assertThat(desk.revoke(cards.get(1).code())).startsWith("200");
        keycloak.records().fillRevokedCards(desk.realm(), 6250);
        assertThat(Crowd.each(64, 64, i -> desk.revoke(cards.get(2).code())))
                .allMatch(answer -> answer.startsWith("503") && answer.contains("is full"));

        URI bulletin = URI.create(desk.realm().issuer() + "/cloakroom-cards");
        HttpRequest.Builder head = HttpRequest.newBuilder(bulletin).method("HEAD", HttpRequest.BodyPublishers.noBody());
        assertThat(Crowd.each(1, 32, i -> Http.send(head).statusCode())).containsOnly(200);
        assertThat(Crowd.each(8, 32, i -> Http.get(bulletin.toString()).body().length()))
                .allMatch(length -> length > 4_000_000);
        whileClientsNeverRead(bulletin, 300, () -> {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> Http.get(bulletin.toString()).body().contains("\"busy\""));
            HttpDevice.enrol(desk.realm());
        });

        await().atMost(Duration.ofSeconds(30))
                .until(() -> Http.get(bulletin.toString()).statusCode() == 200);
        assertThat(desk.issuer("").bulletin().revokedCount()).isEqualTo(100_000);
    }

    @Test
    void theAuditorsRoutes(@TempDir Path folder) {
        AuditedLog audited = new AuditedLog(folder);
        audited.log.close();
        EscrowRealm admins = new EscrowRealm(audited.realm, audited.realm.admin());
        AdminClient auditor = admins.as(admins.newAdmin("cloakroom-audit"));
        String base = "/" + audited.realm.name() + "/cloakroom/audit/";
        IntFunction<Integer> names = count -> {
            List<String> unknown = Crowd.each(
                    1, count, i -> Randomness.secure().bytes(G1.LENGTH).toBase64Url());
            return auditor.send("POST", base + "names", Map.of("version", 1, "ids", unknown, "owners", unknown))
                    .statusCode();
        };
        IntFunction<Integer> body = length -> auditor.send(
                        "POST",
                        base + "names",
                        Map.of("version", 1, "x", "x".repeat(length - "{'version':1,'x':''}".length())))
                .statusCode();
        Function<String, Integer> events =
                query -> auditor.send("GET", base + "events?" + query, null).statusCode();

        assertThat(body.apply(MIB)).isEqualTo(400);
        assertThat(body.apply(MIB + 1)).isEqualTo(413);
        assertThat(events.apply("max=1001")).isEqualTo(400);
        assertThat(events.apply("first=1000001")).isEqualTo(400);
        assertThat(events.apply("max=1000&first=1000000")).isEqualTo(200);
        assertThat(names.apply(501)).isEqualTo(400);
        assertThat(Crowd.each(4, 4, i -> names.apply(500))).containsOnly(200);
    }

    private static void assertAllRefused(IntFunction<String> post) {
        for (int length : List.of(64 * 1024, MIB, 4 * MIB)) {
            assertThat(Crowd.each(64, 64, i -> post.apply(length)))
                    .as("%d bytes", length)
                    .allMatch(answer -> answer.matches("(?s)4.*|cut off"));
        }
    }

    /** Each asks thrice, so that the system's buffers cannot hold its answers. The check comes after ten seconds. */
    private static void whileClientsNeverRead(URI url, int clients, Runnable check) throws IOException {
        byte[] requests = ("GET " + url.getPath() + " HTTP/1.1\r\nHost: localhost\r\n\r\n")
                .repeat(3)
                .getBytes(UTF_8);
        List<Socket> stalled = new ArrayList<>();
        try {
            for (int i = 0; i < clients; i++) {
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), url.getPort());
                stalled.add(socket);
                socket.getOutputStream().write(requests);
            }
            Unchecked.run(() -> Thread.sleep(10_000));
            check.run();
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }
}
