package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.it.pages.Screen.HOME;
import static org.cloakroom.it.pages.Screen.RESTORE;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.AccessLog;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.OidcApp;
import org.cloakroom.it.harness.ReminderCookie;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.StaticHost;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletOwner;
import org.cloakroom.it.pages.WalletOwner.Detour;
import org.cloakroom.it.pages.WalletPage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.By;

/** The exported wallet on an origin of its own, behind nginx as docs/hosting.md configures it. */
@Isolated
class StaticWalletIT {
    @AutoClose
    private static StaticHost host;

    @AutoClose
    private static OidcApp app;

    private static LiveRealm realm;

    @RegisterExtension
    final Stage stage = new Stage();

    private final AccessLog keycloakLog = TestKeycloak.running().accessLog();

    @BeforeAll
    static void export() {
        host = new StaticHost();
        realm = LiveRealm.create(Map.of());
        app = new OidcApp(realm);
        host.export(realm);
    }

    @BeforeEach
    void publish() {
        host.start();
        realm.configure("walletUrl", host.url());
    }

    @AfterEach
    void stopHost() {
        host.stop();
    }

    @Test
    void keycloakSendsNoCodeAndARepeatSignOnReachesNeitherItNorTheHost() {
        TestSite forum = stage.site(Site.FORUM, realm);
        WalletOwner ada = owner();
        List<Me> seen = new ArrayList<>();

        assertThat(keycloakLog.during(() -> seen.add(ada.visitor().firstSignOn(forum))))
                .noneMatch(line -> line.contains("/resources/cloakroom-wallet/") || line.contains("forum.localhost"));
        assertThat(host.accessLog()
                        .during(() -> assertThat(ada.due().logInToApp()).isEqualTo(Detour.RENEWED)))
                .anyMatch(line -> line.contains("renew.html"))
                .noneMatch(line -> line.contains("grant") || line.contains("app-") || line.contains("http://"));
        ada.browser().stopServiceWorkers();
        assertThat(host.accessLog()
                        .during(() -> assertThat(keycloakLog.during(
                                        () -> seen.add(ada.visitor().signOn(forum))))
                                .isEmpty()))
                .isEmpty();

        assertThat(seen.get(1)).isEqualTo(seen.get(0));
        for (String file : List.of("wallet.js", "curve.wasm", "sw.js", "index.html", "renew.html", "config.json")) {
            assertThat(Http.get(realm.walletUrl() + file).statusCode()).as(file).isEqualTo(404);
        }
        assertThat(Http.location(Http.get(realm.walletUrl()))).isEqualTo(host.url());
    }

    @Test
    void movingTheWalletCostsOnlyTheRecoveryKeyWhichTheOldOneStillShows() {
        realm.configure("walletUrl", "");
        TestSite forum = stage.site(Site.FORUM, realm);
        WalletOwner owner = owner();
        Visitor ada = owner.visitor();
        ada.beginSignOn(forum);
        String recoveryKey = ada.enrol();
        Me before = ada.consent();

        realm.configure("walletUrl", host.url());
        forum.restart();

        assertThat(owner.due().logInToApp()).isEqualTo(Detour.NONE);
        ada.browser().open(realm.walletUrl());
        ada.browser().find(By.xpath("//summary[.='Show my recovery key']")).click();
        assertThat(ada.browser().find(By.cssSelector(".key code")).getText()).isEqualTo(recoveryKey);
        ada.beginSignOn(forum);
        ada.logIn().on(RESTORE);
        assertThat(ada.browser().url()).startsWith(host.url());
        ada.browser().saveScreenshot("static-wallet-restore");
        ada.wallet().typeRecoveryKey(recoveryKey).proceed();
        assertThat(ada.consent()).isEqualTo(before);
    }

    @Test
    void aSiteThatPinsTheWalletIgnoresWhereKeycloakPoints() {
        TestSite pinning = stage.site(Site.FORUM, realm.issuer(), (site, builder) -> builder.wallet(host.url()));
        Visitor ada = owner().visitor();
        Me first = ada.firstSignOn(pinning);

        realm.configure("walletUrl", "");
        pinning.restart();

        assertThat(Http.location(stage.site(Site.FORUM, realm).get("/cloakroom/sign-in")))
                .startsWith(realm.walletUrl());
        assertThat(Http.location(pinning.get("/cloakroom/sign-in"))).startsWith(host.url());
        assertThat(ada.signOn(pinning)).isEqualTo(first);
    }

