package org.cloakroom.core.zkb;

import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;

/**
 * What one repetition shows: enough to replay the first party, given the view of the second. The third stays hidden.
 *
 * @param lastInput party 2's share of the input, which no seed gives; empty if that party is the hidden one
 */
record Opening(
        int first, Bytes firstSeed, Bytes secondSeed, Bytes hiddenCommitment, Bytes lastInput, Bytes secondGates) {
    private static final int COMMITMENT_LENGTH = 32;

    static int maxLength(Circuit circuit) {
        return 2 * ZkbProof.SEED_LENGTH + COMMITMENT_LENGTH + Views.length(circuit);
    }

    static Opening read(Decoder in, Circuit circuit, int first) {
        int inputLength = circuit.inputCount() / 8;
        int gatesLength = Views.length(circuit) - inputLength;
        Opening opening = new Opening(
                first,
                in.fixed(ZkbProof.SEED_LENGTH),
                in.fixed(ZkbProof.SEED_LENGTH),
                in.fixed(COMMITMENT_LENGTH),
                in.fixed(first == 0 ? 0 : inputLength),
                in.fixed(gatesLength));
        byte last = opening.secondGates.slice(gatesLength - 1, gatesLength).toArray()[0];
        MalformedException.unless((last & Views.padding(circuit)) == 0, "a view's padding is not zero");
        return opening;
    }

    int second() {
        return (first + 1) % ZkbProof.PARTIES;
    }

    int hidden() {
        return (first + 2) % ZkbProof.PARTIES;
    }
}
