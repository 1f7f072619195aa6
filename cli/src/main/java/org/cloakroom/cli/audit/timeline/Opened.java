package org.cloakroom.cli.audit.timeline;

import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;

/**
 * What this auditor's own openings add to a timeline.
 *
 * @param keys each opened record's M, by the digest of its ciphertext for auditors
 * @param reasons by the warrant's id
 */
public record Opened(Map<Bytes, Bytes> keys, Map<Bytes, String> reasons) {
    public static final Opened NOTHING = new Opened(Map.of(), Map.of());

    Optional<G1> keyOf(TrailRecord record) {
        return record.body().forAuditors().map(Bytes::sha256).map(keys::get).map(Opened::decode);
    }

    /** No message may carry the identity, but a thief can choose it as a record's key. */
    private static G1 decode(Bytes key) {
        return key.equals(G1.IDENTITY.encode()) ? G1.IDENTITY : G1.decode(key);
    }
}
