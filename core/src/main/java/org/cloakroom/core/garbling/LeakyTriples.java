package org.cloakroom.core.garbling;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.ot.Blocks;

/**
 * Corrects random secrets z to x·y, as in figure 5 of Katz, Ranellucci, Rosulek and Wang. The triples are leaky: a
 * cheater can test a guess at an x, and is caught if it is wrong. Call the methods in order.
 */
public final class LeakyTriples {
    final Shares secrets;
    final int count;
    // Where each part of the triples starts among the secrets.
    final int x;
    final int y;
    final int z;

    private final boolean garbles;
    private final long[] delta;
    private final BlockHash hash;
    // Ends as this party's share of x·y + z times the sum of both Δ.
    private final long[] sums;

    public LeakyTriples(Plan plan, Party party, BlockHash hash, Shares secrets) {
        this.secrets = secrets;
        this.hash = hash;
        count = plan.triples();
        x = plan.firstTriple();
        y = x + count;
        z = y + count;
        garbles = party.garbles();
        delta = party.delta();
        sums = new long[2 * count];
    }

    public Bytes rows() {
        BlockHash.Use use = garbles ? BlockHash.Use.GARBLER_TRIPLE : BlockHash.Use.EVALUATOR_TRIPLE;
        long[] rows = new long[2 * count];
        long[] other = new long[2];
        for (int i = 0; i < count; i++) {
            hash.add(sums, i, secrets.keys, x + i, i, use);
            Blocks.copy(rows, i, sums, i);
            Blocks.copy(other, 0, secrets.keys, x + i);
            Blocks.add(other, 0, delta, 0);
            hash.add(rows, i, other, 0, i, use);
            addTimesBoth(rows, i, y + i);
            addTimesBoth(sums, i, z + i);
        }
        return Blocks.bytesOf(rows);
    }

    /** The lowest bits of the sums. */
    public Bytes absorb(Bytes theirRows) {
        BlockHash.Use use = garbles ? BlockHash.Use.EVALUATOR_TRIPLE : BlockHash.Use.GARBLER_TRIPLE;
        long[] rows = Blocks.wordsOf(theirRows);
        byte[] lowest = new byte[count];
        for (int i = 0; i < count; i++) {
            addTimesBoth(rows, i, y + i);
            Blocks.add(sums, i, rows, i, secrets.bits[x + i]);
            hash.add(sums, i, secrets.macs, x + i, i, use);
            lowest[i] = (byte) (sums[2 * i] & 1);
        }
        return Blocks.pack(lowest);
    }

    /** A digest that both parties have if every triple is right. Until they have compared it, no triple may be used. */
    public Bytes correct(Bytes theirLowest) {
        byte[] theirs = Blocks.unpack(theirLowest, count);
        MalformedException.unless(Blocks.pack(theirs).equals(theirLowest), "an unused bit is set");
        for (int i = 0; i < count; i++) {
            int wrong = (int) (sums[2 * i] & 1) ^ theirs[i];
            Blocks.add(sums, i, delta, 0, wrong);
            if (garbles) {
                secrets.bits[z + i] ^= (byte) wrong;
            } else {
                Blocks.add(secrets.keys, z + i, delta, 0, wrong);
            }
        }
        return Blocks.bytesOf(sums).sha256();
    }

    private void addTimesBoth(long[] target, int to, int from) {
        secrets.addTimesDelta(target, to, from, delta);
        Blocks.add(target, to, secrets.macs, from);
    }
}
