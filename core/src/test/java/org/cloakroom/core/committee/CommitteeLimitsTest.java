package org.cloakroom.core.committee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.Limits.assertAtMost;
import static org.cloakroom.core.testing.Limits.assertMalformed;
import static org.cloakroom.core.testing.Limits.zeros;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.core.testing.TestRealm;
import org.junit.jupiter.api.Test;

/** What a file from a stranger cannot say, whichever ceremony it claims to come from. */
class CommitteeLimitsTest {
    private final Randomness randomness = new SeededRandomness("committee's limits");
    private final Committee board = TestRealm.BOARD.committee();

    @Test
    void aCommitteeThatNoCharterWouldAllowIsRefused() {
        Commitments alone = new Commitments(List.of(G1.GENERATOR), List.of());

        assertMalformed("nobody can act alone", () -> committee(board.issuer(), alone));
        assertMalformed("a realm's URL", () -> committee("https://id.example", board.commitments()));
    }

    @Test
    void everyMemberMustEndorseFromTheFirstToTheLast() {
        List<Proof> honest = TestRealm.BOARD.endorsed().endorsements();
        for (int absent = 0; absent < honest.size(); absent++) {
            List<Proof> copied = new ArrayList<>(honest);
            copied.set(absent, honest.get((absent + 1) % honest.size()));

            assertMalformed(
                    board.members().get(absent).name() + " has not endorsed",
                    () -> new EndorsedCommittee(board, copied));
        }
    }

    @Test
    void aSenderIsOneOfTheCandidates() {
        List<Member> candidates = List.of(new Member("First", G1.GENERATOR), new Member("Last", G1.GENERATOR));

        assertAtMost(1, "from nobody", sender -> signed(Armor.Kind.DEAL, sender).author(zeros(32), candidates));
    }

    @Test
    void aStrayDecisionIsSaidToBeForAnotherCase() {
        assertMalformed("another case", () -> signed(Armor.Kind.DECISION, 0).author(board.id(), board.members()));
    }

    @Test
    void aCharterKeepsItsDealersInTheMail() {
        List<Card> cards = TestCommittee.cardsOf(List.of(new Authority(), new Authority()), randomness);
        Charter charter = Charter.propose(
                "Board", board.issuer(), 2, cards, Optional.of(new Charter.Handover(board, List.of(0, 1))), randomness);

        assertThat(Charter.decode(charter.encode())).isEqualTo(charter);
    }

    private Signed signed(Armor.Kind kind, int sender) {
        return Signed.sign(kind, zeros(32), sender, Bytes.EMPTY, Scalar.ONE, randomness);
    }

    private Committee committee(String issuer, Commitments commitments) {
        return new Committee(board.name(), issuer, 1, board.charter(), board.members(), commitments);
    }
}
