package org.cloakroom.core.pbc;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.p256.P256Statement;

/**
 * What a holder-of-key assertion says of its holder.
 *
 * @param blinded {@code T}
 * @param point {@code PK}, or with the private option {@code T^γ}
 * @param uid empty with the private option
 */
public record Confirmation(P256Point blinded, P256Point point, Optional<P256Scalar> uid) {
    public static Confirmation of(P256Scalar uid, P256Point blinded, P256Point key, boolean isPrivate) {
        Confirmation open = new Confirmation(blinded, key, Optional.of(uid));
        return isPrivate ? new Confirmation(blinded, open.keyed(), Optional.empty()) : open;
    }

    public static Confirmation decode(Bytes encoded) {
        return Decoder.whole(
                encoded, in -> new Confirmation(P256Point.read(in), P256Point.read(in), in.optional(P256Scalar::read)));
    }

    public Bytes encode() {
        return Encoder.versioned()
                .fixed(blinded.encode())
                .fixed(point.encode())
                .optional(uid, (value, out) -> out.fixed(value.encode()))
                .finish();
    }

    /** Whether the realm with this key has asserted exactly these bytes, with this confirmation. */
    public boolean isAsserted(P256Point realmKey, Bytes assertion, Bytes signature) {
        return holds(Statements.assertion(realmKey, this, assertion), signature);
    }

    /** Whether the holder has answered the site's own challenge. The site must accept no challenge twice. */
    public boolean isPossessed(String audience, String challenge, Bytes proof) {
        return holds(Statements.possession(this, audience, challenge), proof);
    }

    /** {@code T^γ}. */
    P256Point keyed() {
        return uid.map(value -> point.plus(blinded.times(value).negate())).orElse(point);
    }

    private static boolean holds(P256Statement statement, Bytes message) {
        return message.length() > 0
                && message.slice(0, 1).equals(Encoder.versioned().finish())
                && statement.verify(message.slice(1, message.length()));
    }
}
