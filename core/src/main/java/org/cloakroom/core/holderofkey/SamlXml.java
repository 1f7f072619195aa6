package org.cloakroom.core.holderofkey;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.crypto.OctetStreamData;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.TransformException;
import javax.xml.crypto.dsig.TransformService;
import javax.xml.crypto.dsig.XMLSignature;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.traversal.DocumentTraversal;
import org.w3c.dom.traversal.NodeFilter;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads and canonicalises SAML, always with the JDK's own XML classes, whichever others the class path offers. */
public final class SamlXml {
    public static final String ASSERTION = "urn:oasis:names:tc:SAML:2.0:assertion";
    public static final String PROTOCOL = "urn:oasis:names:tc:SAML:2.0:protocol";

    private static final int MAX_DEPTH = 32;
    private static final int MAX_ATTRIBUTES = 32;

    private SamlXml() {}

    /** Returns the root. Without a DTD there are no entities, external or other. */
    public static Element parse(Bytes xml) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            factory.setAttribute("jdk.xml.elementAttributeLimit", MAX_ATTRIBUTES);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The default handler prints to the console.
            builder.setErrorHandler(new DefaultHandler());
            Document document = builder.parse(new ByteArrayInputStream(xml.toArray()));
            // The transformer obeys one that writes text as markup, which would then be parsed without these limits.
            Node instruction = ((DocumentTraversal) document)
                    .createNodeIterator(document, NodeFilter.SHOW_PROCESSING_INSTRUCTION, null, false)
                    .nextNode();
            MalformedException.unless(instruction == null, "the SAML message has a processing instruction");
            return document.getDocumentElement();
        } catch (SAXException | IOException e) {
            throw new MalformedException(
                    "the SAML message is not well-formed XML, has a DTD, or has over 32 levels or attributes");
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Exclusive canonical XML without comments, of all but the assertion's own XML signature and the realm's proof. */
    static Bytes canonical(Element assertion) {
        Element copy = (Element) assertion.cloneNode(true);
        children(copy, XMLSignature.XMLNS, "Signature").forEach(copy::removeChild);
        holder(copy).removeAttribute(Names.SAML_PROOF);
        try {
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(copy), new StreamResult(written));
            TransformService exclusive =
                    TransformService.getInstance(CanonicalizationMethod.EXCLUSIVE, "DOM", "XMLDSig");
            exclusive.init(null);
            OctetStreamData canonical = (OctetStreamData)
                    exclusive.transform(new OctetStreamData(new ByteArrayInputStream(written.toByteArray())), null);
            return Bytes.of(canonical.getOctetStream().readAllBytes());
        } catch (TransformerException | TransformException | IOException e) {
            throw new MalformedException("the SAML assertion has no canonical form");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Element confirmationData(Element assertion) {
        return only(only(only(assertion, "Subject"), "SubjectConfirmation"), "SubjectConfirmationData");
    }

    /** The element with the confirmation and the realm's proof. */
    public static Element holder(Element assertion) {
        Element keyInfo = only(confirmationData(assertion), XMLSignature.XMLNS, "KeyInfo");
        return only(keyInfo, Names.SAML_NAMESPACE, Names.SAML_ELEMENT);
    }

    public static Element only(Element parent, String name) {
        return only(parent, ASSERTION, name);
    }

    public static Element only(Element parent, String namespace, String name) {
        List<Element> found = children(parent, namespace, name);
        MalformedException.unless(found.size() == 1, "the SAML message does not have exactly one " + name);
        return found.get(0);
    }

    public static List<Element> children(Element parent, String namespace, String name) {
        return children(parent).stream()
                .filter(child -> namespace.equals(child.getNamespaceURI()) && name.equals(child.getLocalName()))
                .toList();
    }

    public static List<Element> children(Element parent) {
        List<Element> found = new ArrayList<>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element element) {
                found.add(element);
            }
        }
        return found;
    }
}
