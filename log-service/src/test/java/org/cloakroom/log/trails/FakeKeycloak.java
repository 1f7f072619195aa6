package org.cloakroom.log.trails;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.log.realms.Publisher;

/** Publishes what a test tells it to. The end-to-end tests use Keycloak itself. */
public final class FakeKeycloak implements Publisher {
    public static final RSAKey KEY = newKey();
    static final RSAKey OTHER_KEY = newKey();

    final AtomicInteger fetches = new AtomicInteger();
    public volatile TestRealm realm;
    volatile RSAKey key = KEY;
    volatile List<TestCredential> revoked = List.of();
    volatile List<RevocationList> falseLists;
    volatile Consumer<Map<String, Object>> falsify = honest -> {};
    public volatile boolean down;
    volatile boolean enabled = true;

    private final String issuer;
    private final InstantSource clock;

    public FakeKeycloak(String name, InstantSource clock) {
        this.realm = new TestRealm(name);
        this.issuer = "https://id.example/realms/" + name;
        this.clock = clock;
    }

    public static String sign(Map<String, Object> claims, String type, RSAKey key) {
        JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .type(new JOSEObjectType(type))
                .build();
        JWSObject jws = new JWSObject(header, new Payload(claims));
        try {
            jws.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jws.serialize();
    }

    @Override
    public String issuer() {
        return issuer;
    }

    @Override
    public Optional<SignedMetadata> metadata() throws IOException {
        fetches.incrementAndGet();
        if (down) {
            throw new IOException("Keycloak is down");
        }
        Map<String, Object> claims = realm.metadata(issuer, clock.instant()).toClaims();
        falsify.accept(claims);
        return Optional.of(new SignedMetadata(sign(claims, Metadata.JWT_TYPE, key), new JWKSet(key).toString()))
                .filter(signed -> enabled);
    }

    @Override
    public List<RevocationList> lists() {
        return falseLists == null ? realm.lists(clock.instant(), revoked) : falseLists;
    }

    private static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
