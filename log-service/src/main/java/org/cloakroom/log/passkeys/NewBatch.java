package org.cloakroom.log.passkeys;

import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.passkeys.Presignature;
import org.cloakroom.log.state.Batch;

/** The log's shares of presignatures, one after the other, as a device has dealt them. */
public record NewBatch(Bytes id, Bytes shares) {
    public static final int MAX_SIZE = 1024;

    public NewBatch {
        MalformedException.unless(id.length() == Batch.ID_LENGTH, "a batch's id must have 16 bytes");
        int size = shares.length() / Presignature.LENGTH;
        MalformedException.unless(
                size >= 1 && size <= MAX_SIZE && shares.length() % Presignature.LENGTH == 0,
                "a batch must hold 1 to " + MAX_SIZE + " whole presignatures");
    }

    public int size() {
        return shares.length() / Presignature.LENGTH;
    }

    /** Refuses a presignature that no login could use, and one that would serve twice. */
    void check() {
        long nonces = IntStream.range(0, size())
                .mapToObj(index -> shares.slice(index * Presignature.LENGTH, (index + 1) * Presignature.LENGTH))
                .map(NewBatch::checked)
                .distinct()
                .count();
        MalformedException.unless(nonces == size(), "a batch holds a presignature twice");
    }

    private static String checked(Bytes presignature) {
        Presignature.decode(presignature);
        return presignature.toBase64Url();
    }
}
