package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.SeatGateway;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.subscription.Login;
import org.cloakroom.core.subscription.Passes;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.demo.Radio;
import org.cloakroom.demo.SiteServer;
import org.cloakroom.it.escrow.Cli;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Display;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Nginx;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.subscription.SeatCalls;
import org.cloakroom.it.subscription.Subscribers;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;

/** The three uses of a subscription, against Keycloak. ClusterIT has the races between nodes. */
class SubscriptionIT {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<Display> DISPLAYS = List.of(Display.ALL.get(0), Display.ALL.get(3));

    @RegisterExtension
    final Stage stage = new Stage();

    private final int port = FreePort.next();
    private final LiveRealm realm = LiveRealm.withoutCloakroom();
    private final AdminClient admin = TestKeycloak.running().admin();
    private final Subscribers subscribers = new Subscribers(realm, admin);

    @TempDir
    Path folder;

    private String photographed = "";

    @ParameterizedTest
    @ValueSource(strings = {"site", "realm"})
    void theWalletKeepsOneSeatAtTheRadioUntilTheListenerBecomesAnonymous(String server) throws Exception {
        String origin = "http://radio.localhost:" + port;
        Service radio = define("radio origin=" + origin + " role=premium epoch=15s server=" + server);
        Server site = SiteServer.serve(
                port,
                Radio.app(RelyingParty.builder(realm.issuer(), origin)
                        .metadataFile(folder.resolve("radio"))
                        .build()));
        try {
            Visitor ada = new Visitor(stage.browser(), subscribers.newAccount());
            Browser browser = ada.browser();
            browser.open(origin + "/");
            ada.enrol();
            ada.wallet().on(Screen.SEAT_CONSENT);
            Axe.audit(browser, "seat-consent-" + server, DISPLAYS);
            SeatCalls.roomyEpoch(radio);
            String keeper = browser.window();
            ada.wallet().proceed();
            String player = browser.switchToWindowAt(origin);
            browser.find(By.id("radio"));
            assertThat(browser.run("return window.opener")).isNull();
            browser.saveScreenshot("radio");
            String cookie = browser.cookie("cloakroom-seat");
            // A page may make a sound only after a click.
            browser.find(By.tagName("h1")).click();
            browser.run("""
                    const audio = document.querySelector('audio');
                    audio.muted = true;
                    audio.play().catch((error) => document.body.append(error));
                    fetch('/stream.wav?copy').then(async ({ body }) => { for await (const chunk of body) window.lastChunk = Date.now(); }).catch(() => window.wasCut = true);""");
            browser.until(
                    "sound", () -> (Boolean) browser.run("return document.querySelector('audio').currentTime > 0"));

            browser.switchTo(keeper);
            ada.wallet().on(Screen.SEAT);
            browser.run("addEventListener('popstate', () => window.wentBack = true); history.back()");
            browser.until("going back", () -> (Boolean) browser.run("return window.wentBack"));
            browser.find(By.cssSelector("[data-state=active]"));
            browser.run("location.reload()");
            browser.until("the reloaded page", () -> browser.run("return window.wentBack") == null);
            browser.find(By.cssSelector("[data-state=active]"));
            Axe.audit(browser, "seat", DISPLAYS);
            String secondTab = browser.switchToNewTab();
            browser.open(realm.walletUrl());
            browser.find(By.cssSelector("button[data-seat=radio]")).click();
            browser.find(By.cssSelector("[data-state=active]"));
            browser.closeWindow(keeper, player);
            long inTwoEpochs = radio.startOf(radio.epochAt(Instant.now()) + 2)
                    .plusSeconds(1)
                    .toEpochMilli();
            browser.until("music after two re-ups", () ->
                    (Boolean) browser.run("return window.lastChunk > arguments[0]", inTwoEpochs));
            assertThat(browser.cookie("cloakroom-seat")).isEqualTo(cookie);

            browser.switchTo(secondTab);
            ada.wallet().choose("Become anonymous again");
            browser.find(By.cssSelector("[data-state=leaving], [data-state=lapsed]"));
            browser.saveScreenshot("seat-leaving");
            browser.switchTo(player);
            browser.until("the cut", () -> (Boolean) browser.run("return window.wasCut"));
            browser.open(origin + "/");
            ada.wallet().on(Screen.SEAT_CONSENT);
        } finally {
            site.stop();
        }
    }

