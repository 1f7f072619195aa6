package org.cloakroom.it.extension;

import java.nio.file.Path;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Unchecked;

/** Runs {@code it/vault-site}: passkeys on {@code @simplewebauthn/server}, and password forms on React. */
public final class VaultSite implements AutoCloseable {
    public static final String HOST = "shop.localhost";

    private final Children children = new Children();
    private final int port = FreePort.next();

    public VaultSite() {
        Path root = Checkout.current().root();
        ProcessBuilder command = new ProcessBuilder(
                "node", root.resolve("it/vault-site/server.js").toString());
        command.environment().put("ORIGIN", origin());
        Unchecked.run(() -> children.start("vault-site", command, root.resolve("it/e2e/target/vault-site.log"))
                .awaitReady(() -> Loopback.isListening(port)));
    }

    public String origin() {
        return originOn(HOST);
    }

    /** The same pages under another name. */
    public String originOn(String host) {
        return "http://%s:%d".formatted(host, port);
    }

    @Override
    public void close() {
        children.close();
    }
}
