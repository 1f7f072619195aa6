package org.cloakroom.card;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Map;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;

/** The key with which a terminal signs its challenges. */
record TerminalKey(VerificationKey publicKey, PrivateKey privateKey) {
    private static final String FILE = "key.json";
    private static final int MAX_LENGTH = 4096;

    static TerminalKey of(KeyPair pair) {
        // Otherwise the only sign of a mix-up would be that every card seems to be of another scheme.
        MalformedException.unless(isPair(pair), "the private key does not sign for the public key with ECDSA");
        return new TerminalKey(VerificationKey.of(pair.getPublic()), pair.getPrivate());
    }

    static void createIn(Path folder) throws IOException {
        TerminalFiles.inTurn(folder, () -> {
            if (Files.notExists(folder.resolve(FILE))) {
                KeyPair pair = generate();
                TerminalFiles.replace(
                        folder.resolve(FILE),
                        Json.write(Map.of(
                                "public",
                                        Bytes.of(pair.getPublic().getEncoded()).toBase64Url(),
                                "private",
                                        Bytes.of(pair.getPrivate().getEncoded()).toBase64Url())));
            }
        });
    }

    static TerminalKey readFrom(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (Files.notExists(file)) {
            throw new IOException(folder + " has no terminal key; make one with card keygen");
        }
        if (WholeFile.isPosix(file) && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
            throw new IOException("every user can read " + file + "; run chmod 600 on it");
        }
        try {
            JsonObject json = Json.parse(TerminalFiles.read(file, MAX_LENGTH));
            KeyFactory keys = KeyFactory.getInstance("EC");
            return of(new KeyPair(
                    keys.generatePublic(
                            new X509EncodedKeySpec(json.bytes("public").toArray())),
                    keys.generatePrivate(
                            new PKCS8EncodedKeySpec(json.bytes("private").toArray()))));
        } catch (GeneralSecurityException | MalformedException e) {
            throw new IOException(file + " is damaged; restore it, or delete it and have a new key listed", e);
        }
    }

    private static KeyPair generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no P-256", e);
        }
    }

    /** The empty message has no purpose, so no card takes its signature. */
    private static boolean isPair(KeyPair pair) {
        try {
            Signature signer = Signature.getInstance("SHA256withECDSA");
            signer.initSign(pair.getPrivate());
            Signature verifier = Signature.getInstance("SHA256withECDSA");
            verifier.initVerify(pair.getPublic());
            return verifier.verify(signer.sign());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "TerminalKey[redacted]";
    }
}
