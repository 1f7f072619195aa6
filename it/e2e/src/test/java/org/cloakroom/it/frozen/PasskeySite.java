package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import org.cloakroom.it.extension.Device;

/** An empty page at the shop's address, which plays a site with passkeys for one browser that has the extension. */
final class PasskeySite implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Device device;

    /** What a site keeps of a passkey, in Base64. */
    record Passkey(String id, String publicKey) {}

    PasskeySite(Scene scene, Device device) throws IOException {
        this.device = device;
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, -1);
            }
        });
        server.start();
        scene.switchboard.connect(Scene.SHOP, server.getAddress().getPort());
    }

    Passkey register() {
        Map<?, ?> made = ceremony("prompt.createAction", """
                navigator.credentials.create({ publicKey: {
                  rp: { name: 'Shop' },
                  user: { id: Uint8Array.of(1), name: 'ada', displayName: 'Ada' },
                  challenge: new Uint8Array(32),
                  pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
                } }).then(({ rawId, response }) => ({ id: rawId, publicKey: response.getPublicKey() }))""");
        return Sample.JSON.convertValue(made, Passkey.class);
    }

    void assertSignsFor(Passkey passkey) throws GeneralSecurityException {
        Map<?, ?> signed = ceremony("prompt.getAction", """
                navigator.credentials.get({ publicKey: { challenge: crypto.getRandomValues(new Uint8Array(32)) } })
                  .then(({ rawId, response: { authenticatorData, clientDataJSON, signature } }) =>
                    ({ id: rawId, authenticatorData, clientDataJSON, signature }))""");
        assertThat(signed.get("id")).isEqualTo(passkey.id());
        Signature verifier = Signature.getInstance("SHA256withECDSA");
        verifier.initVerify(
                KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(bytes(passkey.publicKey()))));
        verifier.update(bytes(signed.get("authenticatorData")));
        verifier.update(MessageDigest.getInstance("SHA-256").digest(bytes(signed.get("clientDataJSON"))));
        assertThat(verifier.verify(bytes(signed.get("signature"))))
                .as("the passkey's signature")
                .isTrue();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private Map<?, ?> ceremony(String consent, String call) {
        device.visit(Scene.SHOP + "/").browser().run("window.outcome = " + call);
        return (Map<?, ?>) device.toPrompt().confirm(consent).browser().run("""
                return outcome.then(fields => Object.fromEntries(
                  Object.entries(fields).map(([name, buffer]) => [name, new Uint8Array(buffer).toBase64()])));""");
    }

    private static byte[] bytes(Object base64) {
        return Base64.getDecoder().decode((String) base64);
    }
}
