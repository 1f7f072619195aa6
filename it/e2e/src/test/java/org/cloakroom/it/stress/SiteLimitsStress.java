package org.cloakroom.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.SignOnRoutes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.subscription.SeatCalls;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The limits of the adapter and of the gateway, each in a heap of 192 MB. */
@Isolated
class SiteLimitsStress {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final int PAST_THE_STORE = 101_000;

    private final LiveRealm realm = Production.newRealm();

    @Test
    void aSite() {
        realm.enableCloakroom(Map.of());
        TestCredential user = HttpDevice.enrol(realm).credential();
        try (SiteProcess site = new SiteProcess(realm)) {
            IntFunction<String> body = length ->
                    Crowd.post(site.url(RelyingParty.RESPONSE_PATH), FORM, "response=" + "A".repeat(length - 9));
            assertThat(body.apply(64 * 1024)).startsWith("400");
            assertThat(body.apply(64 * 1024 + 1)).startsWith("413").contains("64 KiB");
            assertThat(Crowd.each(64, 64, i -> body.apply(4 * 1024 * 1024)))
                    .allMatch(answer -> answer.matches("(?s)413.*|cut off"));

            String link = site.url(SignOnRoutes.SIGN_IN_PATH + "?return_to=/") + "x".repeat(2047);
            assertThat(Http.get(link + "x").body()).contains("2,048 characters");
            SiteProcess.Begun oldest = site.begin();
            assertThat(Crowd.each(4, PAST_THE_STORE, i -> status(link, "X-Unused", "")))
                    .containsOnly(302);

            assertThat(site.post(user.respond(oldest.request(), Randomness.secure()))
                            .body())
                    .contains("timed out");
            site.signOn(user);
        }
    }

    @Test
    void theGateway() {
        try (GatewayProcess process = new GatewayProcess(realm)) {
            SeatCalls gateway = process.calls;
            IntFunction<String> logIn = seat ->
                    process.logIn(seat, Nonce.random(Randomness.secure())).outcome();

            assertThat(Crowd.post(gateway.base() + "enter", FORM, "x".repeat(16 * 1024)))
                    .startsWith("400");
            assertThat(Crowd.post(gateway.base() + "enter", FORM, "x".repeat(16 * 1024 + 1)))
                    .startsWith("413")
                    .contains("16 KiB");
            String large = "x".repeat(4 * 1024 * 1024);
            for (String route : List.of("login", "re-up", "pass", "enter")) {
                assertThat(Crowd.each(64, 64, i -> Crowd.post(gateway.base() + route, FORM, large)))
                        .allMatch(answer -> answer.matches("(?s)4.*|cut off"));
            }
            String page = "/" + "x".repeat(1290);
            assertThat(Crowd.each(4, PAST_THE_STORE, i -> status(gateway.base() + "invite", "X-Original-URI", page)))
                    .containsOnly(302);

            assertThat(Crowd.each(2, GatewayProcess.SEATS, logIn)).containsOnly("pass");
            assertThat(logIn.apply(GatewayProcess.SEATS - 1)).isEqualTo("seat_in_use");
        }
    }

    /** By the JDK's older client, which takes a fraction of the time for each request. */
    private static int status(String url, String header, String value) {
        return Unchecked.get(() -> {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(url).toURL().openConnection();
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty(header, value);
            try (InputStream body = connection.getInputStream()) {
                body.readAllBytes();
            }
            return connection.getResponseCode();
        });
    }
}
