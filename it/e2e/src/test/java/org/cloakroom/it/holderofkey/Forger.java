package org.cloakroom.it.holderofkey;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import java.io.StringWriter;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.SignedInfo;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignature;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.spec.C14NMethodParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.holderofkey.SamlXml;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.w3c.dom.Element;

/** Has the realm's ordinary signing key, and so can make assertions that any usual client would take. */
public final class Forger {
    private static final Pattern CONFIRMATION =
            Pattern.compile("(?:Confirmation=|cloakroom_confirmation\":)\"([^\"]+)\"");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final PrivateKey key;

    /** Makes its own key the realm's active one. */
    public Forger(LiveRealm realm) {
        KeyPairGenerator generator = Unchecked.get(() -> KeyPairGenerator.getInstance("RSA"));
        generator.initialize(2048);
        key = generator.generateKeyPair().getPrivate();
        Map<String, List<String>> config = Map.of(
                "priority",
                List.of("500"),
                "privateKey",
                List.of(Base64.getEncoder().encodeToString(key.getEncoded())));
        TestKeycloak.running()
                .admin()
                .post(
                        "/" + realm.name() + "/components",
                        Map.of(
                                "name",
                                "known",
                                "providerId",
                                "rsa",
                                "providerType",
                                "org.keycloak.keys.KeyProvider",
                                "config",
                                config));
    }

    /** The XML of a SAML response as it is, or the claims of a token response's ID token. */
    public static String contentOf(String assertion) {
        return assertion.startsWith("<") ? assertion : claimsOf(assertion, "id_token");
    }

    public static String claimsOf(String tokenResponse, String token) {
        return Unchecked.get(() -> JWSObject.parse(
                        JSON.readTree(tokenResponse).required(token).asText())
                .getPayload()
                .toString());
    }

    public static String confirmationIn(String assertion) {
        Matcher found = CONFIRMATION.matcher(contentOf(assertion));
        if (!found.find()) {
            throw new AssertionError("No confirmation in " + contentOf(assertion));
        }
        return found.group(1);
    }

    /** Edits an assertion's content, and signs it anew. */
    public UnaryOperator<String> changing(UnaryOperator<String> edit) {
        return assertion -> Unchecked.get(() -> {
            String content = edit.apply(contentOf(assertion));
            return assertion.startsWith("<") ? signXml(content) : signIdToken(assertion, content);
        });
    }

    private String signIdToken(String tokenResponse, String claims) throws Exception {
        ObjectNode response = (ObjectNode) JSON.readTree(tokenResponse);
        JWSObject token =
                new JWSObject(JWSObject.parse(response.get("id_token").asText()).getHeader(), new Payload(claims));
        token.sign(new RSASSASigner(key));
        return response.put("id_token", token.serialize()).toString();
    }

    private String signXml(String xml) throws Exception {
        Element response = SamlXml.parse(Bytes.utf8(xml));
        response.removeChild(SamlXml.only(response, XMLSignature.XMLNS, "Signature"));
        response.setIdAttribute("ID", true);
        XMLSignatureFactory factory = XMLSignatureFactory.getInstance("DOM");
        List<Transform> transforms = List.of(
                factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null),
                factory.newTransform(CanonicalizationMethod.EXCLUSIVE, (TransformParameterSpec) null));
        SignedInfo info = factory.newSignedInfo(
                factory.newCanonicalizationMethod(CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(SignatureMethod.RSA_SHA256, null),
                List.of(factory.newReference(
                        "#" + response.getAttribute("ID"),
                        factory.newDigestMethod(DigestMethod.SHA256, null),
                        transforms,
                        null,
                        null)));
        factory.newXMLSignature(info, null)
                .sign(new DOMSignContext(key, response, SamlXml.only(response, SamlXml.PROTOCOL, "Status")));
        StringWriter signed = new StringWriter();
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(response), new StreamResult(signed));
        return signed.toString();
    }
}
