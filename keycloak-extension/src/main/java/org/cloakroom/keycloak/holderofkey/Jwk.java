package org.cloakroom.keycloak.holderofkey;

import java.util.LinkedHashMap;
import java.util.Map;
import org.cloakroom.core.p256.P256Point;

/** A point as a JSON Web Key. */
final class Jwk {
    private Jwk() {}

    static Map<String, String> of(P256Point point) {
        Map<String, String> jwk = new LinkedHashMap<>();
        jwk.put("kty", "EC");
        jwk.put("crv", "P-256");
        jwk.put("x", point.x().toBase64Url());
        jwk.put("y", point.y().toBase64Url());
        return jwk;
    }
}
