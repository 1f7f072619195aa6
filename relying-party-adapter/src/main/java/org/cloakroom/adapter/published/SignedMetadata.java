package org.cloakroom.adapter.published;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.signon.Origin;

/** An issuer's metadata JWT with the key set that signs it, as fetched and as kept on disk. */
public record SignedMetadata(String jwt, String keySet) {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_BYTES = 1024 * 1024;

    public static ResourceRetriever http() {
        return new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_BYTES);
    }

    /** Empty if the realm has no Cloakroom. The key set comes first, so that a proxy's 404 in an outage is a failure. */
    public static Optional<SignedMetadata> fetch(String issuer) throws IOException {
        String keySet = get(issuer + "/protocol/openid-connect/certs");
        try {
            return Optional.of(new SignedMetadata(get(issuer + "/.well-known/" + Metadata.WELL_KNOWN_NAME), keySet));
        } catch (FileNotFoundException notEnabled) {
            return Optional.empty();
        }
    }

    public static SignedMetadata load(Path file) throws IOException, ParseException {
        return parse(Files.readString(file));
    }

    public static SignedMetadata parse(String encoded) throws ParseException {
        JsonObject json = new JsonObject(JSONObjectUtils.parse(encoded));
        json.number("version", Encoder.VERSION, Encoder.VERSION);
        return new SignedMetadata(json.text("jwt"), json.text("keySet"));
    }

    public Bytes encode() {
        return Bytes.utf8(
                JSONObjectUtils.toJSONString(Map.of("version", Encoder.VERSION, "jwt", jwt, "keySet", keySet)));
    }

    /** Checks everything but the expiry, which is checked at each use. */
    public Metadata verify(String issuer) throws ParseException, BadJOSEException, JOSEException {
        Metadata metadata = Metadata.fromClaims(claimsOf(jwt, Metadata.JWT_TYPE));
        if (!metadata.issuer().equals(issuer)) {
            throw new BadJOSEException("the metadata is for the issuer " + metadata.issuer());
        }
        checkedWallet(metadata.wallet());
        return metadata;
    }

    /** The claims of any JWT of this type that the key set signs. None of them is checked. */
    public Map<String, Object> claimsOf(String token, String type)
            throws ParseException, BadJOSEException, JOSEException {
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(new JOSEObjectType(type)));
        processor.setJWSKeySelector(
                new JWSVerificationKeySelector<>(JWSAlgorithm.RS256, new ImmutableJWKSet<>(JWKSet.parse(keySet))));
        processor.setJWTClaimsSetVerifier(null);
        return processor.process(token, null).toJSONObject();
    }

    /** Users are redirected there, with the request appended as the fragment. */
    public static String checkedWallet(String url) {
        URI wallet = URI.create(url);
        Origin.of(wallet);
        MalformedException.unless(wallet.getRawFragment() == null, "the wallet's URL has a fragment");
        return url;
    }

    private static String get(String url) throws IOException {
        return http().retrieveResource(URI.create(url).toURL()).getContent();
    }
}
