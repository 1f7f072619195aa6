package org.cloakroom.log.state;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.totp.Prepared;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** A device's finished preparations for one-time codes, oldest first. Two answers from one give away the log's shares. */
public final class Preparations {
    public static final int ID_LENGTH = 16;

    private static final int KEPT = 4;

    private record Finished(Bytes id, Bytes keys) {}

    private final List<Finished> unspent = new ArrayList<>();
    private long everAdded;

    static Preparations read(Decoder in) {
        Preparations preparations = new Preparations();
        preparations.everAdded = in.u64();
        preparations.unspent.addAll(in.repeat(in.u8(), next -> new Finished(next.fixed(ID_LENGTH), next.blob())));
        return preparations;
    }

    void writeTo(Encoder out) {
        out.u64(everAdded).u8(unspent.size());
        unspent.forEach(finished -> out.fixed(finished.id).blob(finished.keys));
    }

    public List<Bytes> ids() {
        return unspent.stream().map(Finished::id).toList();
    }

    public long everAdded() {
        return everAdded;
    }

    /**
     * @param position {@link #everAdded} from before the write. A cluster may complete an attempt that looked lost, and its
     *     repetition must not bring back what has been spent since.
     */
    public void add(long position, Bytes id, Prepared prepared) {
        Code.PREPARATION.unless(position == everAdded, "This device has finished another preparation meanwhile.");
        everAdded++;
        unspent.removeIf(finished -> finished.id.equals(id));
        unspent.add(new Finished(id, prepared.encode()));
        if (unspent.size() > KEPT) {
            unspent.remove(0);
        }
    }

    public Prepared get(Bytes id) {
        return unspent.stream()
                .filter(finished -> finished.id.equals(id))
                .findFirst()
                .map(finished -> Prepared.decode(finished.keys))
                .orElseThrow(Preparations::unknown);
    }

    /** The device picks the ids, so by now the id may be that of another preparation than the one that will answer. */
    public void spend(Bytes id, Prepared answering) {
        if (!unspent.remove(new Finished(id, answering.encode()))) {
            throw unknown();
        }
    }

    void drop() {
        unspent.clear();
    }

    private static Refusal unknown() {
        return Code.PREPARATION.because("This device has no such preparation, or has spent it.");
    }
}