    @Test
    void aLoginAheadOutlastsTheWalletsWindowAndASecondDeviceIsToldWhenTheSeatFrees() throws Exception {
        String origin = "http://radio.localhost:" + port;
        Service radio = define("radio origin=" + origin + " role=premium epoch=15s run=8");
        Server site = SiteServer.serve(
                port,
                Radio.app(RelyingParty.builder(realm.issuer(), origin)
                        .metadataFile(folder.resolve("radio"))
                        .build()));
        try {
            Visitor laptop = new Visitor(stage.browser(), subscribers.newAccount());
            laptop.browser().open(origin + "/");
            String recoveryKey = laptop.enrol();
            String keeper = laptop.browser().window();
            laptop.wallet().on(Screen.SEAT_CONSENT).toggle("ahead").proceed();
            String player = laptop.browser().switchToWindowAt(origin);
            laptop.browser().find(By.id("radio"));
            Instant pastAPlainLogin = radio.startOf(radio.epochAt(Instant.now()) + 2);
            laptop.browser().closeWindow(keeper, player);

            Visitor phone = new Visitor(stage.browser(), laptop.account());
            phone.browser().open(origin + "/");
            phone.logIn().on(Screen.RESTORE).typeRecoveryKey(recoveryKey).proceed();
            phone.wallet().on(Screen.SEAT_CONSENT).proceed();
            assertThat(phone.wallet().on(Screen.SEAT_IN_USE).text()).containsPattern("[0-9]:[0-9]{2}");
            Axe.audit(phone.browser(), "seat-in-use", DISPLAYS);

            await().atMost(PATIENCE).until(() -> Instant.now().isAfter(pastAPlainLogin));
            laptop.browser().open(origin + "/");
            assertThat(laptop.browser().text()).contains("You are on the air");
        } finally {
            site.stop();
        }
    }

    @Test
    void keycloakAdmitsEachSeatOnceAndOnlyWhileTheSubscriptionLasts() {
        realm.enableCloakroom(Map.of(
                "services",
                List.of(
                        "family origin=https://family.example role=premium seats=3 epoch=1h server=realm",
                        "news origin=https://news.example until=birthdate epoch=1h server=realm",
                        "own origin=https://own.example role=premium",
                        "unsafe origin=https://unsafe.example until=lastName server=realm")));
        Service family = SeatCalls.service(realm, "family");
        Service news = SeatCalls.service(realm, "news");
        HttpDevice ada = subscribers.enrol();
        long t = SeatCalls.roomyEpoch(family);
        Function<TestSubscriber, String> login = seat -> SeatCalls.atRealm(realm.issuer(), seat.service.name())
                .post(
                        "login",
                        seat.login(
                                Nonce.random(RANDOMNESS),
                                t,
                                1,
                                PublishedLists.of(realm).lists(),
                                RANDOMNESS))
                .outcome();

        assertThat(IntStream.of(0, 1, 2, 3).mapToObj(j -> login.apply(new TestSubscriber(ada.credential(), family, j))))
                .containsExactly("pass", "pass", "pass", "not_entitled");
        assertThat(Stream.of(ada.addAnother(), ada.renew())
                        .map(device -> login.apply(new TestSubscriber(device.credential(), family, 1))))
                .containsOnly("seat_in_use");
        assertThat(login.apply(new TestSubscriber(HttpDevice.enrol(realm).credential(), family, 0)))
                .isEqualTo("not_entitled");
        assertThat(login.apply(new TestSubscriber(ada.credential(), SeatCalls.service(realm, "own"), 0)))
                .isEqualTo("unknown_service");

        // The date of birth stands in for an end date, as the one date that only admins can set here.
        LocalDate today = LocalDate.ofInstant(news.startOf(t), ZoneOffset.UTC);
        assertThat(Stream.of(today, today.minusDays(1))
                        .map(end ->
                                HttpDevice.enrol(realm, realm.newAccount("Ada", Map.of("birthdate", end.toString()))))
                        .map(device -> login.apply(new TestSubscriber(device.credential(), news, 0))))
                .containsExactly("pass", "not_entitled");
        assertThat(HttpWallet.metadata(realm).services())
                .extracting(Service::name)
                .doesNotContain("unsafe");
        assertThat(admin.get("/" + realm.name() + "/cloakroom").findValuesAsText("code"))
                .contains("service_not_listed");

        HttpDevice leaver = subscribers.enrol();
        admin.delete(leaver.userPath());
        assertThat(login.apply(new TestSubscriber(leaver.credential(), family, 0)))
                .isEqualTo("not_entitled");
    }

