package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HolderOfKeySamlTest extends HolderOfKeyFixture {
    private static final String SIGNATURE = "<Signature xmlns=\"http://www.w3.org/2000/09/xmldsig#\">%s</Signature>";

    private Login login;

    @BeforeEach
    void begin() throws IOException {
        login = new Login(site(true));
    }

    @Test
    void theRequestForcesALoginAndKeepsTheClientIdAsText() throws IOException {
        String client = "https://payroll.example/?a=1&b=\"<c>";
        Login odd = new Login(builder(true, client).build());

        assertThat(odd.authnRequest().getAttribute("ForceAuthn")).isEqualTo("true");
        assertThat(odd.authnRequest().getTextContent()).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /realms/test<                                 | /realms/other<                 | another issuer
            <Audience>payroll                             | <Audience>other                | another audience
            <AudienceRestriction>.*</AudienceRestriction> | ''                             | another audience
            <OneTimeUse/>                                 | <AudienceRestriction/>         | another audience
            <OneTimeUse/>                                 | <ProxyRestriction/>            | unknown condition
            Recipient="https://payroll                    | Recipient="https://other       | another address
            InResponseTo="_                               | InResponseTo="x                | another request
            NotBefore="20                                 | NotBefore="21                  | not valid yet
            (<Conditions .*? NotOnOrAfter=")20            | $119                           | expired
            (callback" NotOnOrAfter=")20                  | $119                           | expired
            ada@example.org                               | ''                             | no subject
            """)
    void whatTheRealmAssertedMustSuitThisLogin(String pattern, String replacement, String message) throws IOException {
        String assertion = login.proved(login.assertion().replaceFirst(pattern, replacement));

        assertRefused(login.post(login.response(assertion)), Reason.INVALID_TOKEN, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ada@                     | eve@
            clerk                    | boss
            ID="a"                   | ID="b"
            <OneTimeUse/>            | ''
            </Assertion>             | <AttributeStatement/></Assertion>
            clerk                    | clerk<Signature xmlns="http://www.w3.org/2000/09/xmldsig#">s</Signature>
            """)
    void anyChangeBreaksTheProof(String text, String replacement) throws IOException {
        String changed = login.proved(login.assertion()).replace(text, replacement);

        assertRefused(login.post(login.response(changed)), Reason.INVALID_TOKEN, "the realm's proof");
    }

    @Test
    void commentsAndWhatHidesInTheXmlSignatureAreNotRead() throws IOException {
        String hidden =
                "<Subject xmlns=\"urn:oasis:names:tc:SAML:2.0:assertion\" ID=\"a\"><NameID>eve</NameID></Subject>";
        String assertion = login.proved(login.assertion())
                .replace("ada@example", "ada<!-- cut -->@<![CDATA[example]]>")
                .replace("</Issuer>", "</Issuer>" + SIGNATURE.formatted(hidden));

        assertThat(login.finish(login.post(login.response(assertion))).subject())
                .isEqualTo("ada@example.org");
    }

    @ParameterizedTest
    @CsvSource({"0", "1", "2", "3"})
    void aSecondAssertionIsRefusedWhereverItLies(int place) throws IOException {
        String real = login.proved(login.assertion());
        String forged = real.replace("ada@", "eve@");
        String content = List.of(
                        forged + real,
                        real + forged,
                        "<p:Extensions>" + forged + "</p:Extensions>" + real,
                        forged.replace("</Issuer>", "</Issuer>" + SIGNATURE.formatted(real)))
                .get(place);

        assertRefused(login.post(login.response(content)), Reason.MALFORMED, "exactly one Assertion");
    }

    @Test
    void aBearerConfirmationIsRefusedAloneOrBeside() throws IOException {
        String alone = login.proved(login.assertion().replace("cm:holder-of-key", "cm:bearer"));
        assertRefused(login.post(login.response(alone)), Reason.UNCONFIRMED, "confirms no key");

        begin();
        String beside = login.proved(login.assertion())
                .replace(
                        "</Subject>",
                        "<SubjectConfirmation Method=\"urn:oasis:names:tc:SAML:2.0:cm:bearer\"/></Subject>");
        assertRefused(login.post(login.response(beside)), Reason.MALFORMED, "exactly one SubjectConfirmation");
    }

    @Test
    void clocksMayDifferByAMinute() throws IOException {
        String response = login.response(login.proved(login.assertion()));
        clock.advance(Duration.ofSeconds(119));
        assertThat(login.post(response).refusal()).isEmpty();
    }

    @Test
    void dtdsAndDeepNestingAreRefused() throws IOException {
        String entity = "<!DOCTYPE r [<!ENTITY name \"ada\">]>"
                + login.response(login.proved(login.assertion()).replace("ada@", "&name;@"));
        assertRefused(login.post(entity), Reason.MALFORMED, "DTD");

        begin();
        String deep = login.response("<a>".repeat(40) + "</a>".repeat(40) + login.proved(login.assertion()));
        assertRefused(login.post(deep), Reason.MALFORMED, "32 levels");
    }

    @Test
    void processingInstructionsAreRefused() throws IOException {
        String nested = "<?javax.xml.transform.disable-output-escaping ?>" + "&lt;a>".repeat(40) + "&lt;/a>".repeat(40);
        String assertion = login.proved(login.assertion()).replace("clerk", nested);
        assertRefused(login.post(login.response(assertion)), Reason.MALFORMED, "processing instruction");

        begin();
        String after = login.response(login.proved(login.assertion())) + "<?other ?>";
        assertRefused(login.post(after), Reason.MALFORMED, "processing instruction");
    }

    @Test
    void encryptionAndErrorsAreNamed() throws IOException {
        assertRefused(
                login.post(login.response("<EncryptedAssertion xmlns=\"urn:oasis:names:tc:SAML:2.0:assertion\"/>")),
                Reason.INVALID_TOKEN,
                "Encrypt assertions");

        begin();
        assertRefused(login.post(login.response("").replace("Success", "Responder")), Reason.DECLINED, "did not sign");
    }

    @Test
    void aThousandRolesFitAndTooManyAreRefused() throws IOException {
        String role = "<AttributeValue>payroll-department-reader</AttributeValue>";
        String many = login.proved(login.assertion().replace("</Attribute><A", role.repeat(1000) + "</Attribute><A"));
        assertThat((List<?>)
                        login.finish(login.post(login.response(many))).claims().get("role"))
                .hasSize(1002);

        begin();
        String more = login.proved(login.assertion().replace("</Attribute><A", role.repeat(3000) + "</Attribute><A"));
        assertRefused(login.post(login.response(more)), Reason.TOO_LARGE, "63 KiB");
    }

    @Test
    void aDamagedAssertionIsRefusedAndNeverCrashes() throws IOException {
        HolderOfKey site = site(true);
        Random random = new Random(10);
        for (int i = 0; i < 150; i++) {
            login = new Login(site);
            StringBuilder assertion = new StringBuilder(login.proved(login.assertion()));
            assertion.deleteCharAt(random.nextInt(assertion.length()));

            assertThat(login.post(login.response(assertion.toString())).refusal())
                    .as("%s", assertion)
                    .isPresent();
        }
    }
}
