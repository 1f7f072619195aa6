import type { Bytes } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { addCodes } from "./codes/adding";
import { getCode } from "./codes/login";
import { topUp } from "./codes/preparations";
import { listed } from "./contents";
import { DeviceFile } from "./device-file";
import type { Wishes } from "./enrolment";
import type { Code, CodeEntry, Entry, NewCode, NewPassword, PasswordEntry, Secret } from "./entries";
import type { VaultFailure } from "./failure";
import { allowAuditors, endAuditors, offeredAuditors } from "./opt-in";
import { type Challenge, createPasskey, type NewPasskey, signWithPasskey } from "./passkeys";
import { addPasswords, exportPasswords, openPassword } from "./passwords";
import type { VaultPorts } from "./ports";
import type { Auditors, History, Move, Outcome, Progress, RateLimit, Revocation, Status } from "./reports";
import * as safeguards from "./safeguards";
import { startMove } from "./seats/announcement";
import { catchUp, forgetLog, joinLog } from "./seats/catch-up";
import { finishMove } from "./seats/move";
import { setRemoved } from "./seats/writing";
import { setUp } from "./set-up";
import { StateFile } from "./state";
import { history, sync } from "./status";
import { acceptRestore, rejoin, replaceRecoveryKey, revoke } from "./upkeep";

/**
 * One device's vault, for the extension and the command line. `loadCurve` must have resolved. Every failure that is no bug is a
 * `VaultFailure`. A method marked "fresh" sends the user to log in, and to their hardware key if they have one: once for each
 * log that it concerns.
 */
export class Vault {
  private readonly device: DeviceFile;

  private constructor(
    ports: VaultPorts,
    private readonly file: StateFile,
  ) {
    this.device = new DeviceFile(ports, file);
  }

  /**
   * Fresh. Makes a vault at 1 to 5 logs, of which a login takes `threshold`; with several logs it must be given. If the first log has
   * the user's vault already, this device joins that with the recovery key, there and at its other logs. The device has the vault
   * even if logs were `missed`: `catchUp` finishes at those.
   */
  static async enroll(
    ports: VaultPorts,
    wishes: Wishes,
  ): Promise<{ vault: Vault; joined: boolean; missed: Outcome["missed"] }> {
    const { file, ...result } = await setUp(ports, wishes);
    return { vault: new Vault(ports, file), ...result };
  }

  static async unlock(ports: VaultPorts, passphrase: string): Promise<Vault> {
    return new Vault(ports, await StateFile.unlock(ports, passphrase));
  }

  static resume(ports: VaultPorts, sessionKey: Bytes): Vault {
    return new Vault(ports, new StateFile(ports, sessionKey));
  }

  /** Fresh. Needs no device, so that someone who has lost everything can start again. Gives the time of the deletion. For one log: call it for each of `logUrls`. */
  static requestDeletion(ports: VaultPorts, logUrl: string): Promise<number> {
    return safeguards.requestDeletion(ports, logUrl);
  }

  /** Opens the vault without the passphrase. Keep it in memory only. */
  get sessionKey(): Bytes {
    return this.file.sessionKey;
  }

  /** By seat, without former logs. Asks no log. */
  async logUrls(): Promise<string[]> {
    return (await this.device.read()).places.flatMap(({ url, former }) => (former ? [] : url));
  }

  /** How many logs a login takes. Asks no log. */
  async threshold(): Promise<number> {
    return (await this.device.read()).threshold;
  }

  /** As of the last sync, removed ones included. */
  async entries(): Promise<Entry[]> {
    const { contents } = await this.file.read();
    return Object.values(contents.entries).map((entry) => listed(contents, entry));
  }

  /** Fetches changes, verifies new records, brings logs up to date, and prepares more passkey logins when few are left. Throws only if no log answers. */
  sync(): Promise<Status> {
    return this.device.run(sync);
  }

  /** Checks all items first. A failure after that can leave the first of them stored. */
  addPasswords(items: readonly NewPassword[], progress?: (done: number) => void): Promise<PasswordEntry[]> {
    return this.device.run((logs) => addPasswords(logs, items, { progress }));
  }

  /** Takes a new id. The old entry counts as removed. */
  changePassword(id: string, item: NewPassword): Promise<PasswordEntry> {
    return this.device.run(async (logs) => at(await addPasswords(logs, [item], { replaced: id }), 0));
  }

  getPassword(id: string): Promise<Secret> {
    return this.device.run((logs) => openPassword(logs, id));
  }

  /** Fresh. One record stands for all of them. Given `skip`, an entry that does not open goes there and stops nothing. */
  exportPasswords(skip?: (failure: VaultFailure) => void): Promise<{ entry: PasswordEntry; secret: Secret }[]> {
    return exportPasswords(this.device, skip);
  }

  /** Only with a threshold of 1, and while every log answers. Checks all items first. */
  addCodes(items: readonly NewCode[]): Promise<CodeEntry[]> {
    return this.device.run((logs) => addCodes(logs, items));
  }

  /** Prepares first if nothing is ready, which takes seconds; `progress` is called only then. */
  getCode(id: string, progress?: Progress): Promise<Code> {
    return getCode(this.device, id, progress);
  }

