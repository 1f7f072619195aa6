package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;
import org.cloakroom.adapter.forwardauth.ForwardAuthServer;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.Login;
import org.cloakroom.core.subscription.Passes;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.core.testing.fuzz.Target;

/** The seat gateway behind its own server, on loopback. Whatever is sent, it answers, and with no server error. */
final class SeatTargets extends SiteFixture {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final Service ADMITS_ITSELF = TestRealm.SERVICES.get(0);
    private static final Service REALM_ADMITS = TestRealm.SERVICES.get(1);

    private final Gateway own;
    private final Gateway trusting;

    private record Gateway(ForwardAuthServer server, InetSocketAddress address) {}

    SeatTargets() throws IOException {
        folder = Files.createTempDirectory("fuzz");
        List.of(folder, folder.resolve("metadata.json"))
                .forEach(path -> path.toFile().deleteOnExit());
        own = start(ADMITS_ITSELF);
        trusting = start(REALM_ADMITS);
    }

    List<Target> all() throws IOException {
        long t = ADMITS_ITSELF.epochAt(TestRealm.NOW);
        TestSubscriber ada = new TestSubscriber(StubIssuer.CREDENTIAL, ADMITS_ITSELF, 0);
        Nonce nonce = invitation(own);
        Bytes login = ada.login(nonce, t, 1, StubIssuer.REALM.lists(TestRealm.NOW, List.of()), RANDOMNESS);
        Bytes reUp = ada.reUp(Login.sessionOf(nonce), t, RANDOMNESS);
        String admitted = post(own, "login", login);
        assertThat(List.of(admitted, post(own, "re-up", reUp))).allMatch(answer -> answer.startsWith("HTTP/1.1 200"));
        Bytes pass = Bytes.of(admitted.split("\r\n\r\n", 2)[1].getBytes(ISO_8859_1));
        long now = TestRealm.NOW.getEpochSecond();
        return List.of(
                route("login", login),
                route("re-up", reUp),
                route("pass", pass),
                route("enter", Bytes.utf8("pass=" + pass.toBase64Url())),
                Target.of(
                        "SeatGateway.signedPass",
                        this::enterSigned,
                        new Encoder().u64(now).u64(now + 15).u64(now + 60).finish()),
                Target.text(
                                "SeatGateway.headers",
                                this::get,
                                "invite\n__Host-cloakroom=a\n/a%20b?c=d",
                                "check\na=b; __Host-cloakroom-seat=AAAA\n/",
                                "finish?code=AA%41A&a=b\n__Host-cloakroom=a\n/")
                        .refusingWith());
    }

    @Override
    void stop() {
        own.server().close();
        trusting.server().close();
        issuer.close();
    }

    private Target route(String name, Bytes honest) {
        return Target.of("SeatGateway." + name, body -> post(own, name, body), honest)
                .refusingWith();
    }

    /** The realm signs a pass with damaged times, and the browser that was invited brings it all the way in. */
    private void enterSigned(Bytes times) throws IOException {
        Decoder in = new Decoder(times);
        String invited = send(trusting, "GET", "invite", "", Bytes.EMPTY);
        Bytes session = Login.sessionOf(TestSubscriber.nonceIn(header("location", invited)));
        Bytes pass = new Passes(StubIssuer.REALM.publicKey().schema().realm(), REALM_ADMITS)
                .sign(
                        new Admission.Pass(session, session, in.time(), in.time(), in.time()),
                        Scalar.ONE,
                        REALM_ADMITS.passKey(),
                        RANDOMNESS);
        String entered = post(trusting, "enter", Bytes.utf8("pass=" + pass.toBase64Url()));
        if (entered.startsWith("HTTP/1.1 303")) {
            String route = header("location", entered).substring(SeatGateway.PATH.length());
            String cookie = header("set-cookie", invited).split(";", 2)[0];
            send(trusting, "GET", route, "Cookie: " + cookie + "\r\n", Bytes.EMPTY);
        }
    }

    /** Takes a line each for the route with its query, the cookies, and the address that the proxy was asked for. */
    private void get(String text) throws IOException {
        String[] lines = (text.replace('\r', ' ') + "\n\n").split("\n", -1);
        send(own, "GET", lines[0], "Cookie: " + lines[1] + "\r\nX-Original-URI: " + lines[2] + "\r\n", Bytes.EMPTY);
    }

    private Gateway start(Service service) throws IOException {
        InetSocketAddress address;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) free.getLocalSocketAddress();
        }
        SeatGateway gateway = new SeatGateway(site(service.origin(), UnaryOperator.identity()));
        return new Gateway(new ForwardAuthServer(gateway, address), address);
    }

    private static Nonce invitation(Gateway gateway) throws IOException {
        return TestSubscriber.nonceIn(header("location", send(gateway, "GET", "invite", "", Bytes.EMPTY)));
    }

    private static String header(String name, String answer) {
        return answer.replaceFirst("(?is).*?\r\n" + name + ": (.*?)\r\n.*", "$1");
    }

    private static String post(Gateway gateway, String route, Bytes body) throws IOException {
        return send(gateway, "POST", route, "", body);
    }

    /** By hand, because an HTTP client would refuse to send most of it. */
    private static String send(Gateway gateway, String method, String route, String headers, Bytes body)
            throws IOException {
        String head = "%s %s%s HTTP/1.1\r\nConnection: close\r\nContent-Length: %d\r\n%s\r\n"
                .formatted(method, SeatGateway.PATH, route, body.length(), headers);
        try (Socket socket = new Socket()) {
            socket.connect(gateway.address());
            socket.getOutputStream()
                    .write(new Encoder()
                            .fixed(Bytes.utf8(head))
                            .fixed(body)
                            .finish()
                            .toArray());
            String answer = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
            if (!answer.matches("(?s)HTTP/1.1 [234].*")) {
                throw new AssertionError("The gateway fails instead of refusing.");
            }
            return answer;
        }
    }
}
