package org.cloakroom.core.garbling;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.ot.BaseTransfers;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.ot.Extension;

/** The garbler or the evaluator, while the two run transfers in both directions to get random secrets. */
public final class Party {
    public static final int HELLO_LENGTH = G1.LENGTH + BaseTransfers.PAIRS_LENGTH;

    private final boolean garbles;
    private final Bytes context;
    private final Randomness randomness;
    private final long[] delta;
    private final BaseTransfers.Sender sender;
    private final BaseTransfers.Receiver receiver;
    private final Bytes hello;

    public Party(boolean garbles, Bytes context, Randomness randomness) {
        this.garbles = garbles;
        this.context = context;
        this.randomness = randomness;
        delta = Blocks.wordsOf(randomness.bytes(Blocks.BYTES));
        delta[0] = (delta[0] & ~1L) | (garbles ? 1 : 0);
        sender = new BaseTransfers.Sender(heldBy(garbles, context), randomness);
        receiver = new BaseTransfers.Receiver(heldBy(!garbles, context), Blocks.bytesOf(delta), randomness);
        hello = new Encoder().fixed(sender.publicKey()).fixed(receiver.pairs()).finish();
    }

    boolean garbles() {
        return garbles;
    }

    public long[] delta() {
        return delta.clone();
    }

    public Bytes hello() {
        return hello;
    }

    /** Names this run. Both parties have had a say in it. */
    public Bytes sessionWith(Bytes theirHello) {
        return Bytes.digest(
                "cloakroom/v1/garbling/session", context, garbles ? theirHello : hello, garbles ? hello : theirHello);
    }

    public Extension.Holder hold(Bytes theirHello, int count) {
        Bytes[][] baseKeys = sender.keys(theirHello.slice(G1.LENGTH, HELLO_LENGTH));
        return new Extension.Holder(heldBy(garbles, sessionWith(theirHello)), baseKeys, count, randomness);
    }

    public long[] keep(Bytes theirHello, int count, Bytes offer) {
        Bytes[] baseKeys = receiver.keys(theirHello.slice(0, G1.LENGTH));
        return Extension.keep(heldBy(!garbles, sessionWith(theirHello)), baseKeys, Blocks.bytesOf(delta), count, offer);
    }

    /** Each party sets the lowest bits itself, so that the garbler's Δ ends in 1 and the evaluator's in 0 whatever they chose. */
    public Shares secrets(Extension.Holder holder, long[] keys) {
        byte[] bits = holder.bits();
        long[] macs = holder.macs();
        for (int i = 0; i < bits.length; i++) {
            keys[2 * i] &= ~1L;
            macs[2 * i] = (macs[2 * i] & ~1L) | (garbles ? 0 : bits[i]);
        }
        return new Shares(bits, macs, keys);
    }

    private static Bytes heldBy(boolean garbler, Bytes context) {
        return Bytes.digest(
                "cloakroom/v1/garbling/holder",
                context,
                new Encoder().flag(garbler).finish());
    }
}
