export type FailureCode =
  /** The request itself is wrong: a bad address, a limit, an unknown entry. */
  | "bad-input"
  | "not-enrolled"
  | "already-enrolled"
  | "wrong-passphrase"
  /** Also when too few of several logs did their part, for different reasons. The message has each log's. */
  | "unreachable"
  /** An enrolment, a join or a revocation is not complete at a log. `Vault.catchUp` goes on. */
  | "unfinished"
  /** A move's objection period has not passed. */
  | "waiting"
  | "login-failed"
  /** `Vault.rejoin` brings the device back. */
  | "revoked"
  /** The log was restored from a backup. `Vault.acceptRestore` goes on from there. */
  | "suspended"
  /** The log has lost or changed what it once showed. If its operator explains that, `Vault.acceptRestore` goes on. */
  | "rollback"
  /** The log's answer is wrong, and was discarded. */
  | "log-cheated"
  /** The auditors are not those that the user agreed to. `Vault.allowAuditors` or `Vault.endAuditors` goes on. */
  | "auditors"
  | "no-presignatures"
  | "rate"
  /** Any other refusal by the log. */
  | "refused";

/** A failure that is no bug. Its message is for the user, and names the cause. */
export class VaultFailure extends Error {
  override readonly name = "VaultFailure";

  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
