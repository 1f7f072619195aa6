package org.cloakroom.log.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloakroom.core.atrest.Passphrase;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.log.Storage;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.state.Sequence;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.trails.TrailCopy;

/** Writes the log's key, each account and each realm's trails as of one moment, while the log may go on serving. */
public final class Backup {
    private static final Pattern SCHEDULED = Pattern.compile("log-\\d{8}T\\d{6}Z\\.backup");
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'log-'uuuuMMdd'T'HHmmss'Z.backup'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Store store;
    private final Accounts accounts;
    private final LogKey logKey;
    private final Randomness randomness;

    public Backup(Storage storage, Randomness randomness) {
        this.store = storage.store();
        this.accounts = storage.accounts();
        this.logKey = storage.logKey();
        this.randomness = randomness;
    }

    public static void checkPassphrase(String passphrase) {
        if (Passphrase.isTooShort(passphrase)) {
            throw new BackupFailure(
                    "The backup passphrase needs at least 12 characters. Take five or more random words.");
        }
    }

    /** The file appears whole or not at all, and on POSIX systems only its owner can read it. Returns the number of accounts. */
    public int write(Path file, String passphrase) throws IOException {
        checkPassphrase(passphrase);
        Bytes key = logKey.stored().orElseThrow(() -> new BackupFailure("The store holds no log to back up."));
        if (Files.exists(file)) {
            throw new BackupFailure(file + " exists already.");
        }
        WholeFile.removeDrafts(file);
        AtomicInteger count = new AtomicInteger();
        try {
            WholeFile.replace(file, draft -> {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    BackupFile.write(out, BackupFile.under(passphrase), accounts.now(), randomness, entries -> {
                        entries.accept(LogKey.KEY, key);
                        accounts.ids()
                                .forEach(id -> accounts.find(id)
                                        .filter(account -> add(account, entries))
                                        .ifPresent(added -> count.incrementAndGet()));
                        new TrailCopy(store).writeTo(entries);
                    });
                }
            });
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        return count.get();
    }

    /** Adds a backup to the folder if its newest is older than {@code every}, and then removes all but the newest {@code kept}. */
    public void keepUp(Path folder, Duration every, int kept, String passphrase) throws IOException {
        Instant now = Instant.ofEpochSecond(accounts.now());
        WholeFile.removeAbandonedDrafts(folder, now);
        if (logKey.stored().isEmpty()
                || newestIn(folder)
                        .filter(time -> time.plus(every).isAfter(now))
                        .isPresent()) {
            return;
        }
        write(folder.resolve(NAME.format(now)), passphrase);
        for (String old : namesIn(folder).stream().skip(kept).toList()) {
            Files.delete(folder.resolve(old));
        }
    }

    public static Optional<Instant> newestIn(Path folder) throws IOException {
        return namesIn(folder).stream().findFirst().map(name -> NAME.parse(name, Instant::from));
    }

    /** Newest first. */
    private static List<String> namesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(SCHEDULED.asMatchPredicate())
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }

    /** The document says which pages there are, and they never change but for retention. False if it is deleted meanwhile. */
    private boolean add(Account account, BiConsumer<String, Bytes> entries) {
        Optional<String> codes = account.codeShares();
        if (codes.isPresent()) {
            Optional<Store.Entry> stored = store.get(codes.get());
            if (stored.isEmpty()) {
                return addAgain(account, entries);
            }
            entries.accept(codes.get(), stored.get().value());
        }
        for (Sequence sequence : account.sequences()) {
            for (long page = 0; page < sequence.pages(); page++) {
                String key = sequence.pageKey(account.folder(), page);
                Optional<Store.Entry> stored = store.get(key);
                if (stored.isEmpty()) {
                    requireDeleted(account);
                    return false;
                }
                entries.accept(key, stored.get().value());
            }
        }
        // Any of them may be spent by the time of a restore, and a presignature used twice reveals the key.
        account.batches().drop(batch -> true);
        entries.accept(Accounts.key(account.id()), account.encode());
        return true;
    }

    /** The codes' shares have been replaced, and the new ones fit only the new document. */
    private boolean addAgain(Account outdated, BiConsumer<String, Bytes> entries) {
        Optional<Account> latest = accounts.find(outdated.id());
        if (latest.flatMap(Account::codeShares).equals(outdated.codeShares())) {
            throw new BackupFailure("The store has lost an account's one-time codes, so no backup was written.");
        }
        return latest.filter(account -> add(account, entries)).isPresent();
    }

    private void requireDeleted(Account account) {
        if (accounts.find(account.id()).map(Account::folder).equals(Optional.of(account.folder()))) {
            throw new BackupFailure("The store has lost a page of an account, so no backup was written.");
        }
    }
}
