package org.cloakroom.adapter;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Instant;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.SeatServer;

/**
 * Internal: a gate that admits QR codes with no network. Its folder holds the issuer's metadata and the recent tokens,
 * and several processes may share it.
 *
 * @hidden
 */
public record TransitGate(Path folder) {
    /** The one step that needs the network. Returns the metadata, which says until when the gate works. */
    public Metadata sync(String issuer) throws IOException {
        Origin.of(URI.create(issuer));
        SignedMetadata signed = SignedMetadata.fetch(issuer)
                .orElseThrow(() -> new IOException(issuer + " is not a realm with Cloakroom enabled"));
        Metadata metadata = verified(signed, issuer);
        WholeFile.removeAbandonedDrafts(folder, Instant.now());
        // Made here, so that the writes below also put its name on disk.
        Files.createDirectories(folder.resolve("tokens"));
        WholeFile.replace(folder.resolve("issuer"), Bytes.utf8(issuer));
        WholeFile.replace(folder.resolve("metadata.json"), signed.encode());
        return metadata;
    }

    /** @throws IOException unless the folder has metadata that is still valid, with a gate of that name */
    public Admission admit(String serviceName, Bytes login, Instant now) throws IOException {
        Metadata metadata = held();
        if (!now.isBefore(metadata.expiresAt())) {
            throw new IOException("the gate's keys ran out at " + metadata.expiresAt() + "; sync it again");
        }
        Service service = metadata.services().stream()
                .filter(one -> one.name().equals(serviceName) && one.server() == Service.Server.GATE)
                .findFirst()
                .orElseThrow(
                        () -> new IOException("the realm lists no service named " + serviceName + " with server=gate"));
        FileTokenStore tokens = new FileTokenStore(folder.resolve("tokens"));
        try {
            tokens.forgetPassed(now);
            return new SeatServer(metadata.realm(), service)
                    .login(
                            login,
                            new SignOnVerifier(new Origin(service.origin()), metadata.keys(), Randomness.secure())
                                    .following(metadata),
                            tokens,
                            now);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Metadata held() throws IOException {
        if (!Files.exists(folder.resolve("metadata.json"))) {
            throw new IOException(folder + " has no keys; sync it first");
        }
        try {
            return verified(
                    SignedMetadata.load(folder.resolve("metadata.json")), Files.readString(folder.resolve("issuer")));
        } catch (ParseException e) {
            throw new IOException("the gate's keys are damaged; sync it again", e);
        }
    }

    private static Metadata verified(SignedMetadata signed, String issuer) throws IOException {
        try {
            return signed.verify(issuer);
        } catch (ParseException | BadJOSEException | JOSEException e) {
            throw new IOException("the issuer's metadata does not verify: " + e.getMessage(), e);
        }
    }
}
