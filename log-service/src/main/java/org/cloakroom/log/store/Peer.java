package org.cloakroom.log.store;

import java.util.List;
import java.util.Optional;

/** What members ask of each other. One that is out of reach, or may not vote, throws {@link StoreUnavailableException}. */
interface Peer {
    /** See {@link Standing}. */
    record Status(long cluster, boolean complete, boolean voting, long ceiling, long mark, long askersMark) {}

    /** Empty if the ballot was too low. A ballot above {@code counter} will do better. */
    record Vote<T>(Optional<T> granted, long counter) {}

    record Summary(String key, Ballot ballot, boolean hasValue) {}

    /** The first {@code limit} keys of a segment that have the prefix and are not before {@code from}. */
    record Range(int segment, String prefix, String from, int limit) {}

    Status status();

    Ballot peek(String key);

    /** Promises to accept no lower ballot, and tells what it holds. */
    Vote<Register> prepare(String key, Ballot ballot);

    /** Granted once the register is on disk. */
    Vote<Ballot> accept(String key, Register register);

    /** In the order of keys, removed ones too. */
    List<Summary> list(Range range);
}
