package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.util.DeflateUtils;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.SamlXml;
import org.cloakroom.core.pbc.Confirmation;
import org.cloakroom.core.pbc.RealmKey;
import org.cloakroom.core.testing.TestPbcDevice;
import org.junit.jupiter.api.AfterEach;
import org.w3c.dom.Element;

/** A realm that asserts whatever a test tells it to. Conscrypt is not on this class path, as it is not on a site's. */
abstract class HolderOfKeyFixture {
    static final String ORIGIN = "https://payroll.example";
    static final String CLIENT = "payroll";
    static final Randomness RANDOM = Randomness.secure();
    static final RealmKey KEY = RealmKey.generate(RANDOM);
    static final TestPbcDevice DEVICE = TestPbcDevice.enrol(KEY.issue(RANDOM).message(), "pw");

    final StubIssuer issuer = new StubIssuer();
    final SettableClock clock = new SettableClock();
    final AtomicInteger keyFetches = new AtomicInteger();
    volatile List<RealmKey> published = List.of(KEY);

    HolderOfKeyFixture() {
        issuer.serve("/realms/test/cloakroom-holder-of-key/keys", () -> {
            keyFetches.incrementAndGet();
            return JSONObjectUtils.toJSONString(Map.of(
                    "keys", published.stream().map(HolderOfKeyFixture::jwk).toList()));
        });
    }

    @AfterEach
    void stop() {
        issuer.close();
    }

    HolderOfKey.Builder builder(boolean isSaml, String client) {
        return (isSaml
                        ? HolderOfKey.saml(issuer.url(), ORIGIN, client)
                        : HolderOfKey.oidc(issuer.url(), ORIGIN, client, null))
                .clock(clock);
    }

    HolderOfKey site(boolean isSaml) {
        return builder(isSaml, CLIENT).build();
    }

    static void assertRefused(Reply reply, Reason reason, String message) {
        assertThat(reply.refusal()).hasValueSatisfying(refusal -> {
            assertThat(refusal).hasMessageContaining(message);
            assertThat(refusal.reason()).isEqualTo(reason);
        });
    }

    private static Map<String, String> jwk(RealmKey key) {
        return Map.of(
                "kty", "EC",
                "crv", "P-256",
                "kid", key.id().toBase64Url(),
                "x", key.publicKey().x().toBase64Url(),
                "y", key.publicKey().y().toBase64Url());
    }

    /** One login, from the site's redirect on. */
    final class Login {
        final FakeBrowser browser;
        final Map<String, String> request;
        final boolean isSaml;
        final String challenge;
        final TestPbcDevice.Login secret = DEVICE.logIn("pw", RANDOM);
        boolean isPrivate;
        RealmKey key = KEY;
        String provedClient = CLIENT;

        Login(HolderOfKey site) throws IOException {
            browser = new FakeBrowser(site);
            request =
                    FakeBrowser.query(FakeBrowser.location(browser.get(HolderOfKey.SIGN_IN_PATH + "?return_to=/pay")));
            isSaml = request.containsKey("SAMLRequest");
            challenge = isSaml ? authnRequest().getAttribute("ID") : request.get("nonce");
        }

        Element authnRequest() throws IOException {
            return SamlXml.parse(
                    Bytes.of(DeflateUtils.decompress(Base64.getDecoder().decode(request.get("SAMLRequest")))));
        }

        Confirmation confirmation() {
            return Confirmation.of(secret.uid(), secret.blinded(), secret.key(), isPrivate);
        }

        /** The realm's honest answer. */
        Reply answer() throws IOException {
            return isSaml ? post(response(proved(assertion()))) : redeem(proved(claims()));
        }

        Reply present() throws IOException {
            return present(secret.possession(isPrivate, CLIENT, challenge, RANDOM));
        }

