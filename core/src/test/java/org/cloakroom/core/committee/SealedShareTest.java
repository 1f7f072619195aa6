package org.cloakroom.core.committee;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.core.testing.TestRealm;
import org.junit.jupiter.api.Test;

class SealedShareTest {
    private static final G1 PLAINTEXT = G1.hash("TEST", List.of());

    private final Randomness randomness = new SeededRandomness("sealed shares");
    private final TestCommittee board = TestRealm.BOARD;
    private final Scalar openingSecret = Scalar.random(randomness);
    private final G1 openingKey = G1.GENERATOR.times(openingSecret);
    private final Scalar e = Scalar.random(randomness);
    private final SealedShare.Target target = target("a case");

    @Test
    void sharesOpenTogetherOnlyIfTheyAreForOneSubject() {
        SealedShare first = share(target, board.seat(0));

        assertThat(target.open(Map.of(0, first, 1, share(target, board.seat(1))), openingSecret))
                .isEqualTo(PLAINTEXT);
        assertThat(target.open(Map.of(0, first, 1, share(target("another case"), board.seat(1))), openingSecret))
                .isNotEqualTo(PLAINTEXT);
    }

    @Test
    void aMemberCannotSpoilAnOpeningWithAFalseShareOfEitherPolynomial() {
        Seat seat = board.seat(0);

        assertThat(holds(share(target, seat))).isTrue();
        for (Share error : List.of(new Share(Scalar.ONE, Scalar.ZERO), new Share(Scalar.ZERO, Scalar.ONE))) {
            Seat cheating =
                    new Seat(seat.committee(), 0, seat.signing(), seat.share().plus(error));
            assertThat(holds(share(target, cheating))).isFalse();
        }
    }

    @Test
    void aShareCountsForItsOwnMemberSubjectAndOpeningKeyAlone() {
        assertThat(List.of(
                        share(target, board.seat(1)),
                        share(target("another case"), board.seat(0)),
                        SealedShare.of(target, board.seat(0), G1.GENERATOR, randomness)))
                .noneMatch(this::holds);
    }

    private boolean holds(SealedShare share) {
        return share.holds(target, board.committee(), 0, openingKey);
    }

    private SealedShare share(SealedShare.Target wanted, Seat seat) {
        return SealedShare.of(wanted, seat, openingKey, randomness);
    }

    private SealedShare.Target target(String subject) {
        return new SealedShare.Target(
                Bytes.utf8(subject).sha256(),
                G1.GENERATOR.times(e),
                PLAINTEXT.plus(board.committee().key().times(e)));
    }
}
