package org.cloakroom.keycloak.holderofkey;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.pbc.Confirmation;
import org.keycloak.OAuth2Constants;
import org.keycloak.models.ClientSessionContext;
import org.keycloak.models.Constants;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.ProtocolMapperModel;
import org.keycloak.models.UserSessionModel;
import org.keycloak.protocol.oidc.OIDCLoginProtocol;
import org.keycloak.protocol.oidc.mappers.AbstractOIDCProtocolMapper;
import org.keycloak.protocol.oidc.mappers.OIDCAccessTokenResponseMapper;
import org.keycloak.protocol.oidc.mappers.OIDCIDTokenMapper;
import org.keycloak.provider.ProviderConfigProperty;
import org.keycloak.representations.AccessTokenResponse;
import org.keycloak.representations.IDToken;

/** Puts {@code cnf} into the ID token, and the realm's proof beside it. An access token's {@code cnf} stays Keycloak's own. */
public final class OidcMapper extends AbstractOIDCProtocolMapper
        implements OIDCIDTokenMapper, OIDCAccessTokenResponseMapper {
    static final String ID = "cloakroom-holder-of-key-oidc";

    @Override
    public IDToken transformIDToken(
            IDToken token,
            ProtocolMapperModel model,
            KeycloakSession session,
            UserSessionModel user,
            ClientSessionContext context) {
        if (OAuth2Constants.AUTHORIZATION_CODE.equals(context.getAttribute(Constants.GRANT_TYPE, String.class))) {
            // Keycloak has compared this with the address that the code was sent to.
            String redirectUri = session.getContext()
                    .getHttpRequest()
                    .getDecodedFormParameters()
                    .getFirst(OAuth2Constants.REDIRECT_URI);
            String nonce = context.getAttribute(OIDCLoginProtocol.NONCE_PARAM, String.class);
            ConfirmedLogin.take(context.getClientSession(), nonce, redirectUri).ifPresent(login -> {
                token.setOtherClaims(Names.CLAIM, claim(login.confirmation()));
                context.setAttribute(ID, login);
            });
        }
        return token;
    }

    /** By now the ID token is signed and encoded. */
    @Override
    public AccessTokenResponse transformAccessTokenResponse(
            AccessTokenResponse response,
            ProtocolMapperModel model,
            KeycloakSession session,
            UserSessionModel user,
            ClientSessionContext context) {
        ConfirmedLogin login = context.getAttribute(ID, ConfirmedLogin.class);
        if (login != null) {
            String clientId = context.getClientSession().getClient().getClientId();
            response.setOtherClaims(
                    Names.PROOF_PARAMETER, login.prove(Assertion.oidc(clientId, response.getIdToken())));
        }
        return response;
    }

    private static Map<String, Object> claim(Confirmation confirmation) {
        Map<String, Object> claim = new LinkedHashMap<>();
        if (confirmation.uid().isPresent()) {
            claim.put("jwk", Jwk.of(confirmation.point()));
        }
        claim.put(Names.CLAIM_MEMBER, confirmation.encode().toBase64Url());
        return claim;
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
        return TOKEN_MAPPER_CATEGORY;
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
