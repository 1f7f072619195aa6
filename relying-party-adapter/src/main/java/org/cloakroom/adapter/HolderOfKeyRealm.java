package org.cloakroom.adapter;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import java.net.MalformedURLException;
import java.net.URI;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.holderofkey.Assertion;
import org.cloakroom.core.holderofkey.AssertionProof;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.pbc.Confirmation;

/** Checks the realm's proofs. Its keys are kept for five minutes, and fetched sooner, at most twice in 30 s, for an unknown id. */
final class HolderOfKeyRealm {
    private final String issuer;
    private final JWKSource<SecurityContext> keys;

    HolderOfKeyRealm(String issuer) {
        this.issuer = issuer;
        try {
            URI address = URI.create(issuer + "/" + Names.RESOURCE + "/" + Names.KEYS);
            keys = JWKSourceBuilder.create(address.toURL(), SignedMetadata.http())
                    .refreshAheadCache(false)
                    .build();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    String issuer() {
        return issuer;
    }

    /** Returns the confirmation that the realm has asserted. */
    Confirmation verify(Assertion assertion, String encodedConfirmation, String encodedProof)
            throws SignOnRefusedException {
        Confirmation confirmation = Confirmation.decode(Bytes.fromBase64Url(encodedConfirmation));
        AssertionProof proof = AssertionProof.parse(encodedProof);
        if (!assertion.isProved(key(proof.keyId()), confirmation, proof)) {
            throw new SignOnRefusedException(
                    Reason.INVALID_TOKEN, "the realm's proof is not for this assertion, confirmation and client");
        }
        return confirmation;
    }

    private P256Point key(Bytes id) throws SignOnRefusedException {
        JWKMatcher named = new JWKMatcher.Builder()
                .keyID(id.toBase64Url())
                .curve(Curve.P_256)
                .build();
        try {
            return keys.get(new JWKSelector(named), null).stream()
                    .map(key -> point(key.toECKey()))
                    .findFirst()
                    .orElseThrow(HolderOfKeyRealm::unknownKey);
        } catch (RateLimitReachedException e) {
            throw new SignOnRefusedException(
                    Reason.UNKNOWN_KEY, "the key of the realm's proof was not found, and it is too soon to ask again");
        } catch (KeySourceException e) {
            throw new SignOnRefusedException(Reason.UNAVAILABLE, "the realm's keys could not be fetched");
        }
    }

    private static P256Point point(ECKey key) {
        int prefix = key.getY().decodeToBigInteger().testBit(0) ? 3 : 2;
        return P256Point.decode(
                new Encoder().u8(prefix).fixed(Bytes.of(key.getX().decode())).finish());
    }

    private static SignOnRefusedException unknownKey() {
        return new SignOnRefusedException(Reason.UNKNOWN_KEY, "the realm does not publish the key of its proof");
    }
}
