package org.cloakroom.core.totp;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.garbling.Garbler;
import org.cloakroom.core.garbling.Plan;

/** A set of algorithms, with one bit for each: 1 is SHA-1, 2 is SHA-256 and 4 is SHA-512. */
public record Suite(int id) {
    public static final Suite LARGEST = new Suite(7);

    private static final Map<Integer, Plan> PLANS = new ConcurrentHashMap<>();
    // A secret takes 33 bytes. The rest is a step's messages and their copies, and the gates' masks.
    private static final long BYTES_PER_SECRET = 100;

    public Suite {
        MalformedException.unless(
                id >= 1 && id < 1 << CodeCircuit.ALGORITHMS.size(), "there is no such suite of algorithms");
    }

    public static Suite read(Decoder in) {
        return new Suite(in.u8());
    }

    /** The first call builds it, which takes a fraction of a second and keeps 2 to 14 MB. */
    public Plan plan() {
        return PLANS.computeIfAbsent(
                id,
                bits -> CodeCircuit.build(CodeCircuit.ALGORITHMS.stream()
                        .filter(hash -> ((bits >> CodeCircuit.ALGORITHMS.indexOf(hash)) & 1) == 1)
                        .toList()));
    }

    /** The most heap that one preparation takes, in bytes. */
    public long memory() {
        return BYTES_PER_SECRET * plan().secrets();
    }

    /** Of the vault's message. Throws {@link MalformedException} for a step that there is not. */
    public int messageLength(int step) {
        return Garbler.messageLength(plan(), step);
    }
}
