package org.cloakroom.core.totp;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.garbling.InputKeys;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.ot.Aes;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.core.passwords.PasswordLogin;

/** A request for one code: a time, and a record with a proof that it encrypts an id of a list. It has no version of its own. */
public final class CodeLogin {
    public static final int MAX_IDS = 256;
    public static final int CLOCK_TOLERANCE_SECONDS = 30;

    private final long time;
    private final IdList list;
    private final PasswordLogin record;
    private final Bytes masked;

    private CodeLogin(Decoder in) {
        time = in.u64();
        MalformedException.unless(time >> CodeCircuit.TIME_BITS == 0, "a code's time is out of range");
        list = IdList.read(in);
        MalformedException.unless(list.size() <= MAX_IDS, "a code's list must hold 1 to " + MAX_IDS + " ids");
        record = PasswordLogin.read(in);
        masked = in.blob();
    }

    /** Cheap: it does no group operation. */
    public static CodeLogin read(Decoder in) {
        return new CodeLogin(in);
    }

    public List<Bytes> ids() {
        return list.ids();
    }

    /** Otherwise a thief would fetch next month's codes. */
    public boolean isTimely(long now) {
        return Math.abs(time - now) <= CLOCK_TOLERANCE_SECONDS;
    }

    /** Empty unless the login is timely and fits the preparation, and its record encrypts one of its ids to the archive key. */
    public Optional<Proven> verify(Prepared prepared, long now, G1 archiveKey, Bytes context, Randomness randomness) {
        if (!isTimely(now)
                || masked.length()
                        != Blocks.packedLength(prepared.suite().plan().sharedInputs())) {
            return Optional.empty();
        }
        return record.verify(list, archiveKey, Bytes.frame(List.of(context, Bytes.u64(time), masked)), randomness)
                .map(proven -> new Proven(this, proven, prepared));
    }

    /** A login whose record is correct, with the preparation that it was checked against. */
    public static final class Proven {
        private final CodeLogin login;
        private final PasswordLogin.Proven proven;
        private final Prepared prepared;

        private Proven(CodeLogin login, PasswordLogin.Proven proven, Prepared prepared) {
            this.login = login;
            this.proven = proven;
            this.prepared = prepared;
        }

        /** The 96 bytes that must be durable before the answer leaves. */
        public Bytes record() {
            return proven.record();
        }

        /** Call this once, and only when the preparation is durably spent and the record durably stored. */
        public Bytes answer(Function<Bytes, Optional<CodeShare>> shareOf, Randomness randomness) {
            InputKeys keys = prepared.keys();
            // Fresh, so that the vault can open the row of this record's id and of no earlier one's.
            Scalar k = Scalar.random(randomness);
            Encoder out = new Encoder()
                    .fixed(G1.GENERATOR.times(k).encode())
                    .fixed(proven.blindedId().times(k).encode())
                    .fixed(keys.release(Blocks.bytesOf(new long[] {login.time})));
            List<Bytes> ids = login.list.ids();
            for (int i = 0; i < ids.size(); i++) {
                Bytes rowKey = Bytes.digest(
                        "cloakroom/v1/totp/row",
                        login.list.points().get(i).times(k).encode());
                out.optional(
                        shareOf.apply(ids.get(i)),
                        (share, row) -> row.fixed(Aes.addStream(rowKey, keys.input(login.masked, share.encode()))));
            }
            return out.finish();
        }
    }
}