    @Test
    void afterALeakKeycloakSignsPassesWithANewKey() {
        Service before = define("family origin=https://family.example role=premium seats=2 epoch=1h server=realm");
        HttpDevice ada = subscribers.enrol();
        Passes passes = new Passes(HttpWallet.metadata(realm).realm(), before);
        String rotate = "/" + realm.name() + "/cloakroom/rotate?when=immediate";
        admin.post(rotate, Map.of());
        assertThat(SeatCalls.service(realm, "family")).isEqualTo(before);
        Bytes earlier = passAtRealm(new TestSubscriber(ada.renew().credential(), before, 0));
        passes.verify(earlier, before.passKey());

        admin.post(rotate + "&keys=all", Map.of());

        Service after = SeatCalls.service(realm, "family");
        passes.verify(passAtRealm(new TestSubscriber(ada.renew().credential(), after, 1)), after.passKey());
        assertThatThrownBy(() -> passes.verify(earlier, after.passKey())).hasMessageContaining("not signed");
    }

    @Test
    void nginxAddsTheSharedCredentialForSeatedReadersAlone() throws Exception {
        String origin = "http://news.localhost:" + port;
        Service news = define("news origin=" + origin + " role=premium epoch=15s server=realm");
        TestSubscriber ada = new TestSubscriber(subscribers.enrol().credential(), news, 0);
        List<Map<String, List<String>>> seenUpstream = new CopyOnWriteArrayList<>();
        HttpServer upstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        upstream.createContext("/", exchange -> {
            seenUpstream.add(Map.copyOf(exchange.getRequestHeaders()));
            exchange.getResponseHeaders().add("Set-Cookie", "upstream-session=1");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        upstream.start();
        try (Children children = new Children()) {
            startAccessProxy(children, origin, upstream.getAddress().getPort());
            SeatCalls proxy = SeatCalls.atGateway(port);
            SeatCalls keycloak = SeatCalls.atRealm(realm.issuer(), "news");
            SeatCalls.Invitation invitation = proxy.visit("/article?id=7");
            assertThat(proxy.get(SeatGateway.PATH + "check", "").statusCode()).isEqualTo(404);
            assertThat(Http.postForm("http://" + Loopback.ADDRESS + ":" + port + "/comment", "text=hello")
                            .statusCode())
                    .isEqualTo(403);
            long t = SeatCalls.roomyEpoch(news);
            HttpResponse<String> entered = proxy.enter(
                    invitation,
                    keycloak.post(
                            "login",
                            ada.login(
                                    invitation.nonce(),
                                    t,
                                    1,
                                    PublishedLists.of(realm).lists(),
                                    RANDOMNESS)));
            String cookie = SeatCalls.cookieIn(entered);
            assertThat(Http.location(entered)).isEqualTo("/article?id=7");
            assertThat(seenUpstream).isEmpty();

            HttpResponse<String> article = proxy.get("/article?id=7", cookie);

            assertThat(article.statusCode()).isEqualTo(200);
            assertThat(Http.send(HttpRequest.newBuilder(URI.create(proxy.base()).resolve("/password"))
                                    .header("Cookie", cookie)
                                    .DELETE())
                            .statusCode())
                    .isEqualTo(403);
            assertThat(article.headers().firstValue("Set-Cookie")).isEmpty();
            assertThat(seenUpstream)
                    .singleElement()
                    .satisfies(headers -> assertThat(headers)
                            .containsEntry("Authorization", List.of("Basic c2hhcmVkOnNlY3JldA=="))
                            .doesNotContainKeys("Cookie", "User-agent"));
            assertThat(proxy.post(
                                    "pass",
                                    keycloak.post("re-up", ada.reUp(Login.sessionOf(invitation.nonce()), t, RANDOMNESS))
                                            .body())
                            .status())
                    .isEqualTo(204);
            await().atMost(PATIENCE).until(() -> Instant.now().isAfter(news.startOf(t + 1)));
            assertThat(proxy.get("/", cookie).statusCode()).isEqualTo(200);
            await().atMost(PATIENCE).until(() -> Instant.now().isAfter(news.startOf(t + 2)));
            assertThat(Http.location(proxy.get("/", cookie))).contains("#seat=");
        } finally {
            upstream.stop(0);
        }
    }

    @Test
    void aGateReadsAPassThatWasMadeOfflineAndLocksItOutAcrossAnEpochsEnd() throws Exception {
        Service metro =
                define("metro origin=https://metro.example role=premium until=birthdate epoch=30s run=1 server=gate");
        Account rider = subscribers.newAccount();
        ObjectNode user = (ObjectNode) admin.get("/" + realm.name() + "/users/" + rider.id());
        user.withObjectProperty("attributes").putPOJO("birthdate", List.of("2099-12-31"));
        admin.put("/" + realm.name() + "/users/" + rider.id(), user);
        Visitor ada = new Visitor(stage.browser(), rider);
        ada.enrolFromHome(realm.walletUrl());
        Cli gate = new Cli(folder, Map.of());
        assertThat(gate.run("gate", "sync", "--dir=gate", "--issuer=" + realm.issuer())
                        .succeeded()
                        .output())
                .contains("Services: metro");
        Function<Path, Cli.Run> read =
                picture -> gate.run("gate", "read", "--dir=gate", "--service=metro", "--json", picture);
        admin.delete("/" + realm.name());
        ada.browser().devTools("Network.enable", Map.of());
        ada.browser()
                .devTools(
                        "Network.emulateNetworkConditions",
                        Map.of("offline", true, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));

        ada.wallet().choose("Show pass for metro").on(Screen.TRANSIT_PASS);
        Axe.audit(ada.browser(), "transit-pass", DISPLAYS);
        long t = SeatCalls.roomyEpoch(metro);
        Path first = photograph(ada.browser(), metro, t);

        assertThat(read.apply(first).succeeded().output())
                .contains("\"admit\":true", metro.startOf(t + 2).toString());
        assertThat(read.apply(first))
                .satisfies(again -> assertThat(again.status() + again.output())
                        .startsWith("3")
                        .contains("seat_in_use"));
        assertThat(read.apply(photograph(ada.browser(), metro, t + 1)).output())
                .contains("seat_in_use", metro.startOf(t + 2).toString());
        assertThat(read.apply(photograph(ada.browser(), metro, t + 2)).output()).contains("\"admit\":true");
        assertThat(read.apply(first).output()).contains("wrong_epoch");
        read.apply(folder.resolve("gate/issuer")).assertRefused("is not a PNG or JPEG picture");
    }

    private Bytes passAtRealm(TestSubscriber seat) {
        long t = SeatCalls.roomyEpoch(seat.service);
        Bytes login = seat.login(
                Nonce.random(RANDOMNESS), t, 1, PublishedLists.of(realm).lists(), RANDOMNESS);
        SeatCalls.Answer answer =
                SeatCalls.atRealm(realm.issuer(), seat.service.name()).post("login", login);
        assertThat(answer.outcome()).isEqualTo("pass");
        return answer.body();
    }

    private Service define(String row) {
        realm.enableCloakroom(Map.of("services", List.of(row)));
        return SeatCalls.service(realm, row.substring(0, row.indexOf(' ')));
    }

    /** Once the wallet has had time to make the code of that epoch. */
    private Path photograph(Browser browser, Service service, long t) throws IOException {
        await().atMost(PATIENCE)
                .until(() -> Instant.now().isAfter(service.startOf(t).plusSeconds(3)));
        photographed = browser.until("a code other than the last one photographed", () -> {
            String modules = browser.find(By.cssSelector("[data-qr] path")).getDomAttribute("d");
            return photographed.equals(modules) ? null : modules;
        });
        return Files.write(
                folder.resolve(t + ".png"),
                browser.find(By.cssSelector("[data-qr]")).getScreenshotAs(OutputType.BYTES));
    }

    /** The published configuration, with other ports. */
    private void startAccessProxy(Children children, String origin, int upstreamPort) throws Exception {
        int gatewayPort = FreePort.next();
        Path root = Checkout.current().root();
        ProcessBuilder gateway = new ProcessBuilder(
                Children.javaExecutable(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                root.resolve("cli/target/cloakroom-cli.jar").toString(),
                "gateway",
                "--issuer=" + realm.issuer(),
                "--origin=" + origin,
                "--port=" + gatewayPort,
                "--metadata-file=" + folder.resolve("gateway.json"));
        children.start("The gateway", gateway, folder.resolve("gateway.log"))
                .awaitReady(() -> Loopback.isListening(gatewayPort));
        Nginx.start(
                folder.resolve("nginx"),
                children,
                port,
                Files.readString(root.resolve("it/access-proxy/access-proxy.conf"))
                        .replace(":8088", ":" + port)
                        .replace(":8089", ":" + upstreamPort)
                        .replace(":8090", ":" + gatewayPort));
    }
}
