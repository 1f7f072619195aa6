package org.cloakroom.keycloak.provider;

import java.util.Map;
import org.keycloak.crypto.Algorithm;
import org.keycloak.crypto.SignatureProvider;
import org.keycloak.jose.jws.JWSBuilder;
import org.keycloak.models.KeycloakSession;

/** Signs with the realm's ordinary key, which anybody can fetch from its JWKS. */
public final class RealmJwt {
    private RealmJwt() {}

    public static String sign(KeycloakSession session, String type, Map<String, Object> claims) {
        return new JWSBuilder()
                .type(type)
                .jsonContent(claims)
                .sign(session.getProvider(SignatureProvider.class, Algorithm.RS256)
                        .signer());
    }
}