        Reply present(Bytes proof) throws IOException {
            return browser.send(
                    "POST", HolderOfKey.CALLBACK_PATH, "challenge=" + challenge + "&possession=" + proof.toBase64Url());
        }

        KeyHolder finish(Reply toPresentPage) throws IOException {
            assertThat(FakeBrowser.location(toPresentPage))
                    .startsWith(issuer.url())
                    .endsWith("#" + challenge);
            String last = FakeBrowser.location(present());
            assertThat(browser.user).isNull();
            assertThat(FakeBrowser.location(browser.get(last))).isEqualTo("/pay");
            return (KeyHolder) browser.user;
        }

        Map<String, Object> claims() {
            long now = Instant.now().getEpochSecond();
            return new HashMap<>(Map.of(
                    "iss",
                    issuer.url(),
                    "aud",
                    CLIENT,
                    "sub",
                    "ada@example.org",
                    "iat",
                    now,
                    "exp",
                    now + 60,
                    "nonce",
                    challenge,
                    "role",
                    List.of("clerk", "reader"),
                    "cnf",
                    Map.of("cloakroom_confirmation", confirmation().encode().toBase64Url())));
        }

        /** Returns the ID token, and has the issuer send its proof. */
        String proved(Map<String, Object> claims) {
            String token = StubIssuer.sign(claims, "JWT", StubIssuer.KEY);
            issuer.besideIdToken = "\"cloakroom_id_token_proof\":\"%s\","
                    .formatted(Assertion.oidc(provedClient, token)
                            .prove(key, confirmation(), RANDOM)
                            .text());
            return token;
        }

        Reply redeem(String idToken) throws IOException {
            issuer.idToken = idToken;
            return browser.get(
                    HolderOfKey.CALLBACK_PATH + "?code=c&state=" + request.get("state") + "&iss=" + issuer.url());
        }

        String assertion() {
            Instant now = clock.instant();
            return """
                    <Assertion xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="a"><Issuer>%s</Issuer>\
                    <Subject><NameID>ada@example.org</NameID>\
                    <SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:holder-of-key">\
                    <SubjectConfirmationData InResponseTo="%s" Recipient="%s" NotOnOrAfter="%s">\
                    <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#">\
                    <Holder xmlns="urn:cloakroom:v1:holder-of-key" Confirmation="%s" Proof=""/></KeyInfo>\
                    </SubjectConfirmationData></SubjectConfirmation></Subject>\
                    <Conditions NotBefore="%s" NotOnOrAfter="%s">\
                    <AudienceRestriction><Audience>payroll</Audience></AudienceRestriction><OneTimeUse/></Conditions>\
                    <AttributeStatement><Attribute Name="role"><AttributeValue>clerk</AttributeValue></Attribute>\
                    <Attribute Name="role"><AttributeValue>reader</AttributeValue></Attribute></AttributeStatement>\
                    </Assertion>""".formatted(
                            issuer.url(),
                            challenge,
                            ORIGIN + HolderOfKey.CALLBACK_PATH,
                            now.plusSeconds(300),
                            confirmation().encode().toBase64Url(),
                            now,
                            now.plusSeconds(60));
        }

        String proved(String assertion) {
            String proof = Assertion.saml(provedClient, SamlXml.parse(Bytes.utf8(assertion)))
                    .prove(key, confirmation(), RANDOM)
                    .text();
            return assertion.replace("Proof=\"\"", "Proof=\"" + proof + "\"");
        }

        String response(String content) {
            return """
                    <p:Response xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol"><p:Status>\
                    <p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>%s</p:Response>""".formatted(content);
        }

        Reply post(String response) throws IOException {
            String encoded = URLEncoder.encode(Base64.getEncoder().encodeToString(response.getBytes(UTF_8)), UTF_8);
            return browser.send(
                    "POST",
                    HolderOfKey.CALLBACK_PATH,
                    "SAMLResponse=" + encoded + "&RelayState=" + request.get("RelayState"));
        }
    }
}
