package org.cloakroom.adapter;

import java.net.URI;
import org.cloakroom.adapter.SignOnRefusedException.Reason;

/** How an assertion is asked for and checked. The attempt's nonce is the challenge for the proof of possession. */
interface HolderOfKeyProtocol {
    /** Stores the attempt, and returns the address of a fresh login: a single sign-on has no key to confirm. */
    String begin(Attempts.Start start, URI callback) throws SignOnRefusedException;

    /** Names the attempt that an answer is for. */
    String state(WebRequest answer, HolderOfKeyForm form);

    HolderOfKeyAssertion verify(Attempts.Redirected attempt, WebRequest answer, HolderOfKeyForm form, URI callback)
            throws SignOnRefusedException;

    static SignOnRefusedException unconfirmed() {
        return new SignOnRefusedException(
                Reason.UNCONFIRMED,
                "the assertion confirms no key: the user logged in without a password-based credential,"
                        + " or the client lacks the holder-of-key mapper");
    }
}
