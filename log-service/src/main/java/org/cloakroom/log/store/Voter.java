package org.cloakroom.log.store;

import java.util.concurrent.Executor;

/** Another member. Its executor runs the calls to it, so that one that hangs holds up nobody. */
interface Voter extends Peer, Executor {
    /** As of its last answer. */
    boolean isVoting();
}
