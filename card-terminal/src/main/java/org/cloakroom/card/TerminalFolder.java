package org.cloakroom.card;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/** The pinned authority and the latest sync. They are two files, so that a damaged sync does not free the pin. */
final class TerminalFolder {
    private static final int MAX_PIN_LENGTH = 1024;

    private final Path path;
    private final Path pin;
    private final Path latest;
    private final VerificationKey terminal;

    private @Nullable Synced cached;
    private List<Object> cachedStamp = List.of();

    TerminalFolder(Path path, VerificationKey terminal) {
        this.path = path;
        this.pin = path.resolve("authority.json");
        this.latest = path.resolve("synced.json");
        this.terminal = terminal;
    }

    Path path() {
        return path;
    }

    /** Reads the file again whenever it has been replaced, as by another process's sync. */
    synchronized Synced held() throws IOException {
        if (Files.notExists(latest)) {
            throw new IOException(path + " has no bulletin; sync it first");
        }
        BasicFileAttributes file = Files.readAttributes(latest, BasicFileAttributes.class);
        List<Object> stamp = Arrays.asList(String.valueOf(file.fileKey()), file.lastModifiedTime(), file.size());
        if (cached == null || !stamp.equals(cachedStamp)) {
            Synced synced = Synced.read(latest, terminal);
            requirePinned(synced);
            cached = synced;
            cachedStamp = stamp;
        }
        return cached;
    }

    void store(Synced synced) throws IOException {
        TerminalFiles.inTurn(path, () -> {
            if (Files.notExists(pin)) {
                TerminalFiles.replace(
                        pin,
                        Json.write(
                                Map.of("authority", synced.authority().encoded().toBase64Url())));
            }
            requirePinned(synced);
            if (holdsNewerThan(synced)) {
                throw new IOException("the bulletin is older than the one that the terminal holds");
            }
            TerminalFiles.replace(latest, synced.encode());
            forget();
        });
    }

    private synchronized void forget() {
        cached = null;
    }

    private boolean holdsNewerThan(Synced synced) {
        try {
            return synced.isOlderThan(held());
        } catch (IOException missingOrDamaged) {
            // A sync is how that is mended.
            return false;
        }
    }

    private void requirePinned(Synced synced) throws IOException {
        VerificationKey pinned;
        try {
            pinned = new VerificationKey(
                    Json.parse(TerminalFiles.read(pin, MAX_PIN_LENGTH)).bytes("authority"));
        } catch (MalformedException e) {
            throw new IOException(pin + " is damaged; delete it, and sync with the authority's fingerprint", e);
        }
        if (!pinned.equals(synced.authority())) {
            throw new IOException("the authority is %s, but the terminal has pinned %s; to change schemes, delete %s"
                    .formatted(synced.authority().fingerprint(), pinned.fingerprint(), pin));
        }
    }
}
