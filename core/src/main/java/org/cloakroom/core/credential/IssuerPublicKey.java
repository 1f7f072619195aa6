package org.cloakroom.core.credential;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.G2;
import org.cloakroom.core.groups.PairingCheck;
import org.jspecify.annotations.Nullable;

/** X̃ and the pairs (Y, Ỹ), with the schema that they sign. Keep an instance: its bases build tables as they are used. */
public final class IssuerPublicKey {
    private final Schema schema;
    private final G2 xTilde;
    private final G1 listKey;
    private final List<G1> y;
    private final List<G2> yTilde;
    private final Bytes encoded;
    private final KeyId id;
    // Only verifiers need it. The race is benign, because it is immutable.
    private PairingCheck.@Nullable Constant pairedX;

    IssuerPublicKey(Schema schema, G2 xTilde, G1 listKey, List<G1> y, List<G2> yTilde) {
        this.schema = schema;
        this.xTilde = xTilde;
        this.listKey = listKey;
        this.y = y.stream().map(G1::fixedBase).toList();
        this.yTilde = List.copyOf(yTilde);
        Encoder out = new Encoder().fixed(xTilde.encode()).fixed(listKey.encode());
        for (int i = 0; i < y.size(); i++) {
            out.fixed(y(i).encode()).fixed(yTilde(i).encode());
        }
        this.encoded = out.finish();
        this.id = new KeyId(Bytes.digest("cloakroom/v1/key-id", schema.encode(), encoded));
    }

    public static IssuerPublicKey decode(Schema schema, Bytes encoded) {
        Decoder in = new Decoder(encoded);
        G2 xTilde = G2.read(in);
        G1 listKey = G1.read(in);
        List<G1> y = new ArrayList<>();
        List<G2> yTilde = new ArrayList<>();
        for (int i = 0; i < schema.messageCount(); i++) {
            y.add(G1.read(in));
            yTilde.add(G2.read(in));
        }
        in.end();
        return new IssuerPublicKey(schema, xTilde, listKey, y, yTilde);
    }

    public static IssuerPublicKey readWithSchema(Decoder in) {
        return decode(Schema.read(in), in.blob());
    }

    public Encoder writeWithSchema(Encoder out) {
        return schema.writeTo(out).blob(encoded);
    }

    public KeyId id() {
        return id;
    }

    public Schema schema() {
        return schema;
    }

    public G2 xTilde() {
        return xTilde;
    }

    /** {@code e(g, X̃)} */
    public PairingCheck.Constant pairedX() {
        PairingCheck.Constant paired = pairedX;
        if (paired == null) {
            paired = new PairingCheck.Constant(xTilde);
            pairedX = paired;
        }
        return paired;
    }

    /** Verifies the revocation lists of this key's credentials. */
    public G1 listKey() {
        return listKey;
    }

    public G1 y(int message) {
        return y.get(message);
    }

    public G2 yTilde(int message) {
        return yTilde.get(message);
    }

    public Bytes encode() {
        return encoded;
    }
}
