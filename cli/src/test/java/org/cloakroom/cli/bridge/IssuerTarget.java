package org.cloakroom.cli.bridge;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.fuzz.Target;

/** Another organisation's metadata, which the command reads without checking its signature. */
public final class IssuerTarget {
    private IssuerTarget() {}

    public static Target create(CannedServer server) throws IOException {
        String issuer = server.url() + "/realms/other";
        Target.Reader<Bytes> fetch = claims -> {
            server.put("/realms/other/.well-known/cloakroom", "header." + claims.toBase64Url() + ".signature");
            Issuer.fetch(issuer);
        };
        byte[] honest = new ObjectMapper()
                .writeValueAsBytes(
                        new TestRealm("other").metadata(issuer, Instant.now()).toClaims());
        return Target.of("Answer.issuer", fetch, Bytes.of(honest))
                .refusingWith(CommandFailure.class, MalformedException.class);
    }
}
