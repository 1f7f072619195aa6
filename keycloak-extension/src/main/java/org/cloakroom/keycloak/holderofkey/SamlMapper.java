package org.cloakroom.keycloak.holderofkey;

import java.util.List;
import javax.xml.XMLConstants;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.holderofkey.SamlXml;
import org.keycloak.dom.saml.v2.assertion.KeyInfoConfirmationDataType;
import org.keycloak.dom.saml.v2.assertion.SubjectConfirmationDataType;
import org.keycloak.dom.saml.v2.assertion.SubjectConfirmationType;
import org.keycloak.dom.saml.v2.protocol.ResponseType;
import org.keycloak.dom.xmlsec.w3.xmldsig.KeyInfoType;
import org.keycloak.models.ClientSessionContext;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.ProtocolMapperModel;
import org.keycloak.models.UserSessionModel;
import org.keycloak.protocol.saml.mappers.AbstractSAMLProtocolMapper;
import org.keycloak.protocol.saml.mappers.SAMLLoginResponseMapper;
import org.keycloak.provider.ProviderConfigProperty;
import org.keycloak.saml.SAML2LoginResponseBuilder;
import org.keycloak.saml.common.exceptions.ConfigurationException;
import org.keycloak.saml.common.exceptions.ProcessingException;
import org.keycloak.saml.common.util.DocumentUtil;
import org.w3c.dom.Element;

/** Turns the assertion's bearer confirmation into a holder-of-key one, with the realm's proof inside. */
public final class SamlMapper extends AbstractSAMLProtocolMapper implements SAMLLoginResponseMapper {
    static final String ID = "cloakroom-holder-of-key-saml";

    @Override
    public ResponseType transformLoginResponse(
            ResponseType response,
            ProtocolMapperModel model,
            KeycloakSession session,
            UserSessionModel user,
            ClientSessionContext context) {
        String clientId = context.getClientSession().getClient().getClientId();
        ConfirmedLogin.take(context.getClientSession(), response.getInResponseTo(), null)
                .ifPresent(login -> confirm(response, login, clientId));
        return response;
    }

    private static void confirm(ResponseType response, ConfirmedLogin login, String clientId) {
        try {
            Element holder =
                    DocumentUtil.createDocument().createElementNS(Names.SAML_NAMESPACE, "cr:" + Names.SAML_ELEMENT);
            // Keycloak's writer declares no prefix by itself, and needs attributes that have a local name.
            holder.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns:cr", Names.SAML_NAMESPACE);
            holder.setAttributeNS(
                    null, Names.SAML_CONFIRMATION, login.confirmation().encode().toBase64Url());

            SubjectConfirmationType confirmation = response.getAssertions()
                    .get(0)
                    .getAssertion()
                    .getSubject()
                    .getConfirmation()
                    .get(0);
            confirmation.setMethod(Names.SAML_METHOD);
            confirmation.setSubjectConfirmationData(withKey(confirmation.getSubjectConfirmationData(), holder));

            // Keycloak writes the response in just this way once the mappers are done.
            Element written =
                    new SAML2LoginResponseBuilder().buildDocument(response).getDocumentElement();
            String proof = login.prove(Assertion.saml(clientId, SamlXml.only(written, "Assertion")));
            holder.setAttributeNS(null, Names.SAML_PROOF, proof);
        } catch (ConfigurationException | ProcessingException e) {
            throw new IllegalStateException("Cloakroom: the SAML assertion cannot be written", e);
        }
    }

    private static SubjectConfirmationDataType withKey(SubjectConfirmationDataType bearer, Element holder) {
        KeyInfoType keyInfo = new KeyInfoType();
        keyInfo.addContent(holder);
        KeyInfoConfirmationDataType data = new KeyInfoConfirmationDataType();
        data.setInResponseTo(bearer.getInResponseTo());
        data.setRecipient(bearer.getRecipient());
        data.setNotOnOrAfter(bearer.getNotOnOrAfter());
        data.setAnyType(keyInfo);
        return data;
    }

    @Override
    public String getId() {
        return ID;
    }

    @Override
    public int getPriority() {
        return MapperSettings.PRIORITY;
    }

    @Override
    public String getDisplayType() {
        return MapperSettings.NAME;
    }

    @Override
    public String getDisplayCategory() {
        return "Subject confirmation mapper";
    }

    @Override
    public String getHelpText() {
        return MapperSettings.HELP;
    }

    @Override
    public List<ProviderConfigProperty> getConfigProperties() {
        return MapperSettings.properties();
    }
}
