package org.cloakroom.core.zkb;

import java.util.List;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/**
 * "I know an input on which the circuit gives this output."
 *
 * @param label names the circuit, which is not hashed itself
 * @param context whatever else the proof is to be bound to
 */
public record Claim(String label, Circuit circuit, Bytes output, List<Bytes> context) {
    public Claim {
        if (circuit.inputCount() % 8 != 0 || circuit.outputCount() != 8 * output.length()) {
            throw new IllegalArgumentException("the circuit must take whole bytes, and give as many as the output has");
        }
        context = List.copyOf(context);
    }

    /** @param transcript each party's commitment and share of the output, repetition by repetition */
    public Bytes challenge(Bytes salt, Bytes transcript) {
        return Bytes.digest(
                "zkb/v1/challenge",
                Encoder.versioned().finish(),
                Bytes.utf8(label),
                output,
                Bytes.frame(context),
                salt,
                transcript);
    }
}
