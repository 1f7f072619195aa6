package org.cloakroom.adapter.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.adapter.binding.HttpBrowser.location;
import static org.cloakroom.adapter.binding.HttpBrowser.refusal;

import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.cloakroom.adapter.Person;
import org.cloakroom.adapter.PresentDayIssuer;
import org.cloakroom.adapter.StubIssuer;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestRealm;
import org.junit.jupiter.api.Test;

/**
 * What every binding does with {@link #keys}. Its test app lies under {@code /app}, restricts CORS, protects every path,
 * and serves:
 *
 * <ul>
 *   <li>{@code me}: the principal's name, mode and claims, and the sorted roles, a line each
 *   <li>{@code adults}: a page for the role {@code adult}
 *   <li>{@code case}: a case against the user
 *   <li>{@code links}: the accounts that were linked
 * </ul>
 */
public abstract class BindingContract {
    protected static final TestCredential USER = PresentDayIssuer.newUser(Map.of());

    public static Map<String, String> keys(StubIssuer issuer) {
        return Map.ofEntries(
                Map.entry("cloakroom.origin", "https://shop.example"),
                Map.entry("cloakroom.issuer", issuer.url()),
                Map.entry("cloakroom.metadata-file", "target/issuers/" + UUID.randomUUID() + ".json"),
                Map.entry("cloakroom.client-id", "shop"),
                Map.entry("cloakroom.trusted-oidc-claims", "tier"),
                Map.entry("cloakroom.policies.tiered.conditions.top", "tier >= 3"),
                Map.entry("cloakroom.wallet", "https://wallet.example/"),
                Map.entry("cloakroom.nonce-store", "jdbc"),
                Map.entry("cloakroom.account-store", "jdbc"),
                Map.entry("cloakroom.policies.vault.two-devices", "true"),
                Map.entry("cloakroom.policies.poll.one-per-person-from", "2020-03-02T12:00:00Z"),
                Map.entry("cloakroom.policies.talk.escrow", "true"),
                Map.entry("cloakroom.policies.talk.optional-claims", "firstName, email"),
                Map.entry("cloakroom.policies.talk.conditions.adult", "age(birthdate) >= 18"),
                Map.entry("cloakroom.case-key-file", "target/issuers/" + UUID.randomUUID()),
                Map.entry("cloakroom.max-list-age", "1h"),
                Map.entry("cloakroom.required-claims", "membership"),
                Map.entry("cloakroom.optional-claims", "firstName, groups, staff, balance"),
                Map.entry("cloakroom.role-claims", "membership, firstName, groups, staff"),
                Map.entry("cloakroom.policies.bar.conditions.adult", "age(birthdate) >= 18"),
                Map.entry("cloakroom.policies.bar.private-only", "true"),
                Map.entry("cloakroom.policies.visit.guest", "true"));
    }

    protected abstract HttpBrowser newBrowser();

    protected abstract String sessionCookie();

    /** Posts as a form on one of the app's own pages would. */
    protected abstract HttpResponse<String> submit(HttpBrowser browser, String path);

    protected abstract String logoutPath();

    protected abstract DataSource database();

    protected static List<String> me(HttpBrowser browser) {
        HttpResponse<String> page = browser.get("me");
        assertThat(page.statusCode()).isEqualTo(200);
        return page.body().lines().toList();
    }

    protected static void assertSignedOut(HttpBrowser browser) {
        assertThat(location(browser.get("me"))).startsWith("/app/cloakroom/sign-in");
    }

    protected HttpBrowser signedIn() {
        HttpBrowser browser = newBrowser();
        assertThat(location(browser.signIn("", USER))).isEqualTo("/app/");
        return browser;
    }

    @Test
    public void aProtectedPageLeadsToThePinnedWalletAndBack() {
        HttpBrowser browser = newBrowser();

        HttpResponse<String> toWallet = browser.get(location(browser.get("me?q=a%26b&r=%C3%BC")));

        assertThat(location(toWallet)).startsWith("https://wallet.example/#request=");
        assertThat(toWallet.headers().allValues("Referrer-Policy")).containsExactly("no-referrer");
        String back = location(browser.prove(toWallet, USER));
        assertThat(back).startsWith("/app/me?q=a%26b&r=%C3%BC");
        assertThat(browser.get(back).body()).matches("[a-z2-7]{77}\nPRIVATE\n\\{membership=gold}\n\\[gold]");
    }

