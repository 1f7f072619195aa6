package org.cloakroom.core.audit;

import java.time.Instant;
import java.util.List;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Summand;
import org.cloakroom.core.receipt.AuditDemand;

/** What a wallet discloses of its credential to the log: who and which device, and nothing about any site. */
public record Visitor(
        RealmId realm, Bytes terms, Instant at, Scalar handle, G1 tag, G1 archiveKey, G1 deviceBase, G1 deviceAnchor) {

    public static G1 archiveBase(RealmId realm) {
        return G1.hash("ARCHIVE-BASE", List.of(realm.bytes()));
    }

    static Visitor read(Decoder in) {
        return new Visitor(
                new RealmId(in.fixed(RealmId.LENGTH)),
                in.fixed(AuditDemand.TERMS_LENGTH),
                in.time(),
                Scalar.read(in),
                G1.read(in),
                G1.read(in),
                G1.read(in),
                G1.read(in));
    }

    public Owner owner() {
        return Owner.ofTag(tag);
    }

    /** The device's id at Keycloak, if {@link #deviceBase} is the user's. */
    public Bytes device() {
        return deviceAnchor.encode().sha256();
    }

    public Encoder write() {
        Encoder out = Encoder.versioned().fixed(realm.bytes()).fixed(terms).u64(at.getEpochSecond());
        out.fixed(handle.encode());
        List.of(tag, archiveKey, deviceBase, deviceAnchor).forEach(point -> out.fixed(point.encode()));
        return out;
    }

    public void addTo(Statement.Builder statement, G1 archiveBase) {
        statement
                .require(tag, Messages.witness(Messages.HOLDER).times(EscrowedTag.TAG_BASE))
                .require(archiveKey, Messages.witness(Messages.USER_SECRET).times(archiveBase))
                .require(deviceAnchor, Messages.witness(Messages.DEVICE_SECRET).times(deviceBase))
                .requireSum(handle, List.of(new Summand(Messages.witness(Messages.REVOCATION_HANDLE), Scalar.ONE)));
    }

    @Override
    public String toString() {
        return "Visitor[redacted]";
    }
}
