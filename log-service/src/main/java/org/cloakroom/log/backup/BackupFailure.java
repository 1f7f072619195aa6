package org.cloakroom.log.backup;

/** Why a backup or a restore did not happen, in a sentence for the operator. */
public final class BackupFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BackupFailure(String message) {
        super(message);
    }
}