    @Test
    public void anAddressTooLongToReturnToStillSignsIn() {
        HttpBrowser browser = newBrowser();

        HttpResponse<String> toWallet = browser.get(location(browser.get("me?q=" + "x".repeat(2500))));

        assertThat(location(browser.prove(toWallet, USER))).isEqualTo("/app/");
    }

    @Test
    public void theSessionKeepsTheEvidenceAndAnybodyMayReadTheKeyThatSignsACase() {
        HttpBrowser browser = newBrowser();
        browser.signIn("?policy=talk", USER);

        Case filed = Case.decode(Armor.read(browser.get("case").body(), Armor.Kind.CASE));

        assertThat(filed.evidence().demand().committeeKey())
                .isEqualTo(TestRealm.BOARD.committee().key().encode());
        assertThat(newBrowser().get(".well-known/cloakroom/case-keys").body().lines())
                .containsExactly(filed.siteKey().encode().toBase64Url());
    }

    @Test
    public void theWalletsOriginMayReadTheRevocationLists() {
        SignOnRequest request = StubIssuer.requestIn(location(newBrowser().get("cloakroom/sign-in")));
        HttpBrowser wallet = newBrowser();
        wallet.headers.putAll(Map.of("Origin", "https://wallet.example", "Sec-Fetch-Site", "cross-site"));

        HttpResponse<String> lists = wallet.get(".well-known/cloakroom/revocations?realm="
                + request.realm().bytes().toBase64Url());

        assertThat(lists.statusCode()).isEqualTo(200);
        assertThat(lists.headers().allValues("Access-Control-Allow-Origin")).containsExactly("*");
        assertThat(wallet.cookies).isEmpty();
    }

    @Test
    public void movingAnAccountEndsItsOtherSessions() {
        Person ada = Person.enrolled(Instant.now(), Instant.now());
        HttpBrowser stolen = newBrowser();
        stolen.signIn("", ada.credential());
        String account = me(stolen).get(0);
        HttpBrowser owner = newBrowser();

        SignOnRequest request = StubIssuer.requestIn(location(owner.get("cloakroom/sign-in")));
        Person renewed = ada.withNewSecret(Instant.now());
        TestDeposit.Kept receipt = HttpBrowser.log().record(renewed.credential(), request, Instant.now());
        Bytes move = renewed.moving(request).carrying(receipt).respond();
        owner.get(location(owner.postAsWallet("response=" + move.toBase64Url())));

        assertThat(me(owner).get(0)).isEqualTo(account);
        assertSignedOut(stolen);
    }

    @Test
    public void keysAskForTwoDevicesAndForOnePerPerson() {
        HttpBrowser browser = newBrowser();
        SignOnRequest poll = StubIssuer.requestIn(location(browser.get("cloakroom/sign-in?policy=poll")));

        assertThat(poll.terms().predicates().get(0).operands()).containsExactly("2020-03-01");
        assertThat(browser.get(location(browser.signIn("?policy=vault", USER))).body())
                .contains("Approve on your other device");
        assertSignedOut(browser);
    }

    @Test
    public void aScriptGets401() {
        HttpBrowser script = newBrowser();
        script.headers.put("Accept", "*/*");

        assertThat(script.get("me").statusCode()).isEqualTo(401);
    }

    @Test
    public void claimsKeepTheirTypesAndOnlyVouchedOnesGiveRoles() {
        HttpBrowser browser = newBrowser();

        browser.signIn("", USER, "firstName", "groups", "staff", "balance");

        assertThat(me(browser).subList(2, 4))
                .containsExactly(
                        "{balance=-42, firstName=Démo 🧥, groups=[sales, süd/ops], membership=gold, staff=true}",
                        "[gold, sales, staff, süd/ops]");
    }

    @Test
    public void aConditionsRoleTakesItsProof() {
        TestCredential user = PresentDayIssuer.newUser(Map.of("membership", "adult"));
        HttpBrowser browser = newBrowser();

        browser.signIn("", user);
        assertThat(browser.get("adults").statusCode()).isEqualTo(403);

        browser.signIn("?policy=bar", user);
        assertThat(browser.get("adults").statusCode()).isEqualTo(200);
        assertThat(me(browser).get(2)).isEqualTo("{}");
    }

    @Test
    public void aGuestHasNoSubjectAndNoRole() {
        HttpBrowser browser = newBrowser();

        browser.signIn("?policy=visit", USER);

        assertThat(me(browser)).containsExactly("guest", "GUEST", "{}", "[]");
    }

