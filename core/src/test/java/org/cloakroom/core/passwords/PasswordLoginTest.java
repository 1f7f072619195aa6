package org.cloakroom.core.passwords;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.BadPoints;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestPasswordLogin;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.testing.Thieves;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasswordLoginTest {
    private static final Bytes CONTEXT = Bytes.utf8("context");
    private static final G1 G = G1.GENERATOR;
    private static final G1 U = G1.hash("BLINDING-BASE", List.of());
    private static final int HEADER = 33;

    private final Randomness randomness = new SeededRandomness("password login");
    private final TestPasswords vault = new TestPasswords(randomness);
    private final PasswordShare share = PasswordShare.generate(randomness);
    private final List<Bytes> ids = TestPasswords.randomIds(5, randomness);
    private final IdList list = TestPasswords.listOf(ids);
    private final Thieves thieves = new Thieves(vault, ids, CONTEXT, randomness);

    @ParameterizedTest
    @CsvSource({"1,0", "2,0", "2,1", "3,1", "4,3", "5,4", "7,0", "8,5", "9,8", "128,77", "2000,1999"})
    void anHonestLoginGetsItsValueAndLeavesItsRecord(int size, int index) {
        List<Bytes> many = TestPasswords.randomIds(size, randomness);
        TestPasswordLogin login = vault.login(many, index, CONTEXT);

        PasswordLogin.Proven proven = verify(
                        login.request(),
                        IdList.fromStored(TestPasswords.listOf(many).toStored()))
                .orElseThrow();

        G1 point = TestPasswords.pointOf(many.get(index));
        assertThat(vault.openRecord(proven.record())).isEqualTo(point);
        assertThat(login.finish(share.answer(proven, randomness), share.publicKey()))
                .isEqualTo(point.times(Scalar.decode(share.encode())));
    }

    @ParameterizedTest
    @CsvSource({"5,2", "6,1", "7,0"})
    void aPaddingSlotLeavesTheRecordOfARealId(int slot, int repeated) {
        Bytes record = verify(vault.login(ids, slot, CONTEXT).request(), list)
                .orElseThrow()
                .record();

        assertThat(vault.openRecord(record)).isEqualTo(TestPasswords.pointOf(ids.get(repeated)));
    }

    /** Each equation is the only one that some thief fails, so none can be dropped unnoticed. */
    @TestFactory
    Stream<DynamicTest> refusesThieves() {
        return DynamicTest.stream(thieves.all().stream(), Thieves.Attempt::name, attempt -> {
            assertThat(broken(attempt.request(), U)).isEqualTo(attempt.broken());
            assertThat(verify(attempt.request(), list)).isEmpty();
        });
    }

    @Test
    void equalWeightsWouldLetErrorsCancel() {
        Randomness constant = length -> new SeededRandomness("stuck").bytes(length);

        assertThat(thieves.cancelling())
                .allSatisfy(
                        attempt -> assertThat(read(attempt.request()).verify(list, vault.archiveKey, CONTEXT, constant))
                                .isPresent());
    }

    @Test
    void commitmentsMadeWithTheArchiveKeyWouldLetAThiefThrough() {
        assertThat(broken(thieves.equivocating(), vault.archiveKey)).isEmpty();
    }

    @Test
    void aProofDoesNotMoveToAnotherKeyOrContext() {
        PasswordLogin login = read(vault.login(ids, 2, CONTEXT).request());

        assertThat(login.verify(list, vault.archiveKey, CONTEXT, randomness)).isPresent();
        assertThat(login.verify(list, G, CONTEXT, randomness)).isEmpty();
        assertThat(login.verify(list, vault.archiveKey, Bytes.utf8("other"), randomness))
                .isEmpty();
    }

    @Test
    void aProofDoesNotMoveToAnotherList() {
        Bytes request = vault.login(ids, 2, CONTEXT).request();
        List<Bytes> swapped = new ArrayList<>(ids);
        Collections.swap(swapped, 0, 1);
        IdList other = TestPasswords.listOf(swapped);
        Bytes renamed = Tampering.replace(request, list.digest(), other.digest());

        assertThat(verify(request, other)).isEmpty();
        assertThat(verify(renamed, other)).isEmpty();
        assertThat(verify(renamed, list)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2", "9"})
    void refusesAProofOfAnotherDepth(int size) {
        List<Bytes> other = Stream.concat(ids.stream(), TestPasswords.randomIds(4, randomness).stream())
                .limit(size)
                .toList();
        TestPasswordLogin login = vault.login(other, 0, CONTEXT);
        login.listDigest = list.digest();

        assertThat(verify(login.request(), list)).isEmpty();
    }

    @Test
    void noPointAndNoScalarCanBeReplaced() {
        Bytes request = vault.login(ids, 3, CONTEXT).request();
        int scalars = HEADER + 17 * G1.LENGTH;
        for (int at = HEADER; at < scalars; at += G1.LENGTH) {
            Bytes field = request.slice(at, at + G1.LENGTH);
            G1 point = G1.decode(field);
            for (Bytes other : List.of(point.plus(G).encode(), BadPoints.withTorsion(point), BadPoints.identity(48))) {
                assertThat(verify(Tampering.replace(request, field, other), list))
                        .isEmpty();
            }
        }
        for (int at = scalars; at < request.length(); at += Scalar.LENGTH) {
            assertThat(verify(Tampering.flipBit(request, 8 * (at + 20)), list)).isEmpty();
        }
    }

    @Test
    void readsOnlyLoginsOfABoundedSize() {
        Bytes request = vault.login(ids, 0, CONTEXT).request();
        assertThatThrownBy(() -> read(Tampering.resize(request, request.length() - 1)))
                .isInstanceOf(MalformedException.class);
        for (int bits : List.of(0, 14, 255)) {
            Bytes header = new Encoder().fixed(list.digest()).u8(bits).finish();
            assertThatThrownBy(() -> read(Tampering.resize(header, 100_000))).hasMessageContaining("fits no list");
        }
    }

    private Optional<PasswordLogin.Proven> verify(Bytes request, IdList against) {
        return read(request).verify(against, vault.archiveKey, CONTEXT, randomness);
    }

    private static PasswordLogin read(Bytes request) {
        Decoder in = new Decoder(request);
        PasswordLogin login = PasswordLogin.read(in);
        in.end();
        return login;
    }

    /** The equations of docs/protocol/passwords.md one by one, to show that a thief fails where it is meant to. */
    private Set<Integer> broken(Bytes request, G1 u) {
        OneOfMany proof = OneOfMany.read(new Decoder(request.slice(HEADER, request.length())), 3);
        Scalar x = proof.challenge(list, vault.archiveKey, CONTEXT);
        Set<Integer> broken = new HashSet<>();
        G1 first = G.times(proof.z());
        G1 second = vault.archiveKey.times(proof.z());
        List<G1> slots = new ArrayList<>(vault.login(ids, 0, CONTEXT).slots);
        Scalar power = Scalar.ONE;
        for (int j = 0; j < 3; j++) {
            OneOfMany.Commitments bit = proof.commitments().get(j);
            OneOfMany.Responses it = proof.responses().get(j);
            if (!bit.l().times(x).plus(bit.a()).equals(G.times(it.f()).plus(u.times(it.za())))) {
                broken.add(1);
            }
            if (!bit.l().times(x.minus(it.f())).plus(bit.b()).equals(u.times(it.zb()))) {
                broken.add(2);
            }
            first = first.plus(bit.d1().times(power));
            second = second.plus(bit.d2().times(power));
            power = power.times(x);
            for (int i = 0; i < slots.size(); i++) {
                slots.set(i, slots.get(i).times(((i >> j) & 1) == 1 ? it.f() : x.minus(it.f())));
            }
        }
        if (!proof.c1().times(power).equals(first)) {
            broken.add(3);
        }
        if (!proof.c2().times(power).equals(slots.stream().reduce(second, G1::plus))) {
            broken.add(4);
        }
        return broken;
    }
}
