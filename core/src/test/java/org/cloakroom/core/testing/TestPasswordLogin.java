package org.cloakroom.core.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** A login whose every value starts honest and can be replaced before it proves, to play a thief. */
public final class TestPasswordLogin {
    private static final G1 G = G1.GENERATOR;

    public final Scalar r;
    /** The padded list. */
    public final List<G1> slots;
    /** The index, lowest bit first, as the responses use it. */
    public final List<Scalar> bits = new ArrayList<>();
    /** The index as the commitments hold it. */
    public final List<Scalar> committedBits = new ArrayList<>();

    public G1 c1;
    public G1 c2;
    public G1 archiveKey;
    public Bytes listDigest;
    public G1 blindingBase = G1.hash("BLINDING-BASE", List.of());

    private final Scalar archiveSecret;
    private final Bytes context;
    private final Randomness randomness;

    private record Nonces(Scalar l, Scalar a, Scalar s, Scalar t, Scalar rho) {}

    TestPasswordLogin(Scalar archiveSecret, List<Bytes> ids, int index, Bytes context, Randomness randomness) {
        this.archiveSecret = archiveSecret;
        this.context = context;
        this.randomness = randomness;
        archiveKey = G.times(archiveSecret);
        listDigest = Bytes.digest("cloakroom/v1/password-list", TestPasswords.encodeList(ids));
        int size = Math.max(2, Integer.highestOneBit(2 * ids.size() - 1));
        slots = new ArrayList<>(TestPasswords.pointsOf(ids));
        while (slots.size() < size) {
            slots.add(slots.get(size - 1 - slots.size()));
        }
        for (int place = 1; place < size; place *= 2) {
            bits.add(Scalar.of(index / place % 2));
        }
        committedBits.addAll(bits);
        r = random();
        c1 = G.times(r);
        c2 = slots.get(index).plus(archiveKey.times(r));
    }

    /** Puts any point in the record. */
    public TestPasswordLogin encrypting(G1 point) {
        c2 = point.plus(archiveKey.times(r));
        return this;
    }

    public Bytes record() {
        return new Encoder().fixed(c1.encode()).fixed(c2.encode()).finish();
    }

    public Bytes request() {
        return request((challenge, responses) -> {});
    }

    /** {@code adjust} sees the challenge and may change the responses: f, za and zb for each bit, then z. */
    public Bytes request(BiConsumer<Scalar, List<Scalar>> adjust) {
        List<Nonces> nonces = Stream.generate(() -> new Nonces(random(), random(), random(), random(), random()))
                .limit(bits.size())
                .toList();
        List<Bytes> points = commit(nonces).stream().map(G1::encode).toList();
        List<Bytes> transcript = new ArrayList<>(List.of(
                Encoder.versioned().finish(),
                Bytes.utf8("cloakroom/v1/password-login"),
                context,
                archiveKey.encode(),
                listDigest));
        transcript.addAll(points);
        Scalar x = Scalar.hash("PASSWORD-CHALLENGE", transcript);
        List<Scalar> responses = respond(nonces, x);
        adjust.accept(x, responses);

        Encoder out = new Encoder().fixed(listDigest).u8(bits.size());
        points.forEach(out::fixed);
        responses.forEach(response -> out.fixed(response.encode()));
        return out.finish();
    }

    /** The value of the id. Throws unless the log's proof holds. */
    public G1 finish(Bytes answer, G1 logKey) {
        return TestPasswords.readValues("cloakroom/v1/password-answer", new Decoder(answer), List.of(c2), logKey)
                .get(0)
                .minus(logKey.times(archiveSecret.times(r)));
    }

    private List<G1> commit(List<Nonces> nonces) {
        List<G1> coefficients = fold(slots, nonces);
        List<G1> points = new ArrayList<>(List.of(c1, c2));
        for (int j = 0; j < bits.size(); j++) {
            Nonces nonce = nonces.get(j);
            Scalar bit = committedBits.get(j);
            points.add(G.times(bit).plus(blindingBase.times(nonce.l())));
            points.add(G.times(nonce.a()).plus(blindingBase.times(nonce.s())));
            points.add(G.times(bit.times(nonce.a())).plus(blindingBase.times(nonce.t())));
            points.add(G.times(nonce.rho()));
            points.add(archiveKey.times(nonce.rho()).minus(coefficients.get(j)));
        }
        return points;
    }

    private List<Scalar> respond(List<Nonces> nonces, Scalar x) {
        List<Scalar> responses = new ArrayList<>();
        Scalar z = Scalar.ZERO;
        Scalar power = Scalar.ONE;
        for (int j = 0; j < bits.size(); j++) {
            Nonces nonce = nonces.get(j);
            Scalar f = bits.get(j).times(x).plus(nonce.a());
            responses.add(f);
            responses.add(nonce.l().times(x).plus(nonce.s()));
            responses.add(nonce.l().times(x.minus(f)).plus(nonce.t()));
            z = z.minus(nonce.rho().times(power));
            power = power.times(x);
        }
        responses.add(z.plus(r.times(power)));
        return responses;
    }

    /** The coefficients of {@code Σ p_i(x)·H_i}, from those of each half as {@code x·low + (bit·x + a)·(high - low)}. */
    private List<G1> fold(List<G1> points, List<Nonces> nonces) {
        if (points.size() == 1) {
            return points;
        }
        int half = points.size() / 2;
        int j = Integer.numberOfTrailingZeros(half);
        List<G1> low = fold(points.subList(0, half), nonces);
        List<G1> high = fold(points.subList(half, points.size()), nonces);
        List<G1> sum = new ArrayList<>(List.of(G1.IDENTITY));
        IntStream.rangeClosed(0, j).forEach(k -> {
            G1 difference = high.get(k).minus(low.get(k));
            sum.set(k, sum.get(k).plus(difference.times(nonces.get(j).a())));
            sum.add(low.get(k).plus(difference.timesPublic(bits.get(j))));
        });
        return sum;
    }

    private Scalar random() {
        return Scalar.random(randomness);
    }
}
