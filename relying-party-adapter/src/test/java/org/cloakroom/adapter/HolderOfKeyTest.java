package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.pbc.RealmKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HolderOfKeyTest extends HolderOfKeyFixture {
    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void theHolderIsSignedInOnce(boolean isSaml, boolean isPrivate) throws IOException {
        Login login = new Login(site(isSaml));
        login.isPrivate = isPrivate;

        KeyHolder user = login.finish(login.answer());

        assertThat(user.issuer()).isEqualTo(issuer.url());
        assertThat(user.subject()).isEqualTo("ada@example.org");
        assertThat(user.claims()).containsEntry("role", List.of("clerk", "reader"));
        assertThat(user.device().orElse(""))
                .isEqualTo(isPrivate ? "" : DEVICE.uid().encode().toBase64Url());
        assertRefused(login.answer(), Reason.UNKNOWN_REQUEST, "used up");
        assertRefused(login.present(), Reason.UNKNOWN_REQUEST, "used up");
    }

    @Test
    void itNeedsNoConscrypt() {
        assertThatThrownBy(() -> Class.forName("org.conscrypt.Conscrypt")).isInstanceOf(ClassNotFoundException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProofMustBeOfThisKeyForThisSiteAndLogin(boolean isPrivate) throws IOException {
        HolderOfKey site = site(true);
        for (int cheat = 0; cheat < 4; cheat++) {
            Login login = new Login(site);
            login.isPrivate = isPrivate;
            login.answer();
            Bytes proof = List.of(
                            DEVICE.logIn("pw", RANDOM).possession(isPrivate, CLIENT, login.challenge, RANDOM),
                            login.secret.possession(isPrivate, "other", login.challenge, RANDOM),
                            login.secret.possession(isPrivate, CLIENT, "other", RANDOM),
                            Bytes.EMPTY)
                    .get(cheat);

            assertRefused(login.present(proof), Reason.NOT_HOLDER, "proof of possession");
            assertRefused(login.present(), Reason.UNKNOWN_REQUEST, "used up");
        }
    }

    @Test
    void onlyTheBrowserThatBeganCanFinish() throws IOException {
        Login saml = new Login(site(true));
        saml.answer();
        String last = FakeBrowser.location(saml.present());
        String cookie = saml.browser.cookie;
        saml.browser.cookie = Attempts.newToken();
        assertRefused(saml.browser.get(last), Reason.WRONG_BROWSER, "another browser");
        saml.browser.cookie = cookie;
        assertRefused(saml.browser.get(last), Reason.UNKNOWN_REQUEST, "used up");
        assertThat(saml.browser.user).isNull();

        Login oidc = new Login(site(false));
        oidc.browser.cookie = null;
        assertRefused(oidc.answer(), Reason.WRONG_BROWSER, "another browser");
    }

    @Test
    void noStepCanBeSkippedOrLate() throws IOException {
        Login login = new Login(site(true));
        assertRefused(login.present(), Reason.UNKNOWN_REQUEST, "used up");
        login.answer();
        assertRefused(
                login.browser.get(HolderOfKey.FINISH_PATH + "?code=" + login.challenge),
                Reason.UNKNOWN_REQUEST,
                "used up");
        clock.advance(Duration.ofSeconds(61));
        assertRefused(login.present(), Reason.UNKNOWN_REQUEST, "timed out");
    }

    @Test
    void nodesShareAStoreAndClientsDoNot() throws IOException {
        NonceStore store = new InMemoryNonceStore(clock, 10);
        Login login = new Login(builder(true, CLIENT).nonceStore(store).build());
        login.answer();
        String last = FakeBrowser.location(login.present());
        FakeBrowser atOtherClient =
                new FakeBrowser(builder(true, "other").nonceStore(store).build());
        FakeBrowser atOtherNode =
                new FakeBrowser(builder(true, CLIENT).nonceStore(store).build());
        atOtherClient.cookie = login.browser.cookie;
        atOtherNode.cookie = login.browser.cookie;

        assertRefused(atOtherClient.get(last), Reason.UNKNOWN_REQUEST, "used up");
        atOtherNode.get(last);
        assertThat(atOtherNode.user.getName()).isEqualTo("ada@example.org");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAnotherClientsMappersWroteIsRefused(boolean isSaml) throws IOException {
        Login login = new Login(site(isSaml));
        login.provedClient = "rogue";

        assertRefused(login.answer(), Reason.INVALID_TOKEN, "the realm's proof");
    }

    @Test
    void theRealmsOrdinaryKeyCannotChangeAnIdToken() throws IOException {
        HolderOfKey site = site(false);
        for (String claim : List.of("sub", "role", "cnf")) {
            Login login = new Login(site);
            Map<String, Object> claims = login.claims();
            login.proved(claims);
            claims.put(claim, claim.equals("cnf") ? new Login(site).claims().get("cnf") : "boss");

            assertRefused(
                    login.redeem(StubIssuer.sign(claims, "JWT", StubIssuer.KEY)),
                    Reason.INVALID_TOKEN,
                    "the realm's proof");
        }
    }

    @Test
    void anIdTokenNeedsItsConfirmationItsProofAndTheUsualChecks() throws IOException {
        HolderOfKey site = site(false);
        Login bearer = new Login(site);
        Map<String, Object> claims = bearer.claims();
        claims.remove("cnf");
        assertRefused(bearer.redeem(bearer.proved(claims)), Reason.UNCONFIRMED, "mapper");

        Login unproved = new Login(site);
        String token = unproved.proved(unproved.claims());
        issuer.besideIdToken = "";
        assertRefused(unproved.redeem(token), Reason.INVALID_TOKEN, "without the realm's proof");

        for (String claim : List.of("aud", "iss", "nonce")) {
            Login login = new Login(site);
            claims = login.claims();
            claims.put(claim, "other");
            assertRefused(login.redeem(login.proved(claims)), Reason.INVALID_TOKEN, "not valid");
        }
        assertRefused(
                new Login(site)
                        .redeem(Bytes.utf8("{\"alg\":\"dir\",\"enc\":\"A128GCM\"}")
                                        .toBase64Url() + "..AA.AA.AA"),
                Reason.INVALID_TOKEN,
                "encrypted");
    }

    @Test
    void keysAreCachedAndANewOneIsFetchedButNotAtAStrangersPace() throws IOException {
        HolderOfKey site = site(true);
        for (int i = 0; i < 2; i++) {
            Login login = new Login(site);
            login.finish(login.answer());
        }
        assertThat(keyFetches).hasValue(1);

        Login rotated = new Login(site);
        rotated.key = RealmKey.generate(RANDOM);
        published = List.of(KEY, rotated.key);
        // The confirmation is of the old key's credential, so getting as far as the proof shows that the new key was
        // found.
        assertRefused(rotated.answer(), Reason.INVALID_TOKEN, "the realm's proof");

        for (int i = 0; i < 5; i++) {
            Login forged = new Login(site);
            forged.key = RealmKey.generate(RANDOM);
            assertRefused(forged.answer(), Reason.UNKNOWN_KEY, "key");
        }
        assertThat(keyFetches).hasValueLessThan(5);
    }

    @Test
    void withoutKeysNobodyIsSignedIn() throws IOException {
        published = List.of();
        assertRefused(new Login(site(true)).answer(), Reason.UNKNOWN_KEY, "key");
        issuer.behindBrokenProxy = true;
        assertRefused(new Login(site(true)).answer(), Reason.UNAVAILABLE, "could not be fetched");
    }

    @Test
    void badInputIsNamed() throws IOException {
        FakeBrowser browser = new FakeBrowser(site(true));
        Map<String, String> causes = Map.of(
                "",
                "empty",
                "x",
                "not a form",
                "a=%zz",
                "escape",
                "a=1&a=2",
                "repeats",
                "a=1&".repeat(9),
                "over 8 fields",
                "possession=!",
                "base64url");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            assertRefused(
                    browser.send("POST", HolderOfKey.CALLBACK_PATH, cause.getKey()),
                    Reason.MALFORMED,
                    cause.getValue());
        }
        assertRefused(
                browser.send("POST", HolderOfKey.CALLBACK_PATH, "a=" + "x".repeat(HolderOfKeyBodies.MAX_BYTES)),
                Reason.TOO_LARGE,
                "1 MiB");
        assertRefused(browser.get(HolderOfKey.SIGN_IN_PATH + "?return_to=//evil.example"), Reason.MALFORMED, "path");
        assertThatThrownBy(() -> HolderOfKey.saml("http://id.example/realms/r", ORIGIN, CLIENT))
                .hasMessageContaining("https");
    }
}
