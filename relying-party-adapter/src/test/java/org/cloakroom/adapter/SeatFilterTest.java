package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.JSONObjectUtils;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.cloakroom.adapter.binding.HttpBrowser;
import org.cloakroom.adapter.servlet.SeatFilter;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.Login;
import org.cloakroom.core.subscription.Passes;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gateway in a real container, on a clock that the test moves. */
class SeatFilterTest extends SiteFixture {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final Service MUSIC = TestRealm.SERVICES.get(0);
    private static final Service FAMILY = TestRealm.SERVICES.get(1);
    private static final long T = MUSIC.epochAt(TestRealm.NOW);
    private static final List<RevocationList> LISTS = StubIssuer.REALM.lists(TestRealm.NOW, List.of());
    private static final String SEATS = SeatGateway.PATH;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final Semaphore mayWrite = new Semaphore(0);
    private final TestSubscriber ada = new TestSubscriber(StubIssuer.CREDENTIAL, MUSIC, 0);

    /** A download in two parts, by an app that swallows its failures. */
    private final class App extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            String way = request.getParameter("download");
            if (way == null) {
                response.getWriter().print("members only");
            } else if (way.equals("async")) {
                AsyncContext async = request.startAsync();
                async.start(() -> {
                    download((HttpServletResponse) async.getResponse(), false);
                    async.complete();
                });
            } else {
                download(response, way.equals("text"));
            }
        }

        private void download(HttpServletResponse response, boolean asText) {
            try {
                for (String part : List.of("a", "b")) {
                    if (asText) {
                        response.getWriter().print(part);
                    } else {
                        response.getOutputStream().print(part);
                    }
                    response.flushBuffer();
                    mayWrite.acquireUninterruptibly(part.equals("a") ? 1 : 0);
                }
            } catch (IOException ignored) {
                // Like many apps.
            }
        }
    }

    @AfterEach
    void stopServer() throws Exception {
        server.stop();
    }

    @Test
    void oneCookieServesAcrossReUpsAndNoLonger() throws Exception {
        HttpBrowser browser = start(MUSIC);
        Nonce nonce = invitation(browser.get("/a?b=c"));
        assertThat(HttpBrowser.location(enter(browser, login(nonce)))).isEqualTo("/a?b=c");
        Map<String, String> cookies = Map.copyOf(browser.cookies);

        for (long t = T; t < T + 3; t++) {
            assertThat(post("re-up", ada.reUp(Login.sessionOf(nonce), t, RANDOMNESS))
                            .statusCode())
                    .isEqualTo(200);
            clock.advance(Duration.ofSeconds(15));
            assertThat(browser.get("/").body()).isEqualTo("members only");
        }
        assertThat(browser.cookies).isEqualTo(cookies);

        clock.advance(Duration.ofSeconds(15));
        assertThat(HttpBrowser.location(browser.get("/"))).contains("#seat=");
        browser.headers.put("Sec-Fetch-Dest", "audio");
        assertThat(HttpBrowser.refusal(browser.get("/"))).isEqualTo("NO_SEAT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bytes", "text", "async"})
    void aRunningDownloadIsCutWhenTheSeatLapses(String way) throws Exception {
        HttpBrowser browser = start(MUSIC);
        enter(browser, login(invitation(browser.get("/"))));
        HttpRequest request = HttpRequest.newBuilder(server.getURI().resolve("/?download=" + way))
                .header("Cookie", "__Host-cloakroom-seat=" + browser.cookies.get("__Host-cloakroom-seat"))
                .build();
        try (InputStream body =
                HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream()).body()) {
            assertThat(body.read()).isEqualTo('a');

            clock.advance(Duration.ofSeconds(15));
            mayWrite.release();

            if (way.equals("async")) {
                assertThat(body.read()).isEqualTo(-1);
            } else {
                assertThatThrownBy(body::read).isInstanceOf(IOException.class);
            }
        }
    }

    @Test
    void aPassLetsInTheBrowserThatWasInvitedOnce() throws Exception {
        HttpBrowser attacker = start(MUSIC);
        Bytes victimsPass = login(invitation(attacker.get("/")));

        assertThat(HttpBrowser.refusal(enter(new HttpBrowser(server.getURI()), victimsPass)))
                .isEqualTo("WRONG_BROWSER");
        assertThat(HttpBrowser.refusal(enter(attacker, victimsPass))).isEqualTo("UNKNOWN_REQUEST");
        assertThat(attacker.get("/").statusCode()).isEqualTo(302);
    }

    @Test
    void anInvitationThatIsPassedOnTakesNobodysSeat() throws Exception {
        HttpBrowser attacker = start(MUSIC);
        Nonce nonce = invitation(attacker.get("/"));
        enter(attacker, login(nonce));
        assertThat(attacker.get("/").headers().firstValue("Cache-Control")).contains("private");
        TestSubscriber victim =
                new TestSubscriber(StubIssuer.REALM.issue(StubIssuer.REALM.newWallet(), TestRealm.NOW), MUSIC, 0);

        Bytes victimsPass = Bytes.of(
                post("login", victim.login(nonce, T, 2, LISTS, RANDOMNESS)).body());

        assertThat(HttpBrowser.refusal(enter(attacker, victimsPass))).isEqualTo("UNKNOWN_REQUEST");
        assertThat(post("re-up", victim.reUp(Login.sessionOf(nonce), T, RANDOMNESS))
                        .statusCode())
                .isEqualTo(403);
        clock.advance(Duration.ofSeconds(15));
        assertThat(attacker.get("/").statusCode()).isEqualTo(302);
    }

    @Test
    void aLoginForTheNextEpochWaitsForIt() throws Exception {
        HttpBrowser browser = start(MUSIC);
        clock.advance(Duration.ofSeconds(13));
        Bytes early = Bytes.of(post("login", ada.login(invitation(browser.get("/")), T + 1, 1, LISTS, RANDOMNESS))
                .body());

        assertThat(enter(browser, early).headers().firstValue("Refresh")).contains("3; url=/");
        assertThat(browser.get("/").statusCode()).isEqualTo(302);
        clock.advance(Duration.ofSeconds(2));
        assertThat(browser.get("/").statusCode()).isEqualTo(200);
    }

    @Test
    void aWalletLearnsThatTheSeatIsInUseOrThatItsSessionIsUnknown() throws Exception {
        start(MUSIC);
        Nonce uninvited = Nonce.random(RANDOMNESS);
        login(uninvited);

        HttpResponse<byte[]> second = post("login", ada.login(Nonce.random(RANDOMNESS), T, 1, LISTS, RANDOMNESS));

        assertThat(JSONObjectUtils.parse(new String(second.body(), UTF_8)))
                .containsEntry("error", "seat_in_use")
                .containsEntry("freeAt", (T + 1) * 15);
        assertThat(second.headers().firstValue("Access-Control-Allow-Origin")).contains("*");
        assertThat(new String(
                        post("re-up", ada.reUp(Login.sessionOf(uninvited), T, RANDOMNESS))
                                .body(),
                        UTF_8))
                .contains("no_session");
        assertThat(post("login", Bytes.of(new byte[20_000])).statusCode()).isEqualTo(400);
    }

    @Test
    void whereTheRealmAdmitsOnlyItsPassesForTheFirstLoginCount() throws Exception {
        HttpBrowser browser = start(FAMILY);
        Nonce nonce = invitation(browser.get("/"));
        Passes passes = new Passes(StubIssuer.REALM.publicKey().schema().realm(), FAMILY);
        Function<Long, Admission.Pass> covering = t -> new Admission.Pass(
                Login.sessionOf(nonce),
                Bytes.utf8("the login in " + t).sha256(),
                FAMILY.startOf(t),
                FAMILY.startOf(t + 1),
                FAMILY.startOf(T + 9));
        Bytes forged = passes.sign(covering.apply(T), Scalar.of(2), G1.GENERATOR.times(Scalar.of(2)), RANDOMNESS);

        assertThat(post(
                                "login",
                                new TestSubscriber(StubIssuer.CREDENTIAL, FAMILY, 0)
                                        .login(nonce, T, 1, LISTS, RANDOMNESS))
                        .statusCode())
                .isEqualTo(404);
        assertThat(HttpBrowser.refusal(enter(browser, forged))).isEqualTo("MALFORMED");
        assertThat(post("pass", forged).statusCode()).isEqualTo(400);
        enter(browser, passes.sign(covering.apply(T), Scalar.ONE, FAMILY.passKey(), RANDOMNESS));
        assertThat(browser.get("/").statusCode()).isEqualTo(200);

        assertThat(post("pass", passes.sign(covering.apply(T + 1), Scalar.ONE, FAMILY.passKey(), RANDOMNESS))
                        .statusCode())
                .isEqualTo(404);
        clock.advance(Duration.ofSeconds(15));
        assertThat(browser.get("/").statusCode()).isEqualTo(302);
    }

    @Test
    void inAnAuditedRealmALoginNeedsAReceipt() throws Exception {
        TestLog log = issuer.audit(TestRealm.NOW);
        Nonce nonce = invitation(start(MUSIC).get("/"));

        Bytes bare = ada.login(nonce, T, 1, LISTS, RANDOMNESS);
        Bytes recorded = ada.loginRecorded(nonce, T, 1, LISTS, log.terms, TestRealm.NOW, log::record);

        assertThat(new String(post("login", bare).body(), UTF_8)).contains("not_entitled");
        assertThat(post("login", recorded).statusCode()).isEqualTo(200);
    }

    private HttpBrowser start(Service service) throws Exception {
        ServletContextHandler app = new ServletContextHandler();
        app.addFilter(
                        new SeatFilter(new SeatGateway(site(service.origin(), builder -> builder))),
                        "/*",
                        EnumSet.of(DispatcherType.REQUEST))
                .setAsyncSupported(true);
        app.addServlet(new App(), "/").setAsyncSupported(true);
        server.setHandler(app);
        server.start();
        return new HttpBrowser(server.getURI());
    }

    private static Nonce invitation(HttpResponse<String> toWallet) {
        assertThat(toWallet.headers().firstValue("Referrer-Policy")).contains("no-referrer");
        return TestSubscriber.nonceIn(HttpBrowser.location(toWallet));
    }

    private Bytes login(Nonce nonce) throws Exception {
        HttpResponse<byte[]> answer = post("login", ada.login(nonce, T, 1, LISTS, RANDOMNESS));
        assertThat(answer.statusCode()).isEqualTo(200);
        return Bytes.of(answer.body());
    }

    private HttpResponse<String> enter(HttpBrowser browser, Bytes pass) {
        HttpResponse<String> posted =
                new HttpBrowser(server.getURI()).post(SEATS + "enter", "pass=" + pass.toBase64Url());
        return posted.statusCode() == 303 ? browser.get(HttpBrowser.location(posted)) : posted;
    }

    private HttpResponse<byte[]> post(String route, Bytes body) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(server.getURI().resolve(SEATS + route))
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body.toArray()))
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }
}
