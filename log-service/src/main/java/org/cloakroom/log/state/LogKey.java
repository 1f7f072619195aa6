package org.cloakroom.log.state;

import java.util.Optional;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.receipt.Attested;
import org.cloakroom.core.seats.Parcel;
import org.cloakroom.core.seats.Shares;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * The key that signs heads and receipts. The first request that needs it makes it, so a store that has served nobody stays empty for
 * a restore. A restore holds the key's place until it is complete, and meanwhile nothing else can use the store.
 */
public final class LogKey {
    public static final String KEY = "log-key";
    public static final Bytes RESTORING = Encoder.versioned().flag(false).finish();

    private record Pair(Scalar secret, G1 publicKey) {}

    private final Store store;
    private final Randomness randomness;
    private volatile @Nullable Pair known;

    public LogKey(Store store, Randomness randomness) {
        this.store = store;
        this.randomness = randomness;
    }

    public G1 publicKey() {
        return pair().publicKey;
    }

    public Bytes head(Account account) {
        return head(account.id(), account.history());
    }

    public Bytes head(Bytes name, History history) {
        Pair pair = pair();
        return Head.sign(name, history.tree(), history.lastTime(), pair.secret, pair.publicKey, randomness)
                .encode();
    }

    public Proof attest(Attested record) {
        Pair pair = pair();
        return record.sign(pair.secret, pair.publicKey, randomness);
    }

    public Proof acknowledge(Warrant warrant, Bytes id) {
        return warrant.acknowledge(id, pair().secret, randomness);
    }

    public Optional<Shares> open(Bytes parcel, Bytes account, Bytes device) {
        Pair pair = pair();
        return Parcel.open(parcel, new Parcel.Address(pair.publicKey, account, device), pair.secret);
    }

    /** The key as the store has it, if the log is in use. */
    public Optional<Bytes> stored() {
        return store.get(KEY).map(Store.Entry::value).filter(value -> !value.equals(RESTORING));
    }

    public boolean isRestoring() {
        return known == null
                && store.get(KEY)
                        .filter(entry -> entry.value().equals(RESTORING))
                        .isPresent();
    }

    private Pair pair() {
        Pair pair = known;
        if (pair == null) {
            pair = load();
            known = pair;
        }
        return pair;
    }

    private Pair load() {
        if (store.get(KEY).isEmpty()) {
            Bytes secret = Scalar.random(randomness).encode();
            // If another node wins, its key is the one.
            store.compareAndSet(
                    KEY,
                    Store.ABSENT,
                    Encoder.versioned().flag(true).fixed(secret).finish());
        }
        Scalar secret = stored().flatMap(value -> Decoder.whole(value, in -> in.optional(Scalar::read)))
                .orElseThrow(() -> Code.UNAVAILABLE.because("The log is being restored from a backup."));
        return new Pair(secret, G1.GENERATOR.times(secret));
    }
}
