package org.cloakroom.core.receipt;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;

/** A request's demand for a receipt. It has the key, so that evidence of a sign-on verifies after the terms have changed. */
public record AuditDemand(Bytes logKey, Bytes terms) {
    public static final int TERMS_LENGTH = 32;

    public static AuditDemand read(Decoder in) {
        return new AuditDemand(in.fixed(G1.LENGTH), in.fixed(TERMS_LENGTH));
    }

    public void writeTo(Encoder out) {
        out.fixed(logKey).fixed(terms);
    }
}
