package org.cloakroom.log.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.time.InstantSource;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Ids;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Spent;

/** Checks that an ID token is from the log's issuer, for the log's client, and of a login just now. */
public final class IdTokens {
    private static final int MAX_LENGTH = 16 * 1024;
    private static final int CLOCK_SKEW_SECONDS = 60;
    private static final int FETCH_TIMEOUT_MILLIS = 5000;
    private static final int MAX_KEYS_LENGTH = 256 * 1024;

    /** {@code name} is the same for every spelling of the token's signature. */
    public record Token(Bytes account, String subject, Bytes name, long loginTime, String nonce) {}

    private final String issuer;
    private final String clientId;
    private final InstantSource clock;
    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    public IdTokens(String issuer, String clientId, JWKSource<SecurityContext> keys, InstantSource clock) {
        this.issuer = issuer;
        this.clientId = clientId;
        this.clock = clock;
        Set<JWSAlgorithm> asymmetric = new HashSet<>(JWSAlgorithm.Family.RSA);
        asymmetric.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(asymmetric, keys));
        JWTClaimsSet exact = new JWTClaimsSet.Builder().issuer(issuer).build();
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(clientId, exact, Set.of("sub", "exp")) {
            @Override
            protected Date currentTime() {
                return Date.from(clock.instant());
            }
        });
    }

    /** For a log that keeps no vaults. It accepts no token. */
    public static IdTokens none(InstantSource clock) {
        return new IdTokens("", "", (selector, context) -> List.of(), clock);
    }

    /** Fetches nothing before the first token, and a token with an unknown key makes it ask only now and then. */
    public static JWKSource<SecurityContext> keysAt(URI url) {
        try {
            return JWKSourceBuilder.<SecurityContext>create(
                            url.toURL(),
                            new DefaultResourceRetriever(FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEYS_LENGTH))
                    .refreshAheadCache(false)
                    .rateLimited(FETCH_TIMEOUT_MILLIS)
                    .build();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException("the address of the issuer's keys is no URL", e);
        }
    }

    public boolean hasIssuer() {
        return !issuer.isEmpty();
    }

    public String issuer() {
        return issuer;
    }

    public String clientId() {
        return clientId;
    }

    public Token verify(String idToken) {
        Code.LOGIN_NEEDED.unless(idToken.length() <= MAX_LENGTH, "The ID token is longer than 16 KiB.");
        try {
            SignedJWT jwt = SignedJWT.parse(idToken);
            JWTClaimsSet claims = processor.process(jwt, null);
            requireIdToken(claims);
            return new Token(
                    Ids.account(issuer, claims.getSubject()),
                    claims.getSubject(),
                    Bytes.of(jwt.getSigningInput()).sha256(),
                    recentLogin(claims),
                    Objects.requireNonNullElse(claims.getStringClaim("nonce"), ""));
        } catch (KeySourceException unreachable) {
            throw Code.UNAVAILABLE.forSeconds(5, "The log cannot fetch the issuer's keys now.");
        } catch (ParseException | BadJOSEException | JOSEException invalid) {
            throw Code.LOGIN_NEEDED.because("The ID token is expired, or not from the log's issuer for its client.");
        }
    }

    /** Keycloak signs access tokens with the same key, and a mapper can give them any audience. */
    private void requireIdToken(JWTClaimsSet claims) throws ParseException {
        String type = claims.getStringClaim("typ");
        Code.LOGIN_NEEDED.unless(type == null || type.equals("ID"), "The token is no ID token.");
        String party = claims.getStringClaim("azp");
        Code.LOGIN_NEEDED.unless(
                party == null ? claims.getAudience().size() == 1 : party.equals(clientId),
                "The ID token was issued to another client.");
    }

    private long recentLogin(JWTClaimsSet claims) throws ParseException {
        long loginTime = Objects.requireNonNullElse(claims.getLongClaim("auth_time"), 0L);
        long now = clock.instant().getEpochSecond();
        Code.LOGIN_NEEDED.unless(
                loginTime >= now - Spent.FRESH_SECONDS && loginTime <= now + CLOCK_SKEW_SECONDS,
                "The login is not from the last five minutes.");
        return loginTime;
    }
}
