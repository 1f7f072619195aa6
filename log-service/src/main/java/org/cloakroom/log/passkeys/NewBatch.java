package org.cloakroom.log.passkeys;

import java.util.Optional;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.passkeys.JointPresignature;
import org.cloakroom.core.passkeys.Presignature;
import org.cloakroom.log.state.Batch;

/** The log's shares of presignatures, one after the other, as a device has dealt them. */
public record NewBatch(Bytes id, Bytes shares, Optional<Boolean> joint) {
    public static final int MAX_SIZE = 1024;

    public NewBatch {
        MalformedException.unless(id.length() == Batch.ID_LENGTH, "a batch's id must have 16 bytes");
        int each = lengthOfEach(joint.orElse(false));
        int size = shares.length() / each;
        MalformedException.unless(
                size >= 1 && size <= MAX_SIZE && shares.length() % each == 0,
                "a batch must hold 1 to " + MAX_SIZE + " whole presignatures");
    }

    static int lengthOfEach(boolean joint) {
        return joint ? JointPresignature.LENGTH : Presignature.LENGTH;
    }

    public Batch.Dealt named(String name) {
        return new Batch.Dealt(id, name, size(), isJoint());
    }

    /** Refuses a presignature that no login could use, and one that would serve twice. */
    void check() {
        int each = lengthOfEach(isJoint());
        long nonces = IntStream.range(0, size())
                .mapToObj(index -> shares.slice(index * each, (index + 1) * each))
                .map(this::checked)
                .distinct()
                .count();
        MalformedException.unless(nonces == size(), "a batch holds a presignature twice");
    }

    private boolean isJoint() {
        return joint.orElse(false);
    }

    private int size() {
        return shares.length() / lengthOfEach(isJoint());
    }

    private String checked(Bytes presignature) {
        if (isJoint()) {
            JointPresignature.decode(presignature);
        } else {
            Presignature.decode(presignature);
        }
        return presignature.toBase64Url();
    }
}
