package org.cloakroom.cli.audit.source;

/** The log has done what no honest one would. */
public final class Breach extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The gravest first. */
    public enum Kind {
        REWRITTEN(4),
        TRAILS_DIFFER(5),
        REMOVED_EARLY(6);

        private final int exitCode;

        Kind(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }

    private final Kind kind;

    public Breach(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
