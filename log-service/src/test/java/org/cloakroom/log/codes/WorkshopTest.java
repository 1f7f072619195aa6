package org.cloakroom.log.codes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.totp.Preparation;
import org.cloakroom.core.totp.Suite;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.junit.jupiter.api.Test;

class WorkshopTest {
    private static final Suite SUITE = new Suite(1);
    private static final Bytes ID = Bytes.utf8("preparation");

    private final AtomicLong seconds = new AtomicLong();
    private final Workshop roomy = withRoomFor(10);

    @Test
    void aStepGoesToOneRequestAndASecondEndsThePreparation() {
        roomy.pause(begin(roomy, "ada", "laptop"));
        Workshop.Job running = resume("ada", "laptop", SUITE);

        assertRefused(Code.PREPARATION, () -> resume("ada", "laptop", SUITE));
        assertThat(roomy.memory()).as("while the first still runs").isEqualTo(SUITE.memory());
        assertRefused(Code.PREPARATION, () -> roomy.pause(running));
        assertThat(roomy.memory()).isZero();
    }

    @Test
    void theSuiteStaysTheSame() {
        roomy.pause(begin(roomy, "ada", "laptop"));

        assertRefused(Code.PREPARATION, () -> resume("ada", "laptop", new Suite(2)));
    }

    @Test
    void aDeviceHasOneAndAnAccountFour() {
        Stream.of("a", "a", "b", "c", "d", "d").forEach(device -> roomy.pause(begin(roomy, "ada", device)));

        assertThat(roomy.memory()).isEqualTo(4 * SUITE.memory());
        assertRefused(Code.RATE, () -> begin(roomy, "ada", "e"));
        begin(roomy, "bob", "e");
    }

    @Test
    void whenMemoryIsFullAnAccountWithSeveralGivesWayToOneWithNone() {
        Workshop small = withRoomFor(2);
        Stream.of("a", "b").forEach(device -> small.pause(begin(small, "eve", device)));

        assertRefused(Code.UNAVAILABLE, () -> begin(small, "eve", "c"));
        small.pause(begin(small, "ada", "laptop"));
        assertRefused(Code.UNAVAILABLE, () -> begin(small, "bob", "phone"));
        assertThat(small.memory()).isEqualTo(2 * SUITE.memory());
    }

    @Test
    void anAccountThatKeepsBeginningAnewGivesWayAfterAMinuteAndCannotPushBack() {
        Workshop small = withRoomFor(1);
        for (int second = 0; second <= 60; second += 20) {
            seconds.set(second);
            small.pause(begin(small, "eve", "laptop"));
            assertRefused(Code.UNAVAILABLE, () -> begin(small, "ada", "laptop"));
        }

        seconds.incrementAndGet();
        small.pause(begin(small, "ada", "laptop"));
        seconds.addAndGet(100);
        assertRefused(Code.UNAVAILABLE, () -> begin(small, "eve", "laptop"));
    }

    @Test
    void aSuiteThatCanNeverFitIsRefusedForGood() {
        assertRefused(Code.QUOTA, () -> begin(withRoomFor(0), "ada", "laptop"));
    }

    private Workshop.Job resume(String account, String device, Suite suite) {
        return roomy.resume(Bytes.utf8(account), Bytes.utf8(device), ID, suite, 1);
    }

    private Workshop withRoomFor(int preparations) {
        return new Workshop(preparations * SUITE.memory(), () -> Instant.ofEpochSecond(seconds.get()));
    }

    private static Workshop.Job begin(Workshop workshop, String account, String device) {
        return workshop.begin(
                Bytes.utf8(account), Bytes.utf8(device), ID, new Preparation(SUITE, Bytes.EMPTY, Randomness.secure()));
    }

    private static void assertRefused(Code code, Runnable request) {
        assertThatThrownBy(request::run)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
    }
}
