package org.cloakroom.log.access;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.state.Account;

/** A device of an account, with the copy of the account that its signature was checked against. */
public record Caller(Signer signer, Account account) {
    public Bytes device() {
        return signer.device();
    }
}
