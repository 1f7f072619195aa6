package org.cloakroom.keycloak.storage;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** A secret scalar that is drawn on first use, and does not follow the realm's signing key. */
public record StoredSecret(Records records, String name) {
    private record Stored(String secret) {
        static Stored drawn() {
            return new Stored(Scalar.random(Randomness.secure()).encode().toBase64Url());
        }

        Scalar scalar() {
            return Scalar.decode(Bytes.fromBase64Url(secret));
        }

        @Override
        public String toString() {
            return "Stored[redacted]";
        }
    }

    public Scalar get() {
        return records.readOrCreate(type(), Stored::drawn).scalar();
    }

    public void replace() {
        Stored next = Stored.drawn();
        records.update(type(), next, leaked -> next);
    }

    public Optional<Scalar> ifDrawn() {
        return records.read(type()).map(Stored::scalar);
    }

    private RecordType<Stored> type() {
        return new RecordType<>(name, Stored.class, stored -> Optional.empty());
    }
}
