import { formatRecoveryKey, parseRecoveryKey, RECOVERY_KEY_SIZE, type TypingMistake } from "../credential/recovery-key";
import { type Bytes, equalBytes, fromBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { sign } from "../proof/signature";
import type { VaultFailure } from "./failure";
import { deviceId, publicKeysOf, signingSecret } from "./identity";
import type { VaultState } from "./membership";
import type { VaultPorts } from "./ports";
import { judgeRevocations } from "./seats/barring";
import type { Session } from "./session";

const MISTAKES: Record<TypingMistake, string> = {
  empty: "No recovery key was given.",
  "foreign-characters": "A recovery key has only letters and digits.",
  "wrong-length": "A recovery key has 26 letters and digits.",
  "wrong-key": "That is not this vault's recovery key.",
};

/** The recovery key, for as long as one step lasts: the user gives it once, however many logs need it. */
export class RecoveryKey {
  private held: Bytes | undefined;

  constructor(private readonly ports: VaultPorts) {}

  /** The user keeps it before a log hears of it, so a crash cannot leave an account that nobody can open. */
  async create({ isUnasked = false } = {}): Promise<Bytes> {
    const key = this.ports.random(RECOVERY_KEY_SIZE);
    await this.ports.recovery.keep(formatRecoveryKey(key), isUnasked);
    this.held = key;
    return key;
  }

  /** The key that the vault's accounts have now. */
  current(vault: VaultState): Promise<Bytes> {
    const ids = currentRecoveryIds(vault);
    return this.opening(async (key) => (ids.includes(deviceId(await publicKeysOf(key))) ? key : undefined));
  }

  /**
   * Asks until `open` gives something. One of several logs can have an older key, or lie, so `giveUp` is thrown if a key fails
   * that has fitted elsewhere, or that the user types twice.
   */
  async opening<T>(open: (key: Bytes) => Promise<T | undefined>, giveUp?: VaultFailure): Promise<T> {
    const atOnce = this.held && (await open(this.held));
    if (atOnce) return atOnce;
    if (this.held && giveUp) throw giveUp;
    for (let mistake: string | undefined, last: Bytes | undefined; ; ) {
      const key = parseRecoveryKey(await this.ports.recovery.ask(mistake));
      if (typeof key === "string") {
        mistake = MISTAKES[key];
        continue;
      }
      const opened = await open(key);
      if (opened) {
        this.held = key;
        return opened;
      }
      if (giveUp && last && equalBytes(key, last)) throw giveUp;
      last = key;
      mistake = MISTAKES["wrong-key"] + (giveUp ? " If it is, give it again to go on without this log." : "");
    }
  }
}

/** Signs the log's key, the account and the device, and then `more`. */
export function recoverySignature(
  session: Session,
  recoveryKey: Bytes,
  step: "join" | "handover",
  more: readonly string[] = [],
): Bytes {
  const { keyring, log } = session.state;
  const key = G1.decodeUnchecked(fromBase64Url(keyring.recovery.signingKey));
  const message = [fromBase64Url(log.logKey), ...session.ids, ...more.map(fromBase64Url)];
  return sign(signingSecret(recoveryKey), key, `cloakroom/v1/log/${step}`, message, session.ports.random);
}

/** Those that the vault's logs have, or had when they were last vouched for. A recovery key is named as a device is. */
export function recoveryIds({ members }: VaultState): string[] {
  const keys = members.flatMap(({ gone, sharing, keyring, recovery }) =>
    sharing && !gone ? [keyring.recovery, recovery] : [],
  );
  return [...new Set(keys.map(deviceId))];
}

/** Whether a key is said to be replaced, on a word that may be a thief's. Its successor may then be theirs too. */
export function isRecoveryDisputed(vault: VaultState, barring: readonly string[]): boolean {
  const { barred, confirmed } = judgeRevocations(vault, barring);
  return recoveryIds(vault).some((id) => barred.includes(id) && !confirmed.includes(id));
}

export function currentRecoveryIds(vault: VaultState): string[] {
  return recoveryIds(vault).filter((id) => !vault.barred.includes(id));
}
