package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestLog;
import org.cloakroom.core.testing.TestRealm;

/** Serves metadata that a test can falsify. The end-to-end tests use Keycloak itself. */
public final class StubIssuer implements AutoCloseable {
    private static final String SEED = "adapter";

    public static final TestRealm REALM = new TestRealm(SEED);
    public static final TestCredential CREDENTIAL = REALM.issue(REALM.newWallet(), TestRealm.NOW);
    static final RSAKey KEY = newKey();

    final AtomicInteger fetches = new AtomicInteger();
    /** Null stands for a realm without Cloakroom. */
    volatile String jwt;

    volatile String idToken;
    /** More members of the token response, each with a comma after it. */
    volatile String besideIdToken = "";
    /** The last request, as its Authorization header and its body. */
    volatile String lastRequest;

    volatile boolean behindBrokenProxy;
    volatile TestRealm realm = REALM;
    volatile List<TestCredential> revoked = List.of();
    volatile Supplier<Instant> listTime = () -> TestRealm.NOW;
    volatile Bytes falseLists;

    private final HttpServer server;

    public StubIssuer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        jwt = sign(claims(REALM), Metadata.JWT_TYPE, KEY);
        serve("/realms/test/.well-known/cloakroom", () -> {
            fetches.incrementAndGet();
            return jwt;
        });
        serve("/realms/test/protocol/openid-connect/certs", () -> new JWKSet(KEY).toString());
        serve(
                "/realms/test/protocol/openid-connect/token",
                () -> "{" + besideIdToken + "\"access_token\":\"a\",\"token_type\":\"Bearer\",\"id_token\":\"" + idToken
                        + "\"}");
        server.createContext("/realms/test/cloakroom/revocations", exchange -> {
            Bytes lists =
                    falseLists != null ? falseLists : RevocationList.encodeAll(realm.lists(listTime.get(), revoked));
            exchange.sendResponseHeaders(behindBrokenProxy ? 404 : 200, 0);
            exchange.getResponseBody().write(lists.toArray());
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort() + "/realms/test";
    }

    public static SignOnRequest requestIn(String location) {
        return SignOnRequest.decode(Bytes.fromBase64Url(location.split("#request=", -1)[1]));
    }

    void publish(TestRealm other) {
        realm = other;
        jwt = sign(claims(other), Metadata.JWT_TYPE, KEY);
    }

    /** From now on the metadata names the log that {@link #newLog} makes. */
    public TestLog audit(Instant now) {
        TestRealm audited = new TestRealm(SEED);
        TestLog log = logOf(audited, now);
        jwt = sign(audited.metadata(url(), now).toClaims(), Metadata.JWT_TYPE, KEY);
        return log;
    }

    /** Seeded like the realm, so that it has the same key in any class loader. */
    public static TestLog newLog(Instant now) {
        return logOf(new TestRealm(SEED), now);
    }

    private static TestLog logOf(TestRealm realm, Instant now) {
        return new TestLog("log", realm, Optional.empty(), now);
    }

    Map<String, Object> claims(TestRealm realm) {
        return realm.metadata(url(), TestRealm.NOW).toClaims();
    }

    static String sign(Map<String, Object> claims, String type, RSAKey key) {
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

    static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    void serve(String path, Supplier<String> content) {
        server.createContext(path, exchange -> {
            lastRequest = exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String text = behindBrokenProxy ? null : content.get();
            byte[] body = String.valueOf(text).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(text == null ? 404 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }
}
