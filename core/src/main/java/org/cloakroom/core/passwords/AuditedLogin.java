package org.cloakroom.core.passwords;

import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/**
 * What a vault that has opted in adds to a password login: M = H(id)^w for the auditors, and a proof that the id is the record's.
 *
 * @param consent names the realm and the auditors that the vault's user has agreed to
 */
public record AuditedLogin(Bytes consent, ForAuditors sealed, Proof proof) {
    private static final int CONSENT_LENGTH = 32;
    private static final Witness W = new Witness("label secret");
    private static final Witness T = new Witness("label secret times the record's randomness");
    private static final Witness E = new Witness("randomness for auditors");

    /** What the log fixed when the vault opted in. */
    public record Pins(RealmId realm, Bytes logKey, Owner owner, G1 labelKey, G1 auditorsKey) {}

    public static AuditedLogin read(Decoder in) {
        return new AuditedLogin(in.fixed(CONSENT_LENGTH), ForAuditors.read(in), Proof.read(in, 3, 0));
    }

    /** Changes with the members too, so that nobody joins the auditors unseen. */
    public static Bytes consentTo(RealmId realm, Listing auditors) {
        return Bytes.digest("cloakroom/v1/audit/consent", realm.bytes(), auditors.digest());
    }

    /** The caller checks the consent and the time. */
    public boolean holds(PasswordLogin.Proven login, G1 archiveKey, Bytes context, Pins pins) {
        G1 g = G1.GENERATOR;
        return sealed.belongsTo(pins.realm, pins.logKey, pins.owner)
                && Statement.labelled("cloakroom/v1/audit/password", context, sealed.encode())
                        .require(pins.labelKey, W.times(g))
                        // Makes t = r·w, so that the last relation takes exactly the record's mask off c2^w.
                        .require(G1.IDENTITY, W.times(login.first()), T.times(g.negate()))
                        .require(sealed.first(), E.times(g))
                        .require(
                                sealed.second(),
                                W.times(login.blindedId()),
                                T.times(archiveKey.negate()),
                                E.times(pins.auditorsKey))
                        .build()
                        .verify(proof);
    }
}
