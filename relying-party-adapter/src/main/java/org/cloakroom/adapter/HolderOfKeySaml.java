package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cloakroom.core.holderofkey.SamlXml.ASSERTION;
import static org.cloakroom.core.holderofkey.SamlXml.PROTOCOL;
import static org.cloakroom.core.holderofkey.SamlXml.children;
import static org.cloakroom.core.holderofkey.SamlXml.only;

import com.nimbusds.jose.util.DeflateUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.holderofkey.SamlXml;
import org.cloakroom.core.pbc.Confirmation;
import org.w3c.dom.Element;

/** Web browser SSO, with the request in a redirect and the response in a POST. The realm's proof is the assertion's signature. */
final class HolderOfKeySaml implements HolderOfKeyProtocol {
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
    private static final String SUCCESS = "urn:oasis:names:tc:SAML:2.0:status:Success";
    private static final String REQUEST = """
            <AuthnRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol" Version="2.0" ForceAuthn="true" ID="%s" \
            IssueInstant="%s" Destination="%s" AssertionConsumerServiceURL="%s" \
            ProtocolBinding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST">\
            <Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">%s</Issuer></AuthnRequest>""";

    private final HolderOfKeyRealm realm;
    private final String clientId;
    private final Attempts attempts;
    private final Clock clock;

    HolderOfKeySaml(HolderOfKeyRealm realm, String clientId, Attempts attempts, Clock clock) {
        this.realm = realm;
        this.clientId = clientId;
        this.attempts = attempts;
        this.clock = clock;
    }

    @Override
    public String begin(Attempts.Start start, URI callback) throws SignOnRefusedException {
        // An XML id cannot start with a digit or a hyphen.
        String id = "_" + Attempts.newToken();
        String state = attempts.putRedirected(new Attempts.Redirected(start, id, ""));
        String endpoint = realm.issuer() + "/protocol/saml";
        String request = REQUEST.formatted(
                id,
                clock.instant().truncatedTo(ChronoUnit.SECONDS),
                Pages.escape(endpoint),
                Pages.escape(callback.toString()),
                Pages.escape(clientId));
        try {
            String packed = Base64.getEncoder().encodeToString(DeflateUtils.compress(request.getBytes(UTF_8)));
            return endpoint + "?SAMLRequest=" + URLEncoder.encode(packed, UTF_8) + "&RelayState=" + state;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String state(WebRequest answer, HolderOfKeyForm form) {
        return form.field("RelayState").orElse("");
    }

    @Override
    public HolderOfKeyAssertion verify(
            Attempts.Redirected attempt, WebRequest answer, HolderOfKeyForm form, URI callback)
            throws SignOnRefusedException {
        Element received = assertionIn(response(form));
        if (!only(only(received, "Subject"), "SubjectConfirmation")
                .getAttribute("Method")
                .equals(Names.SAML_METHOD)) {
            throw HolderOfKeyProtocol.unconfirmed();
        }
        Element holder = SamlXml.holder(received);
        Assertion covered = Assertion.saml(clientId, received);
        Confirmation confirmation = realm.verify(
                covered, holder.getAttribute(Names.SAML_CONFIRMATION), holder.getAttribute(Names.SAML_PROOF));

        // Parsed anew from the very bytes that the proof covers, so nothing that was wrapped around or into them is
        // read.
        Element assertion = SamlXml.parse(covered.content());
        require(only(assertion, "Issuer").getTextContent().equals(realm.issuer()), "is from another issuer");
        checkConditions(only(assertion, "Conditions"));
        Element data = SamlXml.confirmationData(assertion);
        require(data.getAttribute("Recipient").equals(callback.toString()), "is for another address");
        require(data.getAttribute("InResponseTo").equals(attempt.nonce()), "answers another request");
        checkTimes(data);
        return HolderOfKeyAssertion.of(
                confirmation, only(only(assertion, "Subject"), "NameID").getTextContent(), attributes(assertion));
    }

    private static Element response(HolderOfKeyForm form) {
        String encoded =
                form.field("SAMLResponse").orElseThrow(() -> new MalformedException("the form has no SAMLResponse"));
        byte[] xml;
        try {
            xml = Base64.getMimeDecoder().decode(encoded);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("the SAMLResponse is not base64");
        }
        return SamlXml.parse(Bytes.of(xml));
    }

    private static Element assertionIn(Element response) throws SignOnRefusedException {
        Element status = only(only(response, PROTOCOL, "Status"), PROTOCOL, "StatusCode");
        if (!status.getAttribute("Value").equals(SUCCESS)) {
            throw new SignOnRefusedException(Reason.DECLINED, "the issuer did not sign the user in");
        }
        require(
                children(response, ASSERTION, "EncryptedAssertion").isEmpty(),
                "is encrypted: turn off \"Encrypt assertions\" for the client");
        MalformedException.unless(
                response.getElementsByTagNameNS(ASSERTION, "Assertion").getLength() == 1,
                "the SAML message does not have exactly one Assertion");
        return only(response, "Assertion");
    }

    private void checkConditions(Element conditions) throws SignOnRefusedException {
        checkTimes(conditions);
        List<Element> restrictions = children(conditions, ASSERTION, "AudienceRestriction");
        require(!restrictions.isEmpty() && restrictions.stream().allMatch(this::admits), "is for another audience");
        int known = restrictions.size()
                + children(conditions, ASSERTION, "OneTimeUse").size();
        require(children(conditions).size() == known, "has an unknown condition");
    }

    private boolean admits(Element restriction) {
        return children(restriction, ASSERTION, "Audience").stream()
                .anyMatch(audience -> audience.getTextContent().equals(clientId));
    }

    private void checkTimes(Element limited) throws SignOnRefusedException {
        Instant now = clock.instant();
        require(
                !limited.hasAttribute("NotBefore") || !now.plus(CLOCK_SKEW).isBefore(time(limited, "NotBefore")),
                "is not valid yet: check the clocks");
        require(now.minus(CLOCK_SKEW).isBefore(time(limited, "NotOnOrAfter")), "has expired");
    }

    private static Instant time(Element element, String attribute) {
        try {
            return Instant.parse(element.getAttribute(attribute));
        } catch (DateTimeParseException e) {
            throw new MalformedException("the assertion's " + attribute + " is missing, or is not a time");
        }
    }

    /** Keycloak repeats an attribute for each of a user's roles. */
    private static Map<String, List<String>> attributes(Element assertion) {
        Map<String, List<String>> found = new LinkedHashMap<>();
        for (Element statement : children(assertion, ASSERTION, "AttributeStatement")) {
            for (Element attribute : children(statement, ASSERTION, "Attribute")) {
                List<String> values = found.computeIfAbsent(attribute.getAttribute("Name"), name -> new ArrayList<>());
                children(attribute, ASSERTION, "AttributeValue").forEach(value -> values.add(value.getTextContent()));
            }
        }
        return found;
    }

    private static void require(boolean holds, String otherwise) throws SignOnRefusedException {
        if (!holds) {
            throw new SignOnRefusedException(Reason.INVALID_TOKEN, "the assertion " + otherwise);
        }
    }
}
