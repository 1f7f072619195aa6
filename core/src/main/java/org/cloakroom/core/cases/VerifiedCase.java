package org.cloakroom.core.cases;

import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.committee.SealedShare;
import org.cloakroom.core.escrow.EscrowedTag;

/** A case whose sign-on holds. Only {@link Case#verify} makes one, and only this gets shares. */
public final class VerifiedCase {
    private final Case filed;
    private final Committee committee;
    private final EscrowedTag tag;

    VerifiedCase(Case filed, Committee committee, EscrowedTag tag) {
        this.filed = filed;
        this.committee = committee;
        this.tag = tag;
    }

    public Case filed() {
        return filed;
    }

    public Committee committee() {
        return committee;
    }

    EscrowedTag tag() {
        return tag;
    }

    SealedShare.Target target() {
        return new SealedShare.Target(filed.id(), tag().first(), tag().second());
    }
}
