package org.cloakroom.log;

import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.totp.Preparation;
import org.cloakroom.log.state.Preparations;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedCodes.Ready;
import org.cloakroom.log.testing.SimulatedDevice;

/** Puts one finished preparation straight into any account, for tests of what comes after. Making each would take a second. */
final class Preparer {
    private static final Preparation PREPARATION = new Preparation(SimulatedCodes.SUITE, Bytes.EMPTY, RANDOM);
    static final TestEvaluator EVALUATOR =
            TestCodes.prepare(SimulatedCodes.SUITE, Bytes.EMPTY, PREPARATION::next, RANDOM);

    private Preparer() {}

    static Ready give(TestLog log, SimulatedDevice device) {
        Bytes id = RANDOM.bytes(16);
        log.storage.accounts().update(device.account, account -> {
            Preparations held = account.devices().get(device.id()).preparations();
            held.add(held.everAdded(), id, PREPARATION.result().orElseThrow());
        });
        return new Ready(id, EVALUATOR);
    }
}