    @Test
    void aHostThatIsDownSilentOrWronglySetUpHoldsUpNoLogin() throws IOException {
        WalletOwner ada = owner().enrolAt(host.url());

        host.stop();
        assertThat(ada.due().logInToApp()).as("down").isEqualTo(Detour.TURNED_BACK);
        assertThat(ada.logInToApp()).as("the next login").isEqualTo(Detour.NONE);
        try (ServerSocket silent = new ServerSocket(host.port(), 5, InetAddress.getLoopbackAddress())) {
            assertThat(ada.due().logInToApp()).as("silent on %s", silent).isEqualTo(Detour.TURNED_BACK);
        }

        String page = Files.readString(host.file("renew.html"));
        host.start();
        try {
            Files.writeString(host.file("renew.html"), page.replace(realm.issuer(), realm.issuer() + "-other"));
            assertThat(ada.due().logInToApp()).as("another realm's").isEqualTo(Detour.TURNED_BACK);
            Files.delete(host.file("renew.html"));
            assertThat(ada.due().logInToApp()).as("no page").isEqualTo(Detour.TURNED_BACK);
        } finally {
            Files.writeString(host.file("renew.html"), page);
        }
        assertThat(ada.due().logInToApp()).isEqualTo(Detour.RENEWED);
    }

    @Test
    void noLoginPassesThroughAWalletThatChromiumMightWipeForIt() {
        WalletOwner ada = owner().enrolAt(host.url());

        ReminderCookie.makeDue(ada.browser(), realm, Duration.ofDays(39));
        assertThat(ada.logInToApp()).isEqualTo(Detour.RENEWED);
        ReminderCookie.makeDue(ada.browser(), realm, Duration.ofDays(2));
        assertThat(ada.logInToApp()).isEqualTo(Detour.NONE);

        ada.browser().open(host.url());
        ada.visitor().wallet().setUpOrRenew();
        assertThat(ada.visitor().wallet().notice()).contains("up to date");
        assertThat(ada.due().logInToApp()).isEqualTo(Detour.RENEWED);
    }

    @Test
    void withoutItsHeadersTheWalletStillRefusesFramesAndForeignScripts() {
        host.stop();
        host.start(configuration -> configuration.replaceAll("add_header .*", ""));
        Browser browser = stage.browser();

        browser.open(host.origin() + "/wallet.css");
        browser.run(
                "document.body.replaceChildren(Object.assign(document.createElement('iframe'), {src: '/', width: 600, height: 300}))");
        browser.until(
                "a refusal",
                () -> browser.run("return frames[0].document.body.innerText.includes('does not run inside')"));
        browser.saveScreenshot("static-wallet-framed");

        browser.open(host.url());
        new WalletPage(browser).on(HOME);
        assertThat(browser.run("""
                document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
                return window.ran ?? false;
                """)).isEqualTo(false);
    }

    @Test
    void onlyTheWalletsOriginMayReadTheIssuanceRoutes() {
        for (String route : List.of("holder", "credentials")) {
            for (String method : List.of("OPTIONS", "POST")) {
                assertThat(allowedOrigins(method, route, host.origin())).containsExactly(host.origin());
                for (String other : List.of("http://wallet.localhost", host.origin() + "0", "null", app.url())) {
                    assertThat(allowedOrigins(method, route, other)).as(other).isEmpty();
                }
            }
        }
        realm.configure("walletUrl", "");
        assertThat(allowedOrigins("OPTIONS", "holder", host.origin())).isEmpty();
    }

    @Test
    void theAddressIsReadAsTypedOrRefusedWithItsCause() {
        realm.configure("walletUrl", " HTTPS://Wallet.Example:443/staff ");
        assertThat(HttpWallet.metadata(realm).wallet()).isEqualTo("https://wallet.example/staff/");

        Map.of(
                        "http://wallet.example/",
                        "https",
                        "wallet.example",
                        "scheme://",
                        "https://wallet.example/*",
                        "plain folder",
                        "https://wallet.example/index.html",
                        "plain folder",
                        "https://wallet.example/a/../b/",
                        "plain folder",
                        "https://user@wallet.example/",
                        "plain folder",
                        "https://wallet.example/#a",
                        "plain folder",
                        "https://wallet.example/" + "a".repeat(240),
                        "too many",
                        realm.walletUrl(),
                        "leave the setting empty")
                .forEach((address, cause) -> assertThatThrownBy(() -> realm.configure("walletUrl", address))
                        .hasMessageContainingAll("walletUrl", cause));
        assertThat(TestKeycloak.running()
                        .admin()
                        .get("/" + realm.name() + "/clients?clientId=cloakroom-wallet")
                        .at("/0/redirectUris"))
                .hasToString("[\"https://wallet.example/staff/\"]");
    }

    private WalletOwner owner() {
        return new WalletOwner(new Visitor(stage.browser(), realm.newAccount()), realm, app);
    }

    private static List<String> allowedOrigins(String method, String route, String origin) {
        return Http.send(HttpRequest.newBuilder(URI.create(realm.issuer() + "/cloakroom/" + route))
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .header("Origin", origin))
                .headers()
                .allValues("Access-Control-Allow-Origin");
    }
}
