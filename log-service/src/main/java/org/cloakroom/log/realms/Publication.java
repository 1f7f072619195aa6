package org.cloakroom.log.realms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.ParseException;
import java.util.List;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.revocation.RevocationList;

/** A realm as the store keeps it, for a start while Keycloak is down. */
record Publication(SignedMetadata signed, boolean served, List<RevocationList> lists) {
    static Publication of(Realm realm) {
        return new Publication(
                realm.signed(), realm.desk().isPresent(), realm.lists().lists());
    }

    static Publication decode(Bytes stored) throws ParseException {
        Decoder in = Decoder.versioned(stored);
        boolean served = in.flag();
        List<RevocationList> lists = in.repeat(in.u8(), RevocationList::read);
        return new Publication(SignedMetadata.parse(new String(in.rest().toArray(), UTF_8)), served, lists);
    }

    Bytes encode() {
        Encoder out = Encoder.versioned().flag(served).u8(lists.size());
        lists.forEach(list -> list.writeTo(out));
        return out.fixed(signed.encode()).finish();
    }
}
