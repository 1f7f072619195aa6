package org.cloakroom.cli.authority;

import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.fuzz.Target;

/** An authority's secrets, and the keys and metadata that they fetch from the realm. */
public final class AuthorityTargets {
    private static final String KEYS = "/realms/test/protocol/openid-connect/certs";
    private static final String METADATA = "/realms/test/.well-known/cloakroom";

    private AuthorityTargets() {}

    public static List<Target> all(CannedServer server) throws IOException, JOSEException {
        String issuer = server.url() + "/realms/test";
        RSAKey key = new RSAKeyGenerator(2048).generate();
        Bytes claims = Bytes.of(new ObjectMapper()
                .writeValueAsBytes(
                        new TestRealm("fuzz").metadata(issuer, Instant.now()).toClaims()));
        server.put(KEYS, new JWKSet(key).toString());
        server.put(METADATA, signed(claims, key));
        CannedServer.Client fetch = () -> RealmKeys.of(issuer).metadata();
        Target.Reader<Bytes> metadata = server.answering(METADATA, fetch);
        return List.of(
                secrets(),
                Target.of("Answer.keys", server.answering(KEYS, fetch), server.answerAt(KEYS))
                        .refusingWith(CommandFailure.class, MalformedException.class),
                Target.of("Answer.metadata", metadata, server.answerAt(METADATA)),
                Target.of("Answer.signedMetadata", input -> metadata.read(Bytes.utf8(signed(input, key))), claims));
    }

    /** The damage is inside the armour, whose checksum would stop it. */
    private static Target secrets() throws IOException {
        Path folder = Files.createTempDirectory("fuzz");
        Path file = folder.resolve(Vault.FILE_NAME);
        List.of(folder, file).forEach(path -> path.toFile().deleteOnExit());
        Vault.holding(TestRealm.BOARD.members().get(0), folder, AuthorityTargets::quickKey)
                .save();
        Bytes honest = Armor.read(Files.readString(file), Armor.Kind.SECRETS);
        Target.Reader<Bytes> open = content -> {
            Files.writeString(file, new Armor(Armor.Kind.SECRETS, content).text());
            Vault.open(folder, AuthorityTargets::quickKey).seat();
            if (!content.equals(honest)) {
                throw new AssertionError("It opens secrets that have been changed.");
            }
        };
        return Target.of("Vault", open, honest).refusingWith(CommandFailure.class);
    }

    private static String signed(Bytes claims, RSAKey key) throws JOSEException {
        JWSObject jwt = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(new JOSEObjectType(Metadata.JWT_TYPE))
                        .build(),
                new Payload(claims.toArray()));
        jwt.sign(new RSASSASigner(key));
        return jwt.serialize();
    }

    /** Argon2 would take all the time. */
    private static SecretKeySpec quickKey(Bytes salt) {
        return new SecretKeySpec(salt.sha256().toArray(), "AES");
    }
}
