package org.cloakroom.it.holderofkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.util.DeflateUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.function.UnaryOperator;
import org.cloakroom.adapter.HolderOfKey;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.holderofkey.Payroll.Protocol;

/**
 * A thief's own login at a site, for a victim to finish. The thief has its cookie and its challenge. An assertion here is a
 * SAML response's XML, or the token endpoint's JSON.
 */
public final class Attempt {
    private final Payroll site;
    private final Relay relay;
    private final String url;
    private final String cookie;

    public Attempt(Payroll site, Relay relay) {
        this.site = site;
        this.relay = relay;
        HttpResponse<String> redirect = Http.get(site.direct(HolderOfKey.SIGN_IN_PATH));
        url = Http.location(redirect);
        cookie = redirect.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
    }

    public static String field(String form, String name) {
        return URLUtils.parseParameters(form).get(name).get(0);
    }

    /** The realm's login page. */
    public String url() {
        return url;
    }

    /** The same request, with the same challenge, from another client. */
    public String urlFor(Payroll other) {
        if (site.protocol() == Protocol.OIDC) {
            return url.replace(site.clientId(), other.clientId())
                    .replace(encode(site.callback()), encode(other.callback()))
                    .replaceAll("&?code_challenge(_method)?=[^&]*", "");
        }
        return Unchecked.get(() -> {
            String request = new String(
                            DeflateUtils.decompress(Base64.getDecoder().decode(parameter("SAMLRequest"))), UTF_8)
                    .replace(site.clientId(), other.clientId())
                    .replace(site.callback(), other.callback());
            String packed = Base64.getEncoder().encodeToString(DeflateUtils.compress(request.getBytes(UTF_8)));
            return url.split("\\?", 2)[0] + "?SAMLRequest=" + encode(packed);
        });
    }

    /** Brings the site what the victim's browser was about to, and changes the assertion on its way. */
    public HttpResponse<String> bring(String intercepted, UnaryOperator<String> change) {
        if (site.protocol() == Protocol.OIDC) {
            relay.changeNextTokenResponse(change);
            String query = intercepted.replaceFirst("(^|&)state=[^&]*", "$1state=" + parameter("state"));
            return Http.send(request("?" + query));
        }
        String changed = Base64.getEncoder()
                .encodeToString(change.apply(assertionIn(intercepted)).getBytes(UTF_8));
        return post("SAMLResponse=" + encode(changed) + "&RelayState=" + parameter("RelayState"));
    }

    /** For OIDC, once the code has been redeemed. */
    public String assertionIn(String intercepted) {
        return site.protocol() == Protocol.OIDC
                ? relay.tokenResponse()
                : new String(Base64.getMimeDecoder().decode(field(intercepted, "SAMLResponse")), UTF_8);
    }

    public HttpResponse<String> post(String form) {
        return Http.send(request("")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    /** Follows one of the site's redirects to itself. */
    public HttpResponse<String> follow(HttpResponse<String> redirect) {
        return Http.send(HttpRequest.newBuilder(redirect.uri().resolve(Http.location(redirect)))
                .header("Cookie", cookie));
    }

    private HttpRequest.Builder request(String query) {
        return HttpRequest.newBuilder(URI.create(site.direct(HolderOfKey.CALLBACK_PATH) + query))
                .header("Cookie", cookie);
    }

    private String parameter(String name) {
        return field(URI.create(url).getRawQuery(), name);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
