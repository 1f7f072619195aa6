package org.cloakroom.core.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.circuit.CircuitBuilder;
import org.cloakroom.core.circuit.Field;
import org.cloakroom.core.circuit.HashFunction;
import org.cloakroom.core.circuit.Words;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.garbling.Plan;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.ot.Aes;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.totp.CodeCircuit;
import org.cloakroom.core.totp.CodeShare;
import org.cloakroom.core.totp.Suite;

/** A vault's side of docs/protocol/totp.md. Algorithms go by their numbers: 0 is SHA-1, 1 is SHA-256 and 2 is SHA-512. */
public final class TestCodes {
    private static final List<String> NAMES = List.of("HmacSHA1", "HmacSHA256", "HmacSHA512");

    private TestCodes() {}

    /** @param expected the 31 bits that the platform's HMAC gives at a time */
    public record Entry(Bytes id, Bytes own, Bytes log, Function<Long, Integer> expected) {
        /** For a key that fits the hash's block. */
        public static Entry of(Bytes key, int algorithm, int period, Randomness randomness) {
            HashFunction hash = CodeCircuit.ALGORITHMS.get(algorithm);
            CircuitBuilder circuit = new CircuitBuilder(0);
            int[] body =
                    Words.constant(period + ((long) algorithm << CodeCircuit.PERIOD_BITS), CodeCircuit.HEADER_BITS);
            for (byte pad : new byte[] {0x36, 0x5c}) {
                byte[] block = Arrays.copyOf(key.toArray(), hash.blockBytes());
                for (int i = 0; i < block.length; i++) {
                    block[i] ^= pad;
                }
                body = CircuitBuilder.concat(
                        body, hash.compress(circuit, hash.initialState(), CircuitBuilder.constant(Bytes.of(block))));
            }
            body = Arrays.copyOf(body, 8 * CodeShare.LENGTH - 2 * Field.BITS);
            Bytes id = randomness.bytes(16);
            int[] r = CircuitBuilder.constant(randomness.bytes(Field.BITS / 8));
            int[] wires = CircuitBuilder.concat(r, CodeCircuit.tagOf(circuit, r, body), body);
            byte[] bits = new byte[wires.length];
            for (int i = 0; i < bits.length; i++) {
                bits[i] = (byte) wires[i];
            }
            Bytes log = randomness.bytes(CodeShare.LENGTH);
            return new Entry(
                    id, Blocks.xor(Blocks.pack(bits), log), log, time -> platformCode(key, algorithm, time / period));
        }

        /** SHA-1, with a period of 30 seconds. */
        public static Entry random(Randomness randomness) {
            return of(randomness.bytes(20), 0, 30, randomness);
        }

        public CodeShare logShare() {
            return CodeShare.read(new Decoder(log));
        }

        /** Both shares after a revocation. */
        public Entry shifted(Bytes seed) {
            UnaryOperator<Bytes> shift = share ->
                    CodeShare.read(new Decoder(share)).shifted(seed, id).encode();
            return new Entry(id, shift.apply(own), shift.apply(log), expected);
        }
    }

    /** An honest preparation. For a cheating one, set a hook of a {@link TestEvaluator} before it prepares. */
    public static TestEvaluator prepare(
            Suite suite, Bytes context, BiFunction<Integer, Bytes, Bytes> exchange, Randomness randomness) {
        return new TestEvaluator(suite.plan(), randomness).prepare(context, exchange);
    }

    /** A login whose record names {@code ids.get(index)}, with any {@code share} as the vault's. */
    public static final class Login {
        /** Change its fields to cheat in the record. */
        public final TestPasswordLogin record;

        private final TestEvaluator evaluator;
        private final Scalar archiveSecret;
        private final List<Bytes> ids;
        private final int index;
        private final long time;
        private final Bytes masked;

        public Login(
                TestEvaluator evaluator,
                TestPasswords vault,
                List<Bytes> ids,
                int index,
                Bytes share,
                long time,
                Bytes context) {
            this.evaluator = evaluator;
            this.archiveSecret = vault.archiveSecret;
            this.ids = ids;
            this.index = index;
            this.time = time;
            masked = evaluator.masked(share);
            record = vault.login(ids, index, Bytes.frame(List.of(context, Bytes.u64(time), masked)));
        }

        public Bytes request() {
            return new Encoder()
                    .u64(time)
                    .fixed(TestPasswords.encodeList(ids))
                    .fixed(record.request())
                    .blob(masked)
                    .finish();
        }

        /** The 31 bits. Throws {@link MalformedException} if there are none. */
        public int finish(Bytes answer) {
            return finish(answer, index);
        }

        /** Tries the record's key on any row. */
        public int finish(Bytes answer, int row) {
            Plan plan = evaluator.plan();
            Decoder in = new Decoder(answer);
            G1 mask = G1.read(in).times(archiveSecret.times(record.r));
            Bytes key = Bytes.digest(
                    "cloakroom/v1/totp/row", G1.read(in).minus(mask).encode());
            Bytes release = in.fixed(Blocks.BYTES * plan.publicInputs()
                    + Long.BYTES * plan.circuit().outputCount());
            List<Optional<Bytes>> rows = in.repeat(
                    ids.size(),
                    next -> next.optional(
                            present -> present.fixed(masked.length() + Blocks.BYTES * plan.sharedInputs())));
            in.end();
            Bytes input =
                    Aes.addStream(key, rows.get(row).orElseThrow(() -> new MalformedException("the log has no share")));
            Bytes output = evaluator.evaluate(input, Blocks.bytesOf(new long[] {time}), release);
            int bits = ByteBuffer.wrap(output.toArray())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();
            MalformedException.unless(bits != 0, "the shares do not fit, and the circuit gave nothing");
            return bits & Integer.MAX_VALUE;
        }
    }

    private static int platformCode(Bytes key, int algorithm, long counter) {
        try {
            Mac hmac = Mac.getInstance(NAMES.get(algorithm));
            hmac.init(new SecretKeySpec(key.toArray(), NAMES.get(algorithm)));
            byte[] mac = hmac.doFinal(Bytes.u64(counter).toArray());
            return ByteBuffer.wrap(mac).getInt(mac[mac.length - 1] & 15) & Integer.MAX_VALUE;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
