package org.cloakroom.core.signon;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.receipt.AuditDemand;
import org.cloakroom.core.revocation.ListState;
import org.cloakroom.core.revocation.RevocationList;

/**
 * What a site asks of a wallet. The proof is bound to all of it.
 *
 * @param lists empty if the realm has turned revocation off
 * @param audit present if the realm is audited
 */
public record SignOnRequest(
        RealmId realm,
        List<KeyId> keyIds,
        Origin origin,
        Nonce nonce,
        Terms terms,
        List<ListState> lists,
        Optional<AuditDemand> audit) {

    public SignOnRequest {
        keyIds = List.copyOf(keyIds);
        MalformedException.unless(
                !keyIds.isEmpty() && keyIds.size() <= Metadata.MAX_KEYS, "a request names one or two keys");
        lists = List.copyOf(lists);
        MalformedException.unless(lists.size() <= RevocationList.MAX_LISTS, "a request pins at most six lists");
    }

    public SignOnRequest(
            RealmId realm, List<KeyId> keyIds, Origin origin, Nonce nonce, Terms terms, List<ListState> lists) {
        this(realm, keyIds, origin, nonce, terms, lists, Optional.empty());
    }

    public static SignOnRequest decode(Bytes encoded) {
        Decoder in = Decoder.versioned(encoded);
        SignOnRequest request = new SignOnRequest(
                new RealmId(in.fixed(RealmId.LENGTH)),
                in.repeat(in.u8(), KeyId::read),
                new Origin(in.text()),
                Nonce.read(in),
                Terms.read(in),
                in.repeat(in.u8(), ListState::read),
                in.optional(AuditDemand::read));
        in.end();
        return request;
    }

    public Bytes encode() {
        Encoder out = Encoder.versioned().fixed(realm.bytes()).u8(keyIds.size());
        keyIds.forEach(id -> out.fixed(id.bytes()));
        out.text(origin.value()).fixed(nonce.bytes());
        terms.writeTo(out);
        out.u8(lists.size());
        lists.forEach(list -> list.writeTo(out));
        return out.optional(audit, AuditDemand::writeTo).finish();
    }
}
