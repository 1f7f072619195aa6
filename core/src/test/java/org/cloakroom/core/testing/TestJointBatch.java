package org.cloakroom.core.testing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.passkeys.LoginStatement;

/**
 * The vault's side of one joint batch: docs/protocol/several-logs.md. Whatever is a list has an item for each seat.
 *
 * @param seats numbered from 1
 */
public record TestJointBatch(Bytes seed, List<Integer> seats) {
    private static final int U = 0;
    private static final int W = 1;
    private static final int B = 2;
    private static final int C = 3;

    /** The Lagrange coefficient of a seat among these, at a point. */
    public static BigInteger weight(int seat, List<Integer> seats, int at, BigInteger order) {
        return seats.stream()
                .filter(other -> other != seat)
                .map(other -> BigInteger.valueOf((long) at - other)
                        .multiply(BigInteger.valueOf((long) seat - other).modInverse(order)))
                .reduce(BigInteger.ONE, BigInteger::multiply)
                .mod(order);
    }

    /** Any login, honest or not, with {@code e} in place of its own openings. */
    public static Bytes request(TestPasskeys.Login login, BigInteger e, Bytes context) {
        Bytes opening = TestP256.encode(e);
        return new Encoder()
                .fixed(login.digest)
                .fixed(login.record)
                .fixed(opening)
                .fixed(login.prover()
                        .prove(LoginStatement.claim(login.digest, login.commitment, login.record, opening, context)))
                .finish();
    }

    public List<Bytes> deal(int count, Randomness randomness) {
        List<Encoder> batches = seats.stream().map(seat -> new Encoder()).toList();
        for (int index = 0; index < count; index++) {
            BigInteger r = TestP256.random(randomness);
            BigInteger f = TestP256.conversion(r);
            BigInteger u = r.modInverse(TestP256.N);
            BigInteger w = f.multiply(u);
            List<BigInteger> bs =
                    seats.stream().map(seat -> TestP256.random(randomness)).toList();
            List<BigInteger> fs = split(f, randomness);
            List<BigInteger> us = split(u.subtract(own(index, U)), randomness);
            List<BigInteger> ws = split(w.subtract(own(index, W)), randomness);
            List<BigInteger> cs =
                    split(w.multiply(own(index, B).add(interpolate(bs))).subtract(own(index, C)), randomness);
            for (int j = 0; j < seats.size(); j++) {
                batches.get(j).fixed(TestP256.encode(fs.get(j), us.get(j), ws.get(j), bs.get(j), cs.get(j)));
            }
        }
        return batches.stream().map(Encoder::finish).toList();
    }

    /** @param openings with each log's shifts undone */
    public BigInteger e(int index, List<BigInteger> openings, BigInteger y) {
        return interpolate(openings).add(y).subtract(own(index, B));
    }

    /** In DER, valid or not. */
    public Bytes signature(int index, Bytes digest, BigInteger e, List<Bytes> answers) {
        BigInteger f = BigInteger.ZERO;
        BigInteger s = own(index, U)
                .multiply(TestP256.scalar(digest))
                .add(own(index, C))
                .add(e.multiply(own(index, W)));
        for (Bytes answer : answers) {
            Decoder in = new Decoder(answer);
            f = f.add(TestP256.scalar(in.fixed(32)));
            s = s.add(TestP256.scalar(in.fixed(32)));
            in.end();
        }
        return TestP256.signature(f.mod(TestP256.N), s);
    }

    private BigInteger interpolate(List<BigInteger> values) {
        return IntStream.range(0, seats.size())
                .mapToObj(j -> values.get(j).multiply(weight(seats.get(j), seats, 0, TestP256.N)))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private List<BigInteger> split(BigInteger sum, Randomness randomness) {
        List<BigInteger> parts = new ArrayList<>();
        seats.stream().skip(1).forEach(seat -> parts.add(TestP256.random(randomness)));
        parts.add(parts.stream().reduce(sum, BigInteger::subtract));
        return parts;
    }

    private BigInteger own(int index, int which) {
        Bytes input = Bytes.frame(
                List.of(Bytes.utf8("passkeys/v1/joint-presignature"), seed, Bytes.u32(index), Bytes.u32(which)));
        return TestP256.scalar(Bytes.of(DigestUtils.sha512(input.toArray())));
    }
}
