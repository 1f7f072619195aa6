package org.cloakroom.adapter;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.util.Map;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.pbc.Confirmation;

/** What the realm has verifiably asserted. It signs nobody in until the key's holder has answered. */
record HolderOfKeyAssertion(Confirmation confirmation, String subject, String claimsJson) {
    /** Keeps the record well within what a {@link NonceStore} must take. */
    private static final int MAX_BYTES = 63 * 1024;

    static HolderOfKeyAssertion of(Confirmation confirmation, String subject, Map<String, ?> claims)
            throws SignOnRefusedException {
        String json = JSONObjectUtils.toJSONString(claims);
        if (Bytes.utf8(subject + json).length() > MAX_BYTES) {
            throw new SignOnRefusedException(Reason.TOO_LARGE, "the subject and the claims are over 63 KiB");
        }
        if (subject.isBlank()) {
            throw new SignOnRefusedException(Reason.INVALID_TOKEN, "the assertion names no subject");
        }
        return new HolderOfKeyAssertion(confirmation, subject, json);
    }

    static HolderOfKeyAssertion read(Decoder in) {
        return new HolderOfKeyAssertion(Confirmation.decode(in.blob()), in.text(), in.text());
    }

    void writeTo(Encoder out) {
        out.blob(confirmation.encode()).text(subject).text(claimsJson);
    }

    KeyHolder holder(String issuer) {
        String device =
                confirmation.uid().map(uid -> uid.encode().toBase64Url()).orElse(null);
        return new KeyHolder(issuer, subject, device, claimsJson);
    }
}
