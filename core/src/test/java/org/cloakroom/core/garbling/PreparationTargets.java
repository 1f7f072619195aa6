package org.cloakroom.core.garbling;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.testing.fuzz.Target;

/**
 * A vault that is honest up to one step of a preparation. The circuit is small, because a code's would take a second for each
 * try, and only the messages' lengths depend on it.
 */
public final class PreparationTargets {
    private static final Bytes CONTEXT = Bytes.utf8("context");

    private final List<Bytes> honest = new ArrayList<>();

    private PreparationTargets() {
        Garbler garbler = garbler();
        new TestEvaluator(GarblerTest.PLAN, new SeededRandomness("vault")).prepare(CONTEXT, (step, message) -> {
            honest.add(message);
            return garbler.answer(step, message);
        });
    }

    public static List<Target> all() {
        PreparationTargets run = new PreparationTargets();
        return IntStream.range(0, Garbler.STEPS)
                .mapToObj(step -> Target.of(
                                "Garbler." + step, message -> run.deviate(step, message), run.honest.get(step))
                        .reaching("Leaves"))
                .toList();
    }

    /** Any other length would be refused unread. */
    private void deviate(int step, Bytes input) {
        Bytes message = Tampering.resize(input, honest.get(step).length());
        Garbler garbler = garbler();
        for (int each = 0; each < Garbler.STEPS; each++) {
            garbler.answer(each, each == step ? message : honest.get(each));
        }
        // Of the second message, the garbler reads only the parts that its secret choices pick.
        if (step != 1 && !message.equals(honest.get(step))) {
            throw new AssertionError("It garbles for a vault that has cheated.");
        }
    }

    /** The same each time, so that the honest messages fit again. */
    private static Garbler garbler() {
        return new Garbler(GarblerTest.PLAN, CONTEXT, new SeededRandomness("log"));
    }
}
