package org.cloakroom.cli.authority;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.text.ParseException;
import java.time.Instant;
import java.util.Map;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.MalformedException;

/** The keys with which a realm signs its metadata and its warrants, fetched from the realm itself. */
record RealmKeys(String issuer, JWKSet keys) {
    static RealmKeys of(String issuer) throws InterruptedException {
        try {
            return new RealmKeys(issuer, JWKSet.parse(text(issuer, "/protocol/openid-connect/certs")));
        } catch (ParseException e) {
            throw new CommandFailure(issuer + " did not answer with a key set.");
        }
    }

    Metadata metadata() throws InterruptedException {
        Metadata metadata = Metadata.fromClaims(
                claimsOf(text(issuer, "/.well-known/" + Metadata.WELL_KNOWN_NAME), Metadata.JWT_TYPE, "metadata"));
        MalformedException.unless(
                metadata.issuer().equals(issuer) && Instant.now().isBefore(metadata.expiresAt()),
                "the metadata at " + issuer + " is another realm's, or has expired");
        return metadata;
    }

    /** Checks the signature and the type, and leaves the expiry to the caller. */
    Map<String, Object> claimsOf(String jwt, String type, String noun) {
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(new JOSEObjectType(type)));
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(JWSAlgorithm.RS256, new ImmutableJWKSet<>(keys)));
        processor.setJWTClaimsSetVerifier(null);
        try {
            return processor.process(jwt, null).toJSONObject();
        } catch (ParseException | BadJOSEException | JOSEException e) {
            throw new MalformedException(issuer + " has not signed this " + noun);
        }
    }

    private static String text(String issuer, String route) throws InterruptedException {
        return new String(Published.page(issuer, route).toArray(), UTF_8);
    }
}
