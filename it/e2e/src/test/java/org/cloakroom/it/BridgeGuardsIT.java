package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.it.bridge.Visit.refusal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.it.bridge.Bridge;
import org.cloakroom.it.bridge.BridgeJourney;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Showing;
import org.cloakroom.it.harness.TestKeycloak;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a bridge refuses. Two realms share one origin here: one for adults, and one for everybody. */
class BridgeGuardsIT {
    private static final String FORM = "application/x-www-form-urlencoded";

    /** Not the shared one, where another class's revocation could overtake a sign-on at the bridge's next poll. */
    private static LiveRealm issuer;

    private static Bridge adults;
    private static Bridge everybody;
    private static String printedForSecond;
    private static TestCredential ada;

    @BeforeAll
    static void setUp() {
        issuer = LiveRealm.create(Map.of());
        adults = Bridge.onSharedKeycloak();
        everybody = Bridge.onSharedKeycloak().existing(Map.of());
        adults.setUp(issuer.issuer(), "--require=membership", "--condition=adult=age(birthdate) >= 18");
        printedForSecond = everybody.setUp(issuer.issuer());
        HttpWallet wallet = HttpWallet.logIn(issuer, issuer.newAccount());
        ada = wallet.issue(wallet.newSecrets());
    }

    @AfterAll
    static void tearDown() {
        adults.close();
        everybody.close();
    }

    @Test
    void aResponseSentManyTimesAtOnceCountsOnceAndSoDoesItsCode() {
        assertThat(BridgeJourney.signOnWithCopies(adults, ada).path("adult").booleanValue())
                .isTrue();
    }

    @Test
    void aRequestPassedToSomebodyElseSignsInNeitherBrowser() {
        Visit starter = new Visit(adults);
        Visit answerer = new Visit(adults);
        answerer.begin();
        String finish = answerer.answer(starter.begin(), ada);

        assertThat(refusal(starter.follow(finish.replaceFirst("&code=.*", "")))).isEqualTo("400 UNKNOWN_REQUEST");
        assertThat(refusal(answerer.follow(finish))).isEqualTo("403 WRONG_BROWSER");
        assertThat(refusal(starter.follow(finish))).isEqualTo("400 UNKNOWN_REQUEST");
    }

    @Test
    void aValidCodeCannotFinishOrEndAnotherBrowsersLogin() {
        Visit owner = new Visit(adults);
        String ownersFinish = owner.answer(owner.begin(), ada);
        Visit other = new Visit(adults);
        String othersFinish = other.answer(other.begin(), ada);

        for (String url :
                List.of(withCodeOf(othersFinish, ownersFinish), ownersFinish.replace("/finish?", "/leave?"))) {
            assertThat(other.follow(url).headers().firstValue("Location").orElse(""))
                    .doesNotContain(Visit.CALLBACK);
        }
        assertThat(owner.claims(owner.follow(ownersFinish)).has("sub")).isTrue();
    }

    @Test
    void aCodeEarnedInOneRealmIsWorthlessInAnotherOnTheSameOrigin() {
        Visit strict = new Visit(adults);
        String strictFinish = strict.answer(strict.begin(), ada);
        Visit lax = new Visit(everybody);
        lax.cookies().put("cloakroom", strict.cookies().get("cloakroom"));
        String laxFinish = lax.answer(lax.begin(), ada);

        HttpResponse<String> wrongRealm = strict.follow(laxFinish.replace(everybody.name(), adults.name()));
        assertThat(refusal(wrongRealm)).isEqualTo("400 UNKNOWN_REQUEST");
        HttpResponse<String> wrongCode = strict.follow(withCodeOf(laxFinish, strictFinish));
        assertThat(refusal(wrongCode)).isEqualTo("400 UNKNOWN_REQUEST");
        assertThat(wrongCode.body()).contains("another provider");
    }

    @Test
    void realmsOnOneOriginSeeOneSubjectAndTheCommandSaysSo() {
        assertThat(new Visit(adults).signOn(ada).required("preferred_username"))
                .isEqualTo(new Visit(everybody).signOn(ada).required("preferred_username"));
        assertThat(printedForSecond)
                .contains("the realm " + adults.name() + " has a bridge on the same origin")
                .contains("the bridge is on the issuer's own Keycloak");
    }

    @Test
    void aSignOnUnderOlderTermsIsRefused() {
        Visit visit = new Visit(everybody);
        String finish = visit.answer(visit.begin(), ada);
        everybody.with(
                Bridge.PROVIDER,
                provider -> provider.withObjectProperty("config").put("conditions", "age(birthdate) >= 99"),
                () -> assertThat(refusal(visit.follow(finish))).isEqualTo("400 UNKNOWN_REQUEST"));
    }

    @Test
    void aDisabledProviderOrRealmTakesNoResponse() {
        for (String route : List.of(Bridge.PROVIDER, "")) {
            Visit visit = new Visit(everybody);
            Bytes response = ada.respond(visit.begin(), Randomness.secure());
            everybody.with(
                    route,
                    disabled -> disabled.put("enabled", false),
                    () -> assertThat(refusal(visit.post(response))).isEqualTo("400 UNKNOWN_REQUEST"));
        }
    }

    @Test
    void anAlteredValueIsRefusedAndRecorded() {
        adults.edit("/events/config", events -> events.put("eventsEnabled", true));
        Visit visit = new Visit(adults);
        Showing showing =
                new Showing(ada.respond(visit.begin(), Randomness.secure()).toBase64Url(), 1);

        assertThat(refusal(visit.post(
                        Bytes.fromBase64Url(showing.withValue("gold", "iron").encoded()))))
                .isEqualTo("403 INVALID_PROOF");
        assertThat(adults.get("/events?type=IDENTITY_PROVIDER_LOGIN_ERROR").findValuesAsText("reason"))
                .anyMatch(reason -> reason.startsWith("INVALID_PROOF"));
    }

