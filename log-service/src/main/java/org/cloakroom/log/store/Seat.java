package org.cloakroom.log.store;

/** A node's place, from 1, among the configured members. */
record Seat(int node, int members) {
    static final Seat ALONE = new Seat(1, 1);

    int majority() {
        return members / 2 + 1;
    }

    String describe() {
        return equals(ALONE) ? "a node alone" : "node " + node + " of " + members;
    }
}
