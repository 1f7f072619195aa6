package org.cloakroom.keycloak.pbc;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.pbc.RealmKey;
import org.cloakroom.core.pbc.Token;
import org.keycloak.models.UserModel;
import org.keycloak.sessions.AuthenticationSessionModel;

/**
 * A credential that has been issued, and logs nobody in until its device confirms it. A session has at most one.
 *
 * @param replaces the uid that it is to retire, or the empty string
 */
record Offer(String userId, String uid, String keyId, String replaces) {
    private static final String NOTE = "cloakroom.pbc.offer";

    /** Returns the message for the device, of which no copy stays here. */
    static String make(AuthenticationSessionModel login, UserModel user, RealmKey key, String replaces) {
        RealmKey.Issued issued = key.issue(Randomness.secure());
        Offer offer =
                new Offer(user.getId(), issued.uid().toBase64Url(), key.id().toBase64Url(), replaces);
        login.setAuthNote(NOTE, Json.write(offer));
        return issued.message().toBase64Url();
    }

    /** Each offer gets one attempt. */
    static Optional<Offer> take(AuthenticationSessionModel login, UserModel user) {
        Optional<Offer> offer = Optional.ofNullable(login.getAuthNote(NOTE)).map(note -> Json.read(note, Offer.class));
        login.removeAuthNote(NOTE);
        return offer.filter(made -> made.userId.equals(user.getId()));
    }

    /** The token with which the device has shown that it holds this credential. */
    Optional<Token.Verified> confirmation(Challenges challenges, Posted posted, String subject) {
        Optional<Token> token = posted.tokens().stream()
                .filter(sent -> sent.uid().toBase64Url().equals(uid))
                .findFirst();
        return challenges.verify(token, Optional.of(Bytes.fromBase64Url(keyId)), Step.CONFIRM, subject);
    }
}
