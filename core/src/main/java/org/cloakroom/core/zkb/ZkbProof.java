package org.cloakroom.core.zkb;

import java.util.Arrays;
import java.util.List;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;

/**
 * A ZKB++ proof. The prover shares its input among three imagined parties, runs the circuit between them and commits to
 * their views. The hash of all that picks two parties to open.
 */
public final class ZkbProof {
    /** A false claim survives each with probability 2/3, and all with less than 2^-93. */
    public static final int REPETITIONS = 5 * Lanes.COUNT;

    public static final int PARTIES = 3;
    public static final int SALT_LENGTH = 32;
    public static final int SEED_LENGTH = 16;

    private static final int CHALLENGE_LENGTH = 32;

    private final Circuit circuit;
    private final Bytes salt;
    private final Bytes challenge;
    private final List<Opening> openings;

    private ZkbProof(Circuit circuit, Bytes salt, Bytes challenge, List<Opening> openings) {
        this.circuit = circuit;
        this.salt = salt;
        this.challenge = challenge;
        this.openings = openings;
    }

    public static int maxLength(Circuit circuit) {
        return SALT_LENGTH + CHALLENGE_LENGTH + REPETITIONS * Opening.maxLength(circuit);
    }

    /** The circuit must have an AND gate: without one there is nothing to hide. */
    public static ZkbProof read(Decoder in, Circuit circuit) {
        Bytes salt = in.fixed(SALT_LENGTH);
        Bytes challenge = in.fixed(CHALLENGE_LENGTH);
        List<Opening> openings = Arrays.stream(firstParties(challenge))
                .mapToObj(first -> Opening.read(in, circuit, first))
                .toList();
        return new ZkbProof(circuit, salt, challenge, openings);
    }

    /** The first party that each repetition opens. Pairs of bits that spell 3 are skipped, so that none is favoured. */
    public static int[] firstParties(Bytes challenge) {
        int[] parties = new int[REPETITIONS];
        int count = 0;
        for (int block = 0; count < REPETITIONS; block++) {
            byte[] bits =
                    Bytes.digest("zkb/v1/parties", challenge, Bytes.u32(block)).toArray();
            for (int at = 0; at < 8 * bits.length && count < REPETITIONS; at += 2) {
                int party = (bits[at / 8] >> (at % 8)) & 3;
                if (party < PARTIES) {
                    parties[count++] = party;
                }
            }
        }
        return parties;
    }

    public boolean proves(Claim claim) {
        return replayedChallenge(claim).equals(challenge);
    }

    Bytes replayedChallenge(Claim claim) {
        if (!claim.circuit().equals(circuit)) {
            throw new IllegalArgumentException("the proof was read for another circuit");
        }
        Replay replay = new Replay(claim, salt);
        Encoder transcript = new Encoder();
        for (int start = 0; start < REPETITIONS; start += Lanes.COUNT) {
            replay.run(start, openings.subList(start, start + Lanes.COUNT), transcript);
        }
        return claim.challenge(salt, transcript.finish());
    }
}