    @Test
    public void plainOidcIsOfferedUnlessThePolicyIsPrivateOnly() {
        assertThat(location(newBrowser().get("cloakroom/oidc")))
                .contains("client_id=shop", "shop.example%2Fapp%2Fcloakroom%2Foidc-callback");
        assertThat(refusal(newBrowser().get("cloakroom/oidc?policy=bar"))).isEqualTo("NOT_ALLOWED");
    }

    @Test
    public void aTrustedOidcClaimAllowsACondition() {
        assertThat(location(newBrowser().get("cloakroom/oidc?policy=tiered"))).contains("client_id=shop");
    }

    @Test
    public void aSignOnInProgressIsInTheDatabase() throws SQLException {
        HttpBrowser browser = newBrowser();
        String answer = HttpBrowser.answer(browser.get("cloakroom/sign-in"), USER);

        try (Connection connection = database().getConnection();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("DELETE FROM cloakroom_nonce");
        }

        assertThat(refusal(browser.postAsWallet(answer))).isEqualTo("UNKNOWN_REQUEST");
    }

    @Test
    public void aBadResponseGetsTheAppsOwnRefusalPage() {
        HttpResponse<String> large = newBrowser().postAsWallet("response=" + "A".repeat(70_000));
        HttpResponse<String> empty = newBrowser().postAsWallet("");

        assertThat(List.of(large.statusCode(), empty.statusCode())).containsExactly(413, 400);
        assertThat(empty.body()).isEqualTo("Sorry: MALFORMED");
        assertThat(empty.headers().firstValue("Content-Security-Policy")).isEmpty();
    }

    /** The issuer is audited, so every other test's wallet has been to the log. */
    @Test
    public void aSignOnWithoutAReceiptIsRefused() {
        HttpBrowser browser = newBrowser();
        SignOnRequest request = StubIssuer.requestIn(location(browser.get("cloakroom/sign-in")));

        HttpResponse<String> answer = browser.postAsWallet("response="
                + USER.respondUnrecorded(request, Randomness.secure()).toBase64Url());

        assertThat(answer.body()).isEqualTo("Sorry: MALFORMED");
        assertSignedOut(browser);
    }

    @Test
    public void anotherBrowserCannotFinishTheSignOn() {
        HttpBrowser victim = newBrowser();

        assertThat(refusal(victim.prove(newBrowser().get("cloakroom/sign-in"), USER)))
                .isEqualTo("WRONG_BROWSER");
        assertSignedOut(victim);
    }

    @Test
    public void anAlteredSessionCookieIsNoSession() {
        HttpBrowser browser = signedIn();
        String cookie = browser.cookies.get(sessionCookie());

        for (String altered : List.of(
                cookie.substring(0, 20) + (cookie.charAt(20) == 'A' ? 'B' : 'A') + cookie.substring(21), "x", "/w==")) {
            browser.cookies.put(sessionCookie(), altered);
            assertSignedOut(browser);
        }
    }

    @Test
    public void onlyTheSitesOwnFormSignsOut() {
        HttpBrowser browser = signedIn();

        browser.headers.put("Sec-Fetch-Site", "same-site");
        assertThat(browser.post(logoutPath(), "").statusCode()).isEqualTo(403);
        assertThat(me(browser)).isNotEmpty();

        browser.headers.put("Sec-Fetch-Site", "same-origin");
        assertThat(location(submit(browser, logoutPath()))).endsWith("/app/");
        assertSignedOut(browser);
    }

    @Test
    public void linkingNeedsAnAccountAndLeavesItSignedIn() {
        HttpBrowser browser = newBrowser();
        assertThat(refusal(submit(browser, "cloakroom/link"))).isEqualTo("NOT_ALLOWED");
        browser.signIn("?policy=visit", USER);
        assertThat(refusal(submit(browser, "cloakroom/link"))).isEqualTo("NOT_ALLOWED");
        browser.signIn("", USER);
        String account = me(browser).get(0);

        HttpResponse<String> done =
                browser.prove(submit(browser, "cloakroom/link"), PresentDayIssuer.newUser(Map.of()));

        assertThat(location(done)).startsWith("/app/");
        assertThat(browser.get("links").body()).contains(account);
        assertThat(me(browser).get(0)).isEqualTo(account);
    }
}
