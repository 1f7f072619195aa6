package org.cloakroom.core.testing;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.garbling.BlockHash;
import org.cloakroom.core.garbling.BlockHash.Use;
import org.cloakroom.core.garbling.Buckets;
import org.cloakroom.core.garbling.LeakyTriples;
import org.cloakroom.core.garbling.Masks;
import org.cloakroom.core.garbling.Party;
import org.cloakroom.core.garbling.Plan;
import org.cloakroom.core.garbling.Shares;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.ot.Extension;

/** The evaluator of docs/protocol/two-party.md, which in the product only the vault runs. It is honest until a test sets a hook. */
public final class TestEvaluator {
    /** Changes the offer's body before its check is computed. */
    public UnaryOperator<Bytes> body = UnaryOperator.identity();
    /** Changes the triples' rows. An evaluator that does goes on whatever the garbler's digest is. */
    public UnaryOperator<Bytes> rows = UnaryOperator.identity();
    /** Changes the secrets before they are opened. */
    public Consumer<Shares> opened = secrets -> {};

    private final Plan plan;
    private final Randomness randomness;
    private long[] delta;
    private BlockHash hash;
    private Masks masks;
    private Shares offsets;
    private long[] tables;

    public TestEvaluator(Plan plan, Randomness randomness) {
        this.plan = plan;
        this.randomness = randomness;
    }

    /** Another choice for the first transfer in each of eleven groups, so that only one Δ in 2^44 misses it. */
    public static Bytes inconsistent(Bytes body) {
        int leaves = 16 * 96;
        int group = (body.length() - leaves) / 31;
        byte[] changed = body.toArray();
        for (int i = 0; i < 11; i++) {
            changed[2 * leaves + i * group] ^= 1;
        }
        return Bytes.of(changed);
    }

    /** {@code exchange} takes a step and its message to the garbler's answer. */
    public TestEvaluator prepare(Bytes context, BiFunction<Integer, Bytes, Bytes> exchange) {
        Party party = new Party(false, context, randomness);
        delta = party.delta();
        Decoder first = new Decoder(exchange.apply(0, party.hello()));
        Bytes hello = first.fixed(Party.HELLO_LENGTH);
        Bytes session = party.sessionWith(hello);
        long[] keys = party.keep(hello, plan.secrets(), first.rest());
        Extension.Holder holder = party.hold(hello, plan.secrets());
        Shares secrets = party.secrets(holder, keys);
        masks = Masks.of(plan, secrets);
        hash = new BlockHash(session);

        LeakyTriples triples = new LeakyTriples(plan, party, hash, secrets);
        Bytes sent = body.apply(holder.body());
        Decoder second = new Decoder(exchange.apply(1, join(sent, holder.check(sent), rows.apply(triples.rows()))));
        Bytes lowest = triples.absorb(second.fixed(Blocks.BYTES * plan.triples()));
        Bytes digest = triples.correct(second.rest());
        Bytes nonce = randomness.bytes(Buckets.NONCE_LENGTH);

        Bytes third = exchange.apply(2, join(lowest, Buckets.commitmentTo(session, digest, nonce)));
        Buckets buckets = new Buckets(triples, masks, nonce, third.slice(Shares.DIGEST_LENGTH, third.length()));
        Shares toOpen = buckets.toOpen();
        opened.accept(toOpen);
        Decoder last = new Decoder(exchange.apply(3, join(nonce, toOpen.opening())));
        offsets = buckets.offsets(toOpen.open(last.fixed(Shares.openingLength(toOpen.count())), delta));
        tables = Blocks.wordsOf(last.rest());
        return this;
    }

    public Plan plan() {
        return plan;
    }

    public Bytes masked(Bytes share) {
        return Blocks.xor(Blocks.pack(masks.inputs().bits), share);
    }

    /** Throws {@link MalformedException} at a wrong tag. */
    public Bytes evaluate(Bytes input, Bytes publicInput, Bytes release) {
        Circuit circuit = plan.circuit();
        int shared = plan.sharedInputs();
        byte[] bits = new byte[circuit.registerCount()];
        long[] labels = new long[2 * circuit.registerCount()];
        long[] released = Blocks.wordsOf(release);
        bits[Circuit.TRUE] = 1;
        System.arraycopy(Blocks.unpack(input, shared), 0, bits, Circuit.FIRST_INPUT, shared);
        System.arraycopy(
                Blocks.unpack(publicInput, plan.publicInputs()),
                0,
                bits,
                Circuit.FIRST_INPUT + shared,
                plan.publicInputs());
        System.arraycopy(
                Blocks.wordsOf(input.slice(Blocks.packedLength(shared), input.length())),
                0,
                labels,
                2 * Circuit.FIRST_INPUT,
                2 * shared);
        System.arraycopy(released, 0, labels, 2 * (Circuit.FIRST_INPUT + shared), 2 * plan.publicInputs());
        for (int gate = 0, and = 0; gate < circuit.gateCount(); gate++) {
            int left = circuit.left(gate);
            int right = circuit.right(gate);
            long[] label = new long[2];
            if (circuit.isAnd(gate)) {
                bits[circuit.target(gate)] = and(and++, labels, left, right, bits[left], bits[right], label);
            } else {
                Blocks.add(label, 0, labels, left);
                Blocks.add(label, 0, labels, right);
                bits[circuit.target(gate)] = (byte) (bits[left] ^ bits[right]);
            }
            Blocks.copy(labels, circuit.target(gate), label, 0);
        }
        byte[] output = new byte[circuit.outputCount()];
        for (int i = 0; i < output.length; i++) {
            output[i] = (byte) (bits[circuit.output(i)]
                    ^ bitOf(released[2 * plan.publicInputs() + i] ^ tagOf(masks.outputs(), i)));
        }
        return Blocks.pack(output);
    }

    private byte and(int gate, long[] labels, int left, int right, int a, int b, long[] label) {
        hash.add(label, 0, labels, left, gate, Use.LEFT_LABEL);
        hash.add(label, 0, labels, right, gate, Use.RIGHT_LABEL);
        Blocks.add(label, 0, offsets.macs, gate);
        Blocks.add(label, 0, tables, 2 * gate, a);
        Blocks.add(label, 0, masks.right().macs, gate, a);
        Blocks.add(label, 0, tables, 2 * gate + 1, b);
        Blocks.add(label, 0, masks.left().macs, gate, b);
        Blocks.add(label, 0, labels, left, b);
        long[] hashes = new long[2];
        hash.add(hashes, 0, labels, left, gate, Use.LEFT_TAG);
        hash.add(hashes, 0, labels, right, gate, Use.RIGHT_TAG);
        int row = 4 * plan.circuit().andCount() + 3 * gate;
        long ofLeft = a * (tables[row] ^ tagOf(masks.right(), gate));
        long ofRight = b * (tables[row + 1] ^ tagOf(masks.left(), gate));
        return bitOf(hashes[1] ^ ofLeft ^ ofRight ^ tables[row + 2] ^ tagOf(offsets, gate) ^ ((a & b) * delta[1]));
    }

    private long tagOf(Shares secrets, int index) {
        return secrets.keys[2 * index + 1] ^ (secrets.bits[index] * delta[1]);
    }

    private byte bitOf(long tag) {
        MalformedException.unless(tag == 0 || tag == delta[1], "the garbled circuit has been tampered with");
        return (byte) (tag == 0 ? 0 : 1);
    }

    private static Bytes join(Bytes... parts) {
        Encoder out = new Encoder();
        Arrays.stream(parts).forEach(out::fixed);
        return out.finish();
    }
}
