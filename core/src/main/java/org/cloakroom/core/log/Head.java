package org.cloakroom.core.log;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/** The log's signed word that an account's records are these. {@code time} is that of the last one. */
public record Head(long size, Bytes root, long time, Proof signature) {
    private static final String LABEL = "cloakroom/v1/log/head";

    public static Head sign(Bytes account, Frontier tree, long time, Scalar secret, G1 logKey, Randomness randomness) {
        Bytes root = tree.root();
        Bytes[] message = message(account, tree.size(), root, time);
        return new Head(tree.size(), root, time, Schnorr.sign(LABEL, secret, logKey, randomness, message));
    }

    public static Head read(Decoder in) {
        return new Head(in.u64(), in.fixed(Frontier.HASH_LENGTH), in.u64(), Schnorr.read(in));
    }

    public boolean isSignedBy(G1 logKey, Bytes account) {
        return Schnorr.verify(LABEL, logKey, signature, message(account, size, root, time));
    }

    public Bytes encode() {
        return signature.writeTo(new Encoder().u64(size).fixed(root).u64(time)).finish();
    }

    private static Bytes[] message(Bytes account, long size, Bytes root, long time) {
        return new Bytes[] {account, Bytes.u64(size), root, Bytes.u64(time)};
    }
}