  /**
   * Prepares until two codes are ready, and does nothing in a vault without codes. Other methods work meanwhile. Call it in the
   * background after `sync`, `addCodes` and `getCode`, also when `getCode` has failed, or the log could tell that it had.
   */
  prepareCodes(progress?: Progress): Promise<void> {
    return topUp(this.device, progress);
  }

  remove(...ids: string[]): Promise<void> {
    return this.device.run((logs) => setRemoved(logs, true, ids));
  }

  restore(id: string): Promise<void> {
    return this.device.run((logs) => setRemoved(logs, false, [id]));
  }

  /** The caller has checked the RP id against the origin. `publicKey` is a SubjectPublicKeyInfo. */
  createPasskey(wanted: NewPasskey) {
    return this.device.run((logs) => createPasskey(logs, wanted));
  }

  signWithPasskey(id: string, challenge: Challenge): Promise<{ authenticatorData: Bytes; signature: Bytes }> {
    return this.device.run((logs) => signWithPasskey(logs, id, challenge));
  }

  /** What was verified earlier is shown even when the log is down or cheats. */
  history(): Promise<History> {
    return this.device.run(history);
  }

  /**
   * Fresh. For this device's own id, which a copy shares, it first joins again under a new key. It also makes a new recovery key
   * unasked, if too few logs say that the present one was replaced.
   */
  revoke(deviceId: string, { newRecoveryKey = false }: { newRecoveryKey?: boolean } = {}): Promise<Revocation> {
    return revoke(this.device, deviceId, newRecoveryKey);
  }

  /** Fresh. Needs no old recovery key, and keeps the vault's devices. */
  replaceRecoveryKey(): Promise<Outcome> {
    return replaceRecoveryKey(this.device);
  }

  /** Fresh. Brings a revoked device back, with the recovery key. */
  rejoin(): Promise<Outcome> {
    return rejoin(this.device);
  }

  /** Fresh, and may take the recovery key. Does what every "unfinished" alert asks for. The outcome is empty if there was nothing. */
  catchUp(): Promise<Outcome> {
    return catchUp(this.device);
  }

  /** Fresh, with the recovery key. Follows another device's move, to an address that the user has typed. */
  async joinLog(logUrl: string): Promise<void> {
    await joinLog(this.device, logUrl);
    await this.sync();
  }

  /** Stops asking a former log that will not answer again, or dismisses a "moved" alert. Its records stay in the history. */
  forgetLog(logUrl: string): Promise<void> {
    return forgetLog(this.device, logUrl);
  }

  /** Fresh, also at the new log. Announces that the log `to` will replace the log `from`, which may be dead. Safe to run again. */
  startMove(from: string, to: string): Promise<Move> {
    return startMove(this.device, from, to);
  }

  /**
   * Fresh, with the recovery key. Within seven days from `readyAt`; before it, fails with "waiting". Safe to run again. The old log is
   * `missed` if it could not be asked to delete the account.
   */
  finishMove(): Promise<Outcome> {
    return finishMove(this.device);
  }

  /** Fresh. Stops any move that is announced, also this device's own. */
  objectToMove(): Promise<Outcome> {
    return safeguards.objectToMove(this.device);
  }

  /** Fresh. Goes on with a log that was restored: confirms this device, revokes again, and puts back what the log lost. Without `logUrl`, with every log that needs it. */
  acceptRestore(logUrl?: string): Promise<void> {
    return acceptRestore(this.device, logUrl);
  }

  /** Fresh, as are the next four. Each acts at every log that it concerns, or at `logUrl` alone. */
  object(batch: string): Promise<Outcome> {
    return safeguards.objectToBatch(this.device, batch);
  }

  cancelDeletion(): Promise<Outcome> {
    return safeguards.cancelDeletion(this.device);
  }

  setLimits(limits: readonly RateLimit[], logUrl?: string): Promise<Outcome> {
    return safeguards.setLimits(this.device, limits, logUrl);
  }

  removeHardwareKey(id: string): Promise<Outcome> {
    return safeguards.removeHardwareKey(this.device, id);
  }

  addHardwareKey(logUrl?: string): Promise<Outcome> {
    return safeguards.addHardwareKey(this.device, logUrl);
  }

  /** Asks Keycloak. Null unless the realm has auditors, and keeps its trail at this vault's only log. */
  offeredAuditors(): Promise<Auditors | null> {
    return offeredAuditors(this.device);
  }

  /** Fresh. Takes the id of the offered auditors, once the user has seen who they are and has agreed. */
  allowAuditors(id: string): Promise<void> {
    return allowAuditors(this.device, id);
  }

  /** Fresh. What was recorded for them stays. */
  endAuditors(): Promise<void> {
    return endAuditors(this.device);
  }

  async changePassphrase(passphrase: string): Promise<Vault> {
    const { ports } = this.device;
    const replacement = await StateFile.create(ports, passphrase);
    await ports.storage.exclusively(async () => replacement.write(await this.file.read()));
    return new Vault(ports, replacement);
  }
}
