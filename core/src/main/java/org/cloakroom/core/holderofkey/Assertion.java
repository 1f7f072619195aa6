package org.cloakroom.core.holderofkey;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.pbc.Confirmation;
import org.cloakroom.core.pbc.RealmKey;
import org.w3c.dom.Element;

/**
 * All that the realm's proof covers.
 *
 * @param clientId the client that the user logged in to. Its mappers can write any audience into {@code content}
 */
public record Assertion(String protocol, String clientId, Bytes content) {
    public static Assertion oidc(String clientId, String encodedIdToken) {
        return new Assertion("oidc", clientId, Bytes.utf8(encodedIdToken));
    }

    public static Assertion saml(String clientId, Element assertion) {
        return new Assertion("saml", clientId, SamlXml.canonical(assertion));
    }

    public AssertionProof prove(RealmKey key, Confirmation confirmation, Randomness randomness) {
        return new AssertionProof(key.id(), key.sign(confirmation, message(), randomness));
    }

    public boolean isProved(P256Point realmKey, Confirmation confirmation, AssertionProof proof) {
        return confirmation.isAsserted(realmKey, message(), proof.signature());
    }

    private Bytes message() {
        return Bytes.frame(List.of(Bytes.utf8(protocol), Bytes.utf8(clientId), content));
    }
}
