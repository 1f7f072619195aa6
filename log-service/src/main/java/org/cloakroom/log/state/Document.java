package org.cloakroom.log.state;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.log.Ids;

/** What the store holds under an account's key. */
public sealed interface Document permits Account, Document.Tombstone {
    /** What deletion leaves, because removing a key is not conditional and could hit a new enrolment. */
    record Tombstone(Folder folder, Spent tokens) implements Document {
        @Override
        public Bytes encode() {
            Encoder out = header(false, folder);
            tokens.writeTo(out);
            return out.finish();
        }
    }

    Folder folder();

    /** The ID tokens that have served for a step. */
    Spent tokens();

    Bytes encode();

    static Document decode(Bytes stored) {
        try {
            return Decoder.whole(stored, in -> {
                boolean enrolled = in.flag();
                Folder folder = new Folder(in.fixed(Ids.LENGTH), in.text());
                return enrolled ? Account.read(folder, in) : new Tombstone(folder, Spent.read(in));
            });
        } catch (MalformedException damaged) {
            // No fault of the request that happens to find it.
            throw new IllegalStateException("an account's document cannot be read", damaged);
        }
    }

    static Encoder header(boolean enrolled, Folder folder) {
        return Encoder.versioned().flag(enrolled).fixed(folder.account()).text(folder.name());
    }
}
