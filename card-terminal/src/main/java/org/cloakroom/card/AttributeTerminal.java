package org.cloakroom.card;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Checks cards with no network, from what a sync has left in its folder. Threads and processes may share the folder. An
 * {@link IOException}'s message is a clause for the operator.
 */
public final class AttributeTerminal {
    /**
     * What the terminal holds after a sync.
     *
     * @param authority the fingerprint of the scheme's authority, which is now pinned
     * @param name empty if the realm does not list this terminal, which can then ask for nothing
     * @param attributes what it may ask for in the present period
     * @param expiresAt when it starts to refuse every card, unless it is synced again
     */
    public record Status(
            String authority, Optional<String> name, List<String> attributes, Instant expiresAt, int revokedCards) {}

    private final TerminalKey key;
    private final TerminalFolder folder;
    private final Clock clock;

    private AttributeTerminal(Path folder, TerminalKey key, Clock clock) {
        this.key = key;
        this.folder = new TerminalFolder(folder, key.publicKey());
        this.clock = clock;
    }

    /** Makes a key in the folder, unless it has one. */
    public static AttributeTerminal create(Path folder) throws IOException {
        TerminalKey.createIn(folder);
        return open(folder);
    }

    public static AttributeTerminal open(Path folder) throws IOException {
        return new AttributeTerminal(folder, TerminalKey.readFrom(folder), Clock.systemUTC());
    }

    /** @param key on P-256. The private half is only asked to sign, so it can stay in a SAM or an HSM. */
    public static AttributeTerminal open(Path folder, KeyPair key) {
        return new AttributeTerminal(folder, TerminalKey.of(key), Clock.systemUTC());
    }

    AttributeTerminal withClock(Clock other) {
        return new AttributeTerminal(folder.path(), key, other);
    }

    /** In base64url, as the realm lists it. */
    public String publicKey() {
        return key.publicKey().encoded().toBase64Url();
    }

    /**
     * The one step that needs the network. If it fails, the terminal keeps what it had.
     *
     * @param authority the fingerprint to expect; with null, the first sync pins whichever authority answers
     */
    public Status sync(URI issuer, @Nullable String authority) throws IOException, InterruptedException {
        return take(new RealmClient(issuer).fetch(key.publicKey()), authority);
    }

    /** The same, from a file that {@link #download} wrote. */
    public Status sync(Path file, @Nullable String authority) throws IOException {
        return take(Synced.read(file, key.publicKey()), authority);
    }

    /** Writes a file to carry to a terminal that has no network. It needs no secret, and the file holds none. */
    public static Status download(URI issuer, String publicKey, Path file, @Nullable String authority)
            throws IOException, InterruptedException {
        Synced synced = new RealmClient(issuer).fetch(parseKey(publicKey));
        Instant now = Instant.now();
        synced.requireAcceptable(authority, now);
        WholeFile.removeDrafts(file);
        WholeFile.replace(file, synced.encode());
        return synced.status(now);
    }

    /**
     * @param attributes one to four, all of which a card must hold
     * @throws IOException if the terminal cannot ask for them now
     */
    public Checkpoint askFor(List<String> attributes) throws IOException {
        return new Checkpoint(folder, key, attributes, clock);
    }

    private Status take(Synced synced, @Nullable String authority) throws IOException {
        Instant now = clock.instant();
        synced.requireAcceptable(authority, now);
        folder.store(synced);
        return synced.status(now);
    }

    private static VerificationKey parseKey(String text) {
        try {
            return new VerificationKey(Bytes.fromBase64Url(text.strip()));
        } catch (MalformedException e) {
            throw new IllegalArgumentException("that is no terminal's key: " + e.getMessage(), e);
        }
    }
}
