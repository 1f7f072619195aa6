package org.cloakroom.core.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** Provers who hold a whole device, and want a value without a record that names its id. The list has five ids. */
public final class Thieves {
    /** {@code broken} has the numbers of the equations that the request fails. */
    public record Attempt(String name, Bytes request, Set<Integer> broken) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static final G1 G = G1.GENERATOR;

    private final TestPasswords vault;
    private final List<Bytes> ids;
    private final Bytes context;
    private final Scalar t;

    public Thieves(TestPasswords vault, List<Bytes> ids, Bytes context, Randomness randomness) {
        this.vault = vault;
        this.ids = ids;
        this.context = context;
        t = Scalar.random(randomness);
    }

    public List<Attempt> all() {
        List<Attempt> all = new ArrayList<>(List.of(
                encrypting("a blinded id", 0, point(0).times(t)),
                encrypting("an id with a known offset", 0, point(0).plus(G.times(t))),
                encrypting("the sum of two ids", 0, point(0).plus(point(1))),
                encrypting("an id that is not listed", 0, TestPasswords.pointOf(Bytes.of(new byte[16]))),
                encrypting("another id than the index names", 0, point(1)),
                encrypting("nothing, in a padding slot", 7, G1.IDENTITY),
                new Attempt("a padding slot taken for empty", emptyPadding(), Set.of(4)),
                new Attempt("a record under another key", underAnotherKey(), Set.of(4)),
                new Attempt("another r in c1", anotherR(), Set.of(3)),
                new Attempt("a non-bit in the index", mixing(t).request(), Set.of(2)),
                new Attempt(
                        "a non-bit behind a committed bit", mixing(Scalar.ZERO).request(), Set.of(1)),
                new Attempt("commitments made with the archive key", equivocating(), Set.of(1, 2))));
        all.addAll(cancelling());
        return all;
    }

    /** Each leaves errors that add up to nothing if two of the weights are equal. */
    public List<Attempt> cancelling() {
        // With c committed, the errors are x(c - t)·g and x·c(1 - t)·g.
        Scalar balanced = t.times(Scalar.of(2).minus(t).inverse());
        TestPasswordLogin shifted = login(0);
        shifted.c1 = shifted.c1.plus(G.times(t));
        shifted.c2 = shifted.c2.minus(G.times(t));
        return List.of(
                new Attempt("a non-bit whose errors cancel", mixing(balanced).request(), Set.of(1, 2)),
                new Attempt("a record whose errors cancel", shifted.request(), Set.of(3, 4)),
                new Attempt("two za whose errors cancel", moving(1, 4), Set.of(1)),
                new Attempt("two zb whose errors cancel", moving(2, 8), Set.of(2)));
    }

    /** Sound in every respect if commitments were made with X: the thief absorbs the non-bit's error into zb. */
    public Bytes equivocating() {
        TestPasswordLogin login = mixing(t);
        login.blindingBase = vault.archiveKey;
        Scalar error = t.times(Scalar.ONE.minus(t)).times(vault.archiveSecret.inverse());
        return login.request((x, responses) -> responses.set(2, responses.get(2).plus(x.times(error))));
    }

    private Attempt encrypting(String what, int index, G1 point) {
        return new Attempt("a record of " + what, login(index).encrypting(point).request(), Set.of(4));
    }

    private Bytes emptyPadding() {
        TestPasswordLogin login = login(7).encrypting(G1.IDENTITY);
        login.slots.subList(ids.size(), login.slots.size()).replaceAll(slot -> G1.IDENTITY);
        return login.request();
    }

    private Bytes underAnotherKey() {
        TestPasswordLogin login = login(0);
        login.c2 = point(0).plus(G.times(t).times(login.r));
        return login.request();
    }

    private Bytes anotherR() {
        TestPasswordLogin login = login(0);
        login.c1 = G.times(t);
        return login.request();
    }

    /** Uses t as the lowest bit, which selects a mixture of the first two ids that no record can be matched to. */
    private TestPasswordLogin mixing(Scalar committed) {
        TestPasswordLogin login =
                login(0).encrypting(point(0).plus(point(1).minus(point(0)).times(t)));
        login.bits.set(0, t);
        login.committedBits.set(0, committed);
        return login;
    }

    private Bytes moving(int from, int to) {
        return login(0).request((x, responses) -> {
            responses.set(from, responses.get(from).minus(t));
            responses.set(to, responses.get(to).plus(t));
        });
    }

    private TestPasswordLogin login(int index) {
        return vault.login(ids, index, context);
    }

    private G1 point(int index) {
        return TestPasswords.pointOf(ids.get(index));
    }
}
