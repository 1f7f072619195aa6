package org.cloakroom.core.pbc;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.p256.P256Statement;

/** What a device sends in place of a password. */
public final class Token {
    final P256Scalar uid;
    final P256Point blinded;
    final Bytes proof;

    private Token(Decoder in) {
        uid = P256Scalar.read(in);
        blinded = P256Point.read(in);
        proof = in.fixed(P256Statement.proofLength(1));
    }

    /** Throws {@link MalformedException}, also for the identity, which every key takes to itself. */
    public static Token decode(Bytes encoded) {
        return Decoder.whole(encoded, Token::new);
    }

    public Bytes uid() {
        return uid.encode();
    }

    /** A token whose proof holds. */
    public static final class Verified {
        private final Token token;
        private final P256Point key;

        Verified(Token token, P256Point key) {
            this.token = token;
            this.key = key;
        }

        /** Only ever to a site: it is what the site checks the user's proof of possession against. */
        public Confirmation confirmation(boolean isPrivate) {
            return Confirmation.of(token.uid, token.blinded, key, isPrivate);
        }
    }
}
