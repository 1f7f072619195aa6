package org.cloakroom.core.testing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/** A vault's side of docs/protocol/passwords.md. It shares no password code with the log. */
public final class TestPasswords {
    public final Scalar archiveSecret;
    public final G1 archiveKey;

    private final Randomness randomness;

    public TestPasswords(Randomness randomness) {
        this(Scalar.random(randomness), randomness);
    }

    public TestPasswords(Scalar archiveSecret, Randomness randomness) {
        this.archiveSecret = archiveSecret;
        this.randomness = randomness;
        archiveKey = G1.GENERATOR.times(archiveSecret);
    }

    public static G1 pointOf(Bytes id) {
        return G1.hash("PASSWORD-ID", List.of(id));
    }

    public static List<Bytes> randomIds(int count, Randomness randomness) {
        return Stream.generate(() -> randomness.bytes(16)).limit(count).toList();
    }

    /** Encodes any ids, also those that a log must refuse. */
    public static Bytes encodeList(List<Bytes> ids) {
        Encoder out = new Encoder().u32(ids.size());
        ids.forEach(out::fixed);
        return out.finish();
    }

    public static IdList listOf(List<Bytes> ids) {
        return IdList.read(new Decoder(encodeList(ids)));
    }

    /** Each drawn id with its value, in order. Throws unless the log's proof holds. */
    public static Map<Bytes, G1> readDrawn(Bytes answer, int count, G1 logKey) {
        Decoder in = new Decoder(answer);
        List<Bytes> ids = in.repeat(count, next -> next.fixed(16));
        List<G1> values = readValues("cloakroom/v1/password-draw", in, pointsOf(ids), logKey);
        Map<Bytes, G1> drawn = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            drawn.put(ids.get(i), values.get(i));
        }
        return drawn;
    }

    public static List<G1> readEvaluated(Bytes answer, List<Bytes> ids, G1 logKey) {
        return readValues("cloakroom/v1/password-export", new Decoder(answer), pointsOf(ids), logKey);
    }

    /** An honest login for {@code ids.get(index)}, until a test changes its fields. */
    public TestPasswordLogin login(List<Bytes> ids, int index, Bytes context) {
        return new TestPasswordLogin(archiveSecret, ids, index, context, randomness);
    }

    /** The point of the id that the record names. */
    public G1 openRecord(Bytes record) {
        Decoder in = new Decoder(record);
        G1 mask = G1.read(in).times(archiveSecret);
        return G1.read(in).minus(mask);
    }

    static List<G1> pointsOf(List<Bytes> ids) {
        return ids.stream().map(TestPasswords::pointOf).toList();
    }

    static List<G1> readValues(String label, Decoder in, List<G1> bases, G1 logKey) {
        Witness k = new Witness("k");
        Statement.Builder statement = Statement.labelled(label).require(logKey, k.times(G1.GENERATOR));
        List<G1> values = new ArrayList<>();
        for (G1 base : bases) {
            G1 value = G1.read(in);
            values.add(value);
            statement.require(value, k.times(base));
        }
        Proof proof = Proof.read(in, 1, 0);
        in.end();
        MalformedException.unless(statement.build().verify(proof), "the log's proof does not hold");
        return values;
    }
}
