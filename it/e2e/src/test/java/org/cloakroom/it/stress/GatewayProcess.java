package org.cloakroom.it.stress;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.process.Child;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestSubscriber;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.PublishedLists;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.subscription.SeatCalls;
import org.cloakroom.it.subscription.Subscribers;

/** {@code cloakroom gateway} for a realm's one service, whose seats last 33 hours, and a subscriber's wallet. */
final class GatewayProcess implements AutoCloseable {
    static final int SEATS = 256;
    private static final int RUN = 32;

    private final Children children = new Children();
    private final int port = FreePort.next();
    final SeatCalls calls = SeatCalls.atGateway(port);
    private final TestCredential subscriber;
    private final Service news;
    private final List<RevocationList> lists;
    private final ProcessBuilder command;
    private Child process;

    /** Enables Cloakroom in the realm. */
    GatewayProcess(LiveRealm realm) {
        String origin = "http://localhost:" + port;
        Subscribers subscribers = new Subscribers(realm, realm.admin());
        String service = "news origin=%s role=premium epoch=1h seats=%d run=%d chain=2d".formatted(origin, SEATS, RUN);
        realm.enableCloakroom(Map.of("services", List.of(service)));
        subscriber = subscribers.enrol().credential();
        news = SeatCalls.service(realm, "news");
        lists = PublishedLists.of(realm).lists();
        Path metadata = Production.FOLDER.resolve("gateway-" + port + ".json");
        FileUtils.deleteQuietly(metadata.toFile());
        command = Jvm.cli(
                SiteProcess.HEAP_MEGABYTES,
                "gateway",
                "--issuer=" + realm.issuer(),
                "--origin=" + origin,
                "--port=" + port,
                "--metadata-file=" + metadata);
        start();
    }

    void start() {
        Unchecked.run(() -> {
            process = children.start("The gateway", command, Production.FOLDER.resolve("gateway-" + port + ".log"));
            process.awaitReady(() -> Loopback.isListening(port));
        });
    }

    void kill() {
        process.kill();
    }

    /** For the longest run. */
    SeatCalls.Answer logIn(int seat, Nonce nonce) {
        return calls.post(
                "login",
                new TestSubscriber(subscriber, news, seat)
                        .login(nonce, news.epochAt(Instant.now()), RUN + 1, lists, Randomness.secure()));
    }

    /** Returns the browser's cookie. */
    String takeSeat(int seat) {
        SeatCalls.Invitation invitation = calls.visit("invite");
        return SeatCalls.cookieIn(calls.enter(invitation, logIn(seat, invitation.nonce())));
    }

    boolean admits(String cookie) {
        return calls.get("check", cookie).statusCode() == 204;
    }

    @Override
    public void close() {
        children.close();
    }
}
