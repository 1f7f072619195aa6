package org.cloakroom.core.garbling;

import org.cloakroom.core.circuit.Circuit;

/** A circuit whose first {@code sharedInputs} inputs are secret, and whose others both parties know. */
public record Plan(Circuit circuit, int sharedInputs) {
    private static final int STATISTICAL_BITS = 40;

    public Plan {
        if (circuit.andCount() < 2) {
            throw new IllegalArgumentException("buckets need at least two AND gates");
        }
    }

    public int publicInputs() {
        return circuit.inputCount() - sharedInputs;
    }

    /** How many leaky triples each AND gate takes. */
    public int bucket() {
        int log = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(circuit.andCount());
        return 1 + (STATISTICAL_BITS + log - 1) / log;
    }

    public int triples() {
        return bucket() * circuit.andCount();
    }

    /** How many random secrets it takes in all: the shared inputs' masks, the AND gates', and the triples' x, y and z. */
    public int secrets() {
        return firstTriple() + 3 * triples();
    }

    int firstTriple() {
        return sharedInputs + circuit.andCount();
    }
}
