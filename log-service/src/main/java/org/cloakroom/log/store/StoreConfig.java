package org.cloakroom.log.store;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "cloakroom.log.store")
public interface StoreConfig {
    /** This node's data. Made if it is missing. */
    Path folder();

    /** Without it the node is alone, and opens no port. */
    Optional<Cluster> cluster();

    interface Cluster {
        /** Every member as {@code host:port}, in the same order on all of them. */
        List<String> members();

        /** This node's place among the members, from 1. */
        int node();

        /** The address on which this node listens for the others, if not loopback. A default would make every node a member. */
        Optional<String> bind();

        /** A PKCS #12 file with this node's key. Whoever has the key to a certificate in it is taken for a member. */
        Path keyStore();

        String keyStorePassword();
    }
}
