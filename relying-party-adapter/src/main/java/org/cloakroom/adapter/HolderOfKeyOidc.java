package org.cloakroom.adapter;

import java.net.URI;
import java.util.Map;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.pbc.Confirmation;
import org.jspecify.annotations.Nullable;

/** The code flow, for an ID token that passes the usual checks and has the realm's proof beside it. */
final class HolderOfKeyOidc implements HolderOfKeyProtocol {
    private final HolderOfKeyRealm realm;
    private final String clientId;
    private final OidcSignOn oidc;

    HolderOfKeyOidc(HolderOfKeyRealm realm, String clientId, @Nullable String secret, Attempts attempts) {
        this.realm = realm;
        this.clientId = clientId;
        this.oidc = new OidcSignOn(realm.issuer(), clientId, secret, attempts);
    }

    @Override
    public String begin(Attempts.Start start, URI callback) throws SignOnRefusedException {
        return oidc.begin(start, callback) + "&prompt=login";
    }

    @Override
    public String state(WebRequest answer, HolderOfKeyForm form) {
        // Only a GET is held to the cookie before the code is redeemed.
        return answer.method().equals("GET") ? answer.parameter("state").orElse("") : "";
    }

    @Override
    public HolderOfKeyAssertion verify(
            Attempts.Redirected attempt, WebRequest answer, HolderOfKeyForm form, URI callback)
            throws SignOnRefusedException {
        OidcSignOn.IdToken token = oidc.finish(attempt, answer, callback);
        Map<String, Object> claims = token.claims().toJSONObject();
        if (!(claims.get(Names.CLAIM) instanceof Map<?, ?> claim
                && claim.get(Names.CLAIM_MEMBER) instanceof String encoded)) {
            throw HolderOfKeyProtocol.unconfirmed();
        }
        if (!(token.beside().get(Names.PROOF_PARAMETER) instanceof String proof)) {
            throw new SignOnRefusedException(Reason.INVALID_TOKEN, "the ID token came without the realm's proof");
        }
        Confirmation confirmation = realm.verify(Assertion.oidc(clientId, token.encoded()), encoded, proof);
        return HolderOfKeyAssertion.of(confirmation, token.claims().getSubject(), claims);
    }
}
