package org.cloakroom.log.testing;

import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.util.HexFormat;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestP256;

/** A hardware key in software, which is honest until a field is changed. */
public final class SoftKey {
    public static final int PRESENT = 0x01;
    public static final int SYNCABLE = 0x08;
    private static final int ATTESTED = 0x40;

    public Bytes id = Randomness.secure().bytes(16);
    public String origin;
    public String rpId;
    public int flags = PRESENT;
    public int counter;

    private final KeyPair pair;

    public SoftKey(String origin) {
        this.origin = origin;
        rpId = URI.create(origin).getHost();
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Map<String, Object> create(Bytes challenge) {
        ECPublicKey key = (ECPublicKey) pair.getPublic();
        Bytes data = authenticatorData(flags | ATTESTED)
                .fixed(Bytes.of(new byte[16]))
                .fixed(hex("0010"))
                .fixed(id)
                // COSE: {kty: EC2, alg: ES256, crv: P-256, x, y}
                .fixed(hex("a5010203262001215820"))
                .fixed(TestP256.encode(key.getW().getAffineX()))
                .fixed(hex("225820"))
                .fixed(TestP256.encode(key.getW().getAffineY()))
                .finish();
        // CBOR: {fmt: "none", attStmt: {}, authData}
        Bytes attestation = new Encoder()
                .fixed(hex("a363666d74646e6f6e656761747453746d74a068617574684461746158"))
                .u8(data.length())
                .fixed(data)
                .finish();
        return Map.of("attestationObject", attestation, "clientDataJSON", clientData("create", challenge));
    }

    public Map<String, Object> get(Bytes challenge) {
        Bytes data = authenticatorData(flags).finish();
        Bytes client = clientData("get", challenge);
        try {
            Signature ecdsa = Signature.getInstance("SHA256withECDSA");
            ecdsa.initSign(pair.getPrivate());
            ecdsa.update(data.toArray());
            ecdsa.update(client.sha256().toArray());
            return Map.of(
                    "id", id, "authenticatorData", data, "clientDataJSON", client, "signature", Bytes.of(ecdsa.sign()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Encoder authenticatorData(int allFlags) {
        return new Encoder().fixed(Bytes.utf8(rpId).sha256()).u8(allFlags).u32(++counter);
    }

    private Bytes clientData(String ceremony, Bytes challenge) {
        return Call.open("", "", Map.of("type", "webauthn." + ceremony, "challenge", challenge, "origin", origin))
                .body();
    }

    private static Bytes hex(String digits) {
        return Bytes.of(HexFormat.of().parseHex(digits));
    }
}
