package org.cloakroom.core.totp;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.garbling.Garbler;
import org.cloakroom.core.groups.Randomness;

/** The log's side of one code's work that needs no input, while it is under way. It cannot be stored. */
public final class Preparation {
    public static final int STEPS = Garbler.STEPS;

    private final Suite suite;
    private final Garbler garbler;

    /** Cheap once the suite's plan is built: the work is in the steps. */
    public Preparation(Suite suite, Bytes context, Randomness randomness) {
        this.suite = suite;
        garbler = new Garbler(suite.plan(), context, randomness);
    }

    public Suite suite() {
        return suite;
    }

    /** Throws {@link MalformedException} if the step is out of turn or the vault cheats, and then at every later call. */
    public Bytes next(int step, Bytes message) {
        return garbler.answer(step, message);
    }

    /** Present after the last step. */
    public Optional<Prepared> result() {
        return garbler.result().map(keys -> new Prepared(suite, keys.encode()));
    }
}
