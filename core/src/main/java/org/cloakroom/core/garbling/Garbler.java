package org.cloakroom.core.garbling;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.ot.Extension;
import org.jspecify.annotations.Nullable;

/** The garbler's side of all that needs no input. Each step runs once, and one that fails ends the run. */
public final class Garbler {
    public static final int STEPS = 4;

    private final Plan plan;
    private final Bytes context;
    private final Randomness randomness;
    private int step;
    private @Nullable UnaryOperator<Bytes> next;
    private @Nullable InputKeys result;

    public Garbler(Plan plan, Bytes context, Randomness randomness) {
        this.plan = plan;
        this.context = context;
        this.randomness = randomness;
        next = this::transfer;
    }

    /** Of the evaluator's message. */
    public static int messageLength(Plan plan, int step) {
        return switch (step) {
            case 0 -> Party.HELLO_LENGTH;
            case 1 -> Extension.offerLength(plan.secrets()) + Blocks.BYTES * plan.triples();
            case 2 -> Blocks.packedLength(plan.triples()) + Shares.DIGEST_LENGTH;
            case 3 ->
                Buckets.NONCE_LENGTH
                        + Shares.openingLength(plan.triples() + plan.circuit().andCount());
            default -> throw new MalformedException("a preparation has " + STEPS + " steps");
        };
    }

    /** The answer to the evaluator's message. Throws {@link MalformedException} if that is out of turn, or the evaluator cheats. */
    public synchronized Bytes answer(int claimedStep, Bytes message) {
        UnaryOperator<Bytes> current = next;
        // A cheater who could try a step again would learn Δ bit by bit, from which tries fail.
        next = null;
        if (current == null || claimedStep != step++) {
            throw new MalformedException("a preparation's step is out of turn");
        }
        MalformedException.unless(
                message.length() == messageLength(plan, claimedStep), "a preparation's message has the wrong length");
        return current.apply(message);
    }

    /** Present once the last step has been answered. */
    public synchronized Optional<InputKeys> result() {
        return Optional.ofNullable(result);
    }

    private Bytes transfer(Bytes hello) {
        Party party = new Party(true, context, randomness);
        Extension.Holder holder = party.hold(hello, plan.secrets());
        next = message -> multiply(party, hello, holder, new Decoder(message));
        return new Encoder()
                .fixed(party.hello())
                .fixed(holder.body())
                .fixed(holder.check(holder.body()))
                .finish();
    }

    private Bytes multiply(Party party, Bytes hello, Extension.Holder holder, Decoder in) {
        long[] keys = party.keep(hello, plan.secrets(), in.fixed(Extension.offerLength(plan.secrets())));
        Bytes session = party.sessionWith(hello);
        LeakyTriples triples = new LeakyTriples(plan, party, new BlockHash(session), party.secrets(holder, keys));
        Bytes answer = new Encoder()
                .fixed(triples.rows())
                .fixed(triples.absorb(in.rest()))
                .finish();
        next = message -> compare(party.delta(), session, triples, new Decoder(message));
        return answer;
    }

    private Bytes compare(long[] delta, Bytes session, LeakyTriples triples, Decoder in) {
        Bytes digest = triples.correct(in.fixed(Blocks.packedLength(plan.triples())));
        Bytes commitment = in.rest();
        Bytes nonce = randomness.bytes(Buckets.NONCE_LENGTH);
        next = message -> {
            Decoder last = new Decoder(message);
            Bytes theirNonce = last.fixed(Buckets.NONCE_LENGTH);
            MalformedException.unless(
                    commitment.equals(Buckets.commitmentTo(session, digest, theirNonce)),
                    "the triples are not products");
            Masks masks = Masks.of(plan, triples.secrets);
            return garble(delta, session, masks, new Buckets(triples, masks, theirNonce, nonce), last.rest());
        };
        return new Encoder().fixed(digest).fixed(nonce).finish();
    }

    private Bytes garble(long[] delta, Bytes session, Masks masks, Buckets buckets, Bytes opening) {
        Shares toOpen = buckets.toOpen();
        Shares offsets = buckets.offsets(toOpen.open(opening, delta));
        InputKeys keys = new InputKeys(
                plan,
                delta,
                randomness.bytes(InputKeys.SEED_LENGTH),
                Blocks.pack(masks.inputs().bits),
                Tables.tagsOf(masks.outputs().macs));
        Bytes tables = Tables.garble(plan.circuit(), new BlockHash(session), delta, keys.labels(), masks, offsets);
        result = keys;
        return new Encoder().fixed(toOpen.opening()).fixed(tables).finish();
    }
}
