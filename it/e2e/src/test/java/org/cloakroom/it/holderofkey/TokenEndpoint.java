package org.cloakroom.it.holderofkey;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.oauth2.sdk.dpop.DefaultDPoPProofFactory;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;

/** Asks for tokens as a site's client, without the adapter. Each call returns the token response. */
public record TokenEndpoint(LiveRealm realm, Payroll site) {
    public String loginUrl(String nonce, String redirectUri) {
        return realm.issuer() + "/protocol/openid-connect/auth?response_type=code&scope=openid&client_id="
                + site.clientId() + "&nonce=" + nonce + "&redirect_uri=" + Attempt.encode(redirectUri);
    }

    public String redeem(String callbackQuery, String redirectUri) {
        return send(request(codeGrant(callbackQuery, redirectUri)));
    }

    public String redeemWithDpop(String callbackQuery) {
        URI behindRelay = URI.create(TestKeycloak.running().url() + address().getPath());
        String proof = Unchecked.get(
                () -> new DefaultDPoPProofFactory(new ECKeyGenerator(Curve.P_256).generate(), JWSAlgorithm.ES256)
                        .createDPoPJWT("POST", behindRelay)
                        .serialize());
        return send(request(codeGrant(callbackQuery, site.callback())).header("DPoP", proof));
    }

    public String grant(String form) {
        return send(request(form));
    }

    private static String codeGrant(String callbackQuery, String redirectUri) {
        return "grant_type=authorization_code&code=" + Attempt.field(callbackQuery, "code") + "&redirect_uri="
                + Attempt.encode(redirectUri);
    }

    private HttpRequest.Builder request(String form) {
        return HttpRequest.newBuilder(address())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form + "&client_secret=secret&client_id=" + site.clientId()));
    }

    private URI address() {
        return URI.create(realm.issuer() + "/protocol/openid-connect/token");
    }

    private static String send(HttpRequest.Builder request) {
        HttpResponse<String> response = Http.send(request);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }
}
