package org.cloakroom.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.pages.Screen.CONSENT;
import static org.cloakroom.it.pages.Screen.NEEDS_LOGIN;

import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Showing;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletPage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Responses from the real wallet, misdirected or tampered with. Each gets its reason, and none a server error. */
class RefusedSignOnIT {
    private static final int ASKED_BY_SHOP = 3;

    /** Short enough for a pass to expire long before the site's copy of the metadata does. */
    private static final Duration PERIOD = Duration.ofHours(1);

    private static LiveRealm realm;

    @RegisterExtension
    final Stage stage = new Stage();

    private final TestSite shop = stage.site(Site.SHOP, realm);
    private final Visitor ada = new Visitor(stage.browser(), realm.newAccount());

    @BeforeAll
    static void createRealm() {
        realm = LiveRealm.create(Map.of("period", List.of(Long.toString(PERIOD.toSeconds()))));
    }

    @BeforeEach
    void enrol() {
        ada.beginSignOn(shop);
        ada.enrol();
        ada.wallet().on(CONSENT);
    }

    @Test
    void aReplay() {
        String response = freshShowing().encoded();
        String finish = finishUrl(shop.postResponse(response));
        ada.browser().open(finish);
        assertThat(ada.site().awaitSignedIn().mode()).isEqualTo("private");
        ada.site().signOutIfSignedIn();

        assertRefused(shop.postResponse(response), "UNKNOWN_REQUEST");

        ada.browser().open(finish);
        assertThat(ada.refusal()).isEqualTo("UNKNOWN_REQUEST");
        assertThat(ada.isSignedInAt(shop)).isFalse();
    }

    @Test
    void anotherSitesResponse() {
        TestSite forum = stage.site(Site.FORUM, realm);

        assertRefused(forum.postResponse(freshShowing().encoded()), "UNKNOWN_REQUEST");
    }

    /** A dishonest site passes off the shop's request as its own, to sign in at the shop with its visitor's answer. */
    @Test
    void aResponseRelayedByAnotherSite() {
        String[] walletAndRequest =
                Http.location(shop.get("/cloakroom/sign-in")).split("#request=", 2);
        String request = new String(Base64.getUrlDecoder().decode(walletAndRequest[1]), ISO_8859_1);
        byte[] relayed = request.replace("//shop.", "//evil.").getBytes(ISO_8859_1);
        ada.browser()
                .open(walletAndRequest[0] + "#request="
                        + Base64.getUrlEncoder().withoutPadding().encodeToString(relayed));
        WalletPage wallet = ada.wallet().on(CONSENT);
        assertThat(wallet.text()).contains("evil.localhost");

        assertRefused(shop.postResponse(wallet.intercept(wallet::proceed)), "INVALID_PROOF");
    }

    @Test
    void anotherBrowsersResponse() {
        Visitor other = new Visitor(stage.browser(), realm.newAccount());
        other.beginSignOn(shop).on(NEEDS_LOGIN);

        other.browser().open(finishUrl(shop.postResponse(freshShowing().encoded())));

        assertThat(other.refusal()).isEqualTo("WRONG_BROWSER");
        assertThat(other.isSignedInAt(shop)).isFalse();
    }

    /** Someone starts a sign-on and sends the wallet's address to a victim, hoping to be signed in as them. */
    @Test
    void aRequestThatAnotherBrowserStarted() {
        ada.browser().open(Http.location(shop.get("/cloakroom/sign-in")));

        ada.wallet().on(CONSENT).proceed();

        assertThat(ada.refusal()).isEqualTo("WRONG_BROWSER");
        assertThat(ada.isSignedInAt(shop)).isFalse();
    }

    @Test
    void anAlteredClaim() {
        assertRefused(showing -> showing.withValue("Ada", "Eve"), "INVALID_PROOF");
    }

    @Test
    void anExpiredCredentialWithOrWithoutANewDate() {
        Instant expiry = freshShowing().expiry();
        // If a period has begun since the shop started, it lacks the list for the new date.
        shop.restart();
        shop.clock().set(expiry);

        assertRefused(showing -> showing, "EXPIRED_CREDENTIAL");
        assertRefused(showing -> showing.withExpiry(expiry.plus(PERIOD)), "INVALID_PROOF");
    }

    @Test
    void aResponseThatComesTooLate() {
        String response = freshShowing().encoded();

        shop.clock().advance(Duration.ofMinutes(55));

        assertRefused(shop.postResponse(response), "UNKNOWN_REQUEST");
    }

    @Test
    void theIdentitySignature() {
        byte[] identity = new byte[Showing.G1_BYTES];
        identity[0] = (byte) 0xc0;

        assertRefused(showing -> showing.withSignature(identity, identity), "MALFORMED");
    }

    @Test
    void aPointOutsideTheSubgroup() {
        // The compressed point with x = 4, which is on the curve.
        byte[] outsider = new byte[Showing.G1_BYTES];
        outsider[0] = (byte) 0x80;
        outsider[Showing.G1_BYTES - 1] = 4;

        assertRefused(showing -> showing.withPseudonym(outsider), "MALFORMED");
        assertRefused(showing -> showing.withSignature(outsider, outsider), "MALFORMED");
    }

    @Test
    void aTruncatedOrPaddedResponse() {
        assertRefused(showing -> showing.withLength(10), "MALFORMED");
        assertRefused(showing -> showing.withLength(showing.length() / 2), "MALFORMED");
        assertRefused(showing -> showing.withLength(showing.length() - 1), "MALFORMED");
        assertRefused(showing -> showing.withLength(showing.length() + 1), "MALFORMED");
    }

    @Test
    void anEmptyGarbledOrOversizedBody() {
        for (String form : List.of("", "response=", "other=field", "response=not+base64!", "response=%zz")) {
            assertRefused(shop.postResponseForm(form), "MALFORMED");
        }
        assertRefused(shop.postResponse("A".repeat(70_000)), "TOO_LARGE");

        assertThat(ada.signOn(shop).claims()).containsEntry("firstName", "Ada");
    }

    /** A site uses up a request whatever the verdict, so each attempt needs a response of its own. */
    private Showing freshShowing() {
        WalletPage wallet = ada.beginSignOn(shop).on(CONSENT);
        return new Showing(wallet.intercept(wallet::proceed), ASKED_BY_SHOP);
    }

    private String finishUrl(HttpResponse<String> accepted) {
        assertThat(accepted.statusCode()).isEqualTo(303);
        return URI.create(shop.origin()).resolve(Http.location(accepted)).toString();
    }

    private void assertRefused(UnaryOperator<Showing> tampering, String reason) {
        assertRefused(shop.postResponse(tampering.apply(freshShowing()).encoded()), reason);
    }

    private static void assertRefused(HttpResponse<String> answer, String reason) {
        assertThat(answer.headers().firstValue("Cloakroom-Refusal")).contains(reason);
        assertThat(answer.statusCode()).isBetween(400, 499);
        assertThat(answer.body()).contains("data-reason=\"" + reason + "\"");
    }
}