    @Test
    void theRedirectToTheWalletSendsNoReferrerWhateverTheRealmsPolicy() {
        adults.with(
                "",
                realm -> realm.withObjectProperty("browserSecurityHeaders").put("referrerPolicy", "unsafe-url"),
                () -> {
                    HttpResponse<String> redirect = new Visit(adults).authorize("");
                    assertThat(redirect.statusCode()).isEqualTo(302);
                    assertThat(Http.location(redirect)).startsWith(issuer.walletUrl() + "#");
                    assertThat(redirect.headers().allValues("Referrer-Policy")).containsExactly("no-referrer");
                });
    }

    @Test
    void emailAsUsernameIsRefusedByName() {
        adults.with(
                "",
                realm -> realm.put("registrationEmailAsUsername", true).put("duplicateEmailsAllowed", false),
                () -> {
                    assertThat(new Visit(adults).authorize("").body()).contains("Email as username");
                });
    }

    @Test
    void aSilentLoginNeverReachesTheWallet() {
        assertThat(Http.location(new Visit(adults).authorize("&prompt=none")))
                .startsWith(Visit.CALLBACK + "?error=login_required");
    }

    @Test
    void aRealmThatHasMovedRefusesRatherThanMakeEveryUserAStranger() {
        everybody.with(
                Bridge.PROVIDER,
                provider -> provider.withObjectProperty("config").put("origin", "http://former.localhost"),
                () -> {
                    HttpResponse<String> page = new Visit(everybody).authorize("&kc_idp_hint=cloakroom");
                    assertThat(refusal(page)).isEqualTo("503 UNAVAILABLE");
                    assertThat(page.body()).contains("http://former.localhost");
                });
    }

    @Test
    void badSettingsAreRefusedByName() {
        Map.of(
                        "issuerUrl", List.of("http://id.example/realms/x", "issuerUrl must be a URL with https"),
                        "origin", List.of("https://login.example/auth", "origin must have no path"),
                        "conditions", List.of("over eighteen", "is not a condition"))
                .forEach((setting, example) -> {
                    ObjectNode provider = (ObjectNode) everybody.get(Bridge.PROVIDER);
                    provider.withObjectProperty("config").put(setting, example.get(0));
                    HttpResponse<String> answer = TestKeycloak.running()
                            .admin()
                            .send("PUT", "/" + everybody.name() + Bridge.PROVIDER, provider);
                    assertThat(answer.statusCode() + answer.body())
                            .startsWith("400")
                            .contains(example.get(1));
                });
    }

    static Stream<Arguments> junk() {
        String unknownNonce = "response=AQ" + "A".repeat(44);
        return Stream.of(
                Arguments.of(FORM, "", "400 MALFORMED"),
                Arguments.of(FORM, "other=field", "400 MALFORMED"),
                Arguments.of(FORM, "response=%3Cscript%3E", "400 MALFORMED"),
                Arguments.of(FORM, "response=%zz%", "400"),
                Arguments.of(FORM, "response=AQ", "400 MALFORMED"),
                Arguments.of(FORM, unknownNonce, "400 UNKNOWN_REQUEST"),
                Arguments.of(FORM, "response=" + "A".repeat(70_000), "413 TOO_LARGE"),
                Arguments.of(FORM + "; charset=nonsense", unknownNonce, "4"),
                Arguments.of("application/json", "{\"response\":1}", "4"),
                Arguments.of("multipart/form-data; boundary=x", "--x\r\nnonsense", "4"),
                Arguments.of("nonsense", "\0\1", "4"));
    }

    @ParameterizedTest(name = "{index}: {0}, {2}")
    @MethodSource
    void junk(String type, String body, String expected) {
        HttpResponse<String> page =
                Http.send(HttpRequest.newBuilder(URI.create(adults.origin() + RelyingParty.RESPONSE_PATH))
                        .header("Content-Type", type)
                        .POST(BodyPublishers.ofString(body)));
        assertThat(refusal(page)).as(page.body()).startsWith(expected);
        if (expected.contains(" ")) {
            assertThat(page.body()).contains("id=\"cloakroom-refusal\"");
        }
    }

    @Test
    void junkAddressesAreRefusedAndKeycloaksOwnWellKnownRouteStillAnswers() {
        for (String tail : List.of("finish", "finish?attempt=x.revoked&code=%3C", "retry?attempt=", "leave")) {
            assertThat(refusal(Http.get(adults.issuer() + "/cloakroom-bridge/" + tail)))
                    .isEqualTo("400 UNKNOWN_REQUEST");
        }
        assertThat(Http.get(adults.origin() + RelyingParty.RESPONSE_PATH).statusCode())
                .isBetween(400, 499);
        // The bridge has no callback there, which Keycloak answers with an empty page.
        assertThat(Http.get(adults.issuer() + "/broker/cloakroom/endpoint").statusCode())
                .isEqualTo(204);
        assertThat(Http.get(adults.origin() + "/.well-known/oauth-authorization-server/realms/" + adults.name())
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aBrokenFormAtKeycloaksOwnRoutesIsLeftToKeycloak() {
        assertThat(refusal(Http.postForm(adults.issuer() + "/protocol/openid-connect/token", "code=%zz")))
                .endsWith("(no refusal)");
    }

    private static String withCodeOf(String finishWithCode, String finishWithAttempt) {
        return finishWithAttempt.replaceFirst("&code=.*", finishWithCode.substring(finishWithCode.indexOf("&code=")));
    }
}
