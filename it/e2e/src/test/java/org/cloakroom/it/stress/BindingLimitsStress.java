package org.cloakroom.it.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.cloakroom.adapter.HolderOfKey;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.SignOnRoutes;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.holderofkey.SamlXml;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.it.bridge.Visit;
import org.cloakroom.it.harness.ExampleApp;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.holderofkey.Attempt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What strangers can post to the Spring and Quarkus examples and to a holder-of-key site, each in a heap of 192 MB. */
@Isolated
class BindingLimitsStress {
    private static final int MIB = 1024 * 1024;
    private static final String FORM = "application/x-www-form-urlencoded";
    /** As long as the real one that takes its place. */
    private static final String STATE = "*".repeat(43);
    /** Nobody has signed it, which a site can tell only from its canonical form. */
    private static final String RESPONSE = """
            <p:Response xmlns:p="%s" xmlns="%s">\
            <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>\
            <Assertion><Subject><SubjectConfirmation Method="%s"><SubjectConfirmationData>\
            <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#"><%s xmlns="%s"/></KeyInfo>\
            </SubjectConfirmationData></SubjectConfirmation></Subject>FILLER</Assertion></p:Response>""".formatted(
                    SamlXml.PROTOCOL, SamlXml.ASSERTION, Names.SAML_METHOD, Names.SAML_ELEMENT, Names.SAML_NAMESPACE);

    @ParameterizedTest
    @EnumSource
    void anExample(ExampleApp.Framework framework) {
        LiveRealm realm = Production.newRealm(Map.of());
        TestCredential user = HttpDevice.enrol(realm).credential();
        try (ExampleApp app = new ExampleApp(framework, realm, List.of(Jvm.capped(SiteProcess.HEAP_MEGABYTES)))) {
            String site = app.origin().replace(framework.id() + ".localhost", Loopback.ADDRESS);
            IntFunction<String> body =
                    length -> Crowd.post(site + RelyingParty.RESPONSE_PATH, FORM, "response=" + "A".repeat(length - 9));

            assertThat(body.apply(64 * 1024)).startsWith("400");
            assertThat(body.apply(64 * 1024 + 1)).startsWith("413").contains("64 KiB");
            for (int length : List.of(64 * 1024, MIB, 4 * MIB)) {
                assertThat(Crowd.each(64, 64, i -> body.apply(length)))
                        .allMatch(answer -> answer.matches("(?s)4.*|cut off"));
            }

            Bytes response =
                    user.respond(Visit.request(Http.get(site + SignOnRoutes.SIGN_IN_PATH)), Randomness.secure());
            assertThat(Http.location(
                            Http.postForm(site + RelyingParty.RESPONSE_PATH, "response=" + response.toBase64Url())))
                    .contains("code=");
        }
    }

    @Test
    void aHolderOfKeySite() throws Exception {
        int port = FreePort.next();
        String site = "http://" + Loopback.ADDRESS + ":" + port;
        UnaryOperator<String> post = form -> {
            String toRealm = Http.location(Http.get(site + HolderOfKey.SIGN_IN_PATH));
            String state = Attempt.field(URI.create(toRealm).getRawQuery(), "RelayState");
            return Crowd.post(site + HolderOfKey.CALLBACK_PATH, FORM, form.replace(STATE, state));
        };
        try (Children children = new Children()) {
            children.start(
                            "The site",
                            Jvm.command(SiteProcess.HEAP_MEGABYTES, SamlSite.class, port),
                            Production.FOLDER.resolve("saml-site.log"))
                    .awaitReady(() -> Loopback.isListening(port));
            String ordinary = post.apply(bulkyForm(4096));
            assertThat(ordinary).startsWith("4").doesNotContain("exactly one", "used up", "well-formed");

            assertThat(post.apply(bulkyForm(MIB))).isEqualTo(ordinary);
            assertThat(post.apply(bulkyForm(MIB + 1))).startsWith("413").contains("1 MiB");
            for (int length : List.of(64 * 1024, MIB, 4 * MIB)) {
                String form = bulkyForm(length);
                assertThat(Crowd.each(200, 200, i -> post.apply(form)))
                        .allMatch(answer -> answer.matches("(?s)(4|503).*|cut off"));
            }

            assertThat(post.apply(bulkyForm(MIB))).isEqualTo(ordinary);
        }
    }

    /** A form of exactly that length, whose XML has about as many nodes as fit. */
    private static String bulkyForm(int length) {
        byte[] xml = RESPONSE.replace("FILLER", "x<a/>".repeat((length - 2048) * 3 / 23))
                .getBytes(UTF_8);
        String form = "RelayState=" + STATE + "&SAMLResponse="
                + URLEncoder.encode(Base64.getEncoder().encodeToString(xml), UTF_8) + "&x=";
        return form + "x".repeat(length - form.length());
    }
}
