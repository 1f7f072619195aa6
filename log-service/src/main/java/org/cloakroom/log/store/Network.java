package org.cloakroom.log.store;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A cluster's settings, checked. */
record Network(Seat seat, List<InetSocketAddress> members, String bind, SSLContext tls, Timing timing) {
    private static final int MIN_MEMBERS = 3;
    private static final int MAX_MEMBERS = 9;
    private static final int MAX_PORT = 65_535;
    // Not java.net.URI, which refuses the underscores in containers' names.
    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):([1-9]\\d{0,4})");

    static Network of(StoreConfig.Cluster config, Timing timing) {
        List<InetSocketAddress> members =
                config.members().stream().map(Network::address).toList();
        if (members.size() < MIN_MEMBERS || members.size() > MAX_MEMBERS) {
            throw invalid("members", "needs " + MIN_MEMBERS + " to " + MAX_MEMBERS + " members");
        }
        if (Set.copyOf(members).size() != members.size()) {
            throw invalid("members", "names a member twice");
        }
        if (config.node() < 1 || config.node() > members.size()) {
            throw invalid("node", "must be this node's place among the members, from 1 to " + members.size());
        }
        SSLContext tls = tls(config.keyStore(), config.keyStorePassword().toCharArray());
        return new Network(
                new Seat(config.node(), members.size()), members, config.bind().orElse("127.0.0.1"), tls, timing);
    }

    InetSocketAddress listenAddress() {
        return new InetSocketAddress(bind, members.get(seat.node() - 1).getPort());
    }

    /** Looked up each time, since a replaced node may have the old name and a new address. */
    InetSocketAddress addressOf(int node) {
        InetSocketAddress member = members.get(node - 1);
        return new InetSocketAddress(member.getHostString(), member.getPort());
    }

    List<RemotePeer> others(LongSupplier ownCluster) {
        return IntStream.rangeClosed(1, seat.members())
                .filter(node -> node != seat.node())
                .mapToObj(node -> new RemotePeer(this, node, ownCluster))
                .toList();
    }

    private static InetSocketAddress address(String member) {
        Matcher parts = HOST_AND_PORT.matcher(member.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
            throw invalid("members", "has \"" + member + "\" where host:port belongs");
        }
        return InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    /** Trusts the certificates in the file, and no public authority. */
    private static SSLContext tls(Path file, char[] password) {
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(in, password);
            if (!hasKey(store)) {
                throw invalid("key-store", "holds no private key");
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance(Connection.PROTOCOL);
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException failure) {
            throw invalid("key-store", "cannot be read: " + failure);
        }
    }

    private static boolean hasKey(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                return true;
            }
        }
        return false;
    }

    private static IllegalArgumentException invalid(String setting, String reason) {
        return new IllegalArgumentException("cloakroom.log.store.cluster." + setting + " " + reason + ".");
    }
}
