package org.cloakroom.core.audit;

import java.util.Optional;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;

/** Whose trail a record is in: a user's tag, or a vault account behind zeros, with which no point starts. */
public record Owner(Bytes bytes) {
    private static final Bytes VAULT_PREFIX = Bytes.of(new byte[32]);

    public Owner {
        MalformedException.unless(bytes.length() == G1.LENGTH, "an owner has 48 bytes");
    }

    public static Owner ofTag(G1 tag) {
        return new Owner(tag.encode());
    }

    public static Owner ofVault(Bytes account) {
        return new Owner(new Encoder().fixed(VAULT_PREFIX).fixed(account).finish());
    }

    public static Owner read(Decoder in) {
        return new Owner(in.fixed(G1.LENGTH));
    }

    /** What the heads of the realm's tree are signed for. */
    public static Bytes treeOf(RealmId realm) {
        return Bytes.digest("cloakroom/v1/audit/realm", realm.bytes());
    }

    /** What the heads of this owner's tree are signed for. */
    public Bytes trailIn(RealmId realm) {
        return Bytes.digest("cloakroom/v1/audit/trail", realm.bytes(), bytes);
    }

    public Optional<Bytes> vaultAccount() {
        return bytes.slice(0, VAULT_PREFIX.length()).equals(VAULT_PREFIX)
                ? Optional.of(bytes.slice(VAULT_PREFIX.length(), G1.LENGTH))
                : Optional.empty();
    }
}
