import { type Bytes, toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { type AccountView, readTime } from "../log/account";
import { ID_SIZE } from "../log/record";
import { fieldsOf, json, send } from "../log/transport";
import { requireLabelling } from "./audited-logins";
import { refill } from "./batches";
import type { StoredEntry } from "./change";
import { chunksOf } from "./chunks";
import { auditorsIn } from "./consent";
import { DeviceFile } from "./device-file";
import { enter, newDevice } from "./enrolment";
import {
  type Code,
  type CodeEntry,
  type Entry,
  MAX_PASSWORDS,
  type NewCode,
  type NewPassword,
  type PasswordEntry,
  requireInput,
  type Secret,
} from "./entries";
import { VaultFailure } from "./failure";
import { LoggedIn } from "./fresh-login";
import { audit, historyOf } from "./history";
import { entryOf, listed, liveEntries } from "./journal";
import { offeredConsent, optIn, optOut } from "./opt-in";
import { type Challenge, createPasskey, type NewPasskey, signWithPasskey } from "./passkeys";
import { addPasswords, openAllPasswords, openPassword } from "./passwords";
import { describeLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import type { Auditors, History, Move, Outcome, Progress, RateLimit, Revocation, Status } from "./reports";
import { explained, type Session } from "./session";
import { StateFile } from "./state";
import { statusOf } from "./status";
import { commit, settle } from "./sync";
import { acceptRestore, rejoin, renewKeys, revoke } from "./upkeep";

const REMOVAL_BYTES = 128 << 10;

/**
 * One device's vault, for the extension and the command line. `loadCurve` must have resolved. Every failure that is no bug is a
 * `VaultFailure`. A method marked "fresh" sends the user to log in, and to their hardware key if they have one: once for each
 * log that it concerns.
 */
export class Vault {
  private constructor(private readonly device: DeviceFile) {}

  /**
   * Fresh. Makes a vault at 1 to 5 logs, of which a login takes `threshold`; with several logs it must be given. If the first log has
   * the user's vault already, this device joins that with the recovery key, there and at its other logs. The device has the vault
   * even if logs were `missed`: `catchUp` finishes at those.
   */
  static async enroll(
    ports: VaultPorts,
    {
      logUrls: [logUrl = ""],
      passphrase,
      deviceName,
    }: { logUrls: readonly string[]; threshold?: number | undefined; passphrase: string; deviceName: string },
  ): Promise<{ vault: Vault; joined: boolean; missed: Outcome["missed"] }> {
    await requireNoVault(ports);
    const own = await newDevice(ports, deviceName);
    const file = await StateFile.create(ports, passphrase);
    const { state, joined } = await explained(async () => enter(ports, await describeLog(ports, logUrl), own));
    await ports.storage.exclusively(() => requireNoVault(ports).then(() => file.write(state)));
    const vault = new Vault(new DeviceFile(ports, file));
    await vault.sync();
    return { vault, joined, missed: [] };
  }

  static async unlock(ports: VaultPorts, passphrase: string): Promise<Vault> {
    return new Vault(new DeviceFile(ports, await StateFile.unlock(ports, passphrase)));
  }

  static resume(ports: VaultPorts, sessionKey: Bytes): Vault {
    return new Vault(new DeviceFile(ports, new StateFile(ports, sessionKey)));
  }

  /** Fresh. Needs no device, so that someone who has lost everything can start again. Gives the time of the deletion. For one log: call it for each of `logUrls`. */
  static requestDeletion(ports: VaultPorts, logUrl: string): Promise<number> {
    return explained(async () => {
      const log = await describeLog(ports, logUrl);
      const login = await (await LoggedIn.at(ports, log, toBase64Url(new Uint8Array(ID_SIZE)))).login();
      return readTime(fieldsOf(await send(ports.fetch, log.url, json("/deletion", { login }))), "deletesAt");
    });
  }

  /** Opens the vault without the passphrase. Keep it in memory only. */
  get sessionKey(): Bytes {
    return this.device.file.sessionKey;
  }

  /** By seat, without former logs. Asks no log. */
  async logUrls(): Promise<string[]> {
    return [(await this.device.file.read()).log.url];
  }

  /** How many logs a login takes. Asks no log. */
  async threshold(): Promise<number> {
    return 1;
  }

  /** As of the last sync, removed ones included. */
  async entries(): Promise<Entry[]> {
    const { journal, unsaved } = await this.device.file.read();
    const known = unsaved?.journal ?? journal;
    return Object.values(known.entries).map((entry) => listed(known, entry));
  }

  /** Fetches changes, verifies new records, brings logs up to date, and prepares more passkey logins when few are left. Throws only if no log answers. */
  sync(): Promise<Status> {
    return this.whenCurrent(async (session, view) => {
      await audit(session);
      return statusOf(session, (await refill(session)) ?? view);
    });
  }

  /** Checks all items first. A failure after that can leave the first of them stored. */
  addPasswords(items: readonly NewPassword[], progress?: (done: number) => void): Promise<PasswordEntry[]> {
    return this.whenCurrent(async (session, view) => {
      requireLabelling(session, view);
      return (await addPasswords(session, items, { progress })).map((entry) => listed(session.state.journal, entry));
    });
  }

  /** Takes a new id. The old entry counts as removed. */
  changePassword(id: string, item: NewPassword): Promise<PasswordEntry> {
    return this.whenCurrent(async (session, view) => {
      requireLabelling(session, view);
      const stored = await addPasswords(session, [item], { replaced: find(session, id, "password").id });
      return listed(session.state.journal, at(stored, 0));
    });
  }

  getPassword(id: string): Promise<Secret> {
    return this.run((session) => openPassword(session, find(session, id, "password")));
  }

  /** Fresh. One record stands for all of them. Given `skip`, an entry that does not open goes there and stops nothing. */
  async exportPasswords(skip?: (failure: VaultFailure) => void): Promise<{ entry: PasswordEntry; secret: Secret }[]> {
    const login = await (await this.device.logIn()).login();
    return this.whenCurrent(async (session) =>
      (await openAllPasswords(session, login, skip)).map(({ entry, secret }) => ({
        entry: listed(session.state.journal, entry),
        secret,
      })),
    );
  }

  /** Only with a threshold of 1, and while every log answers. Checks all items first. */
  addCodes(_items: readonly NewCode[]): Promise<CodeEntry[]> {
    return notYet();
  }

  /** Prepares first if nothing is ready, which takes seconds; `progress` is called only then. */
  getCode(_id: string, _progress?: Progress): Promise<Code> {
    return notYet();
  }

  /**
   * Prepares until two codes are ready, and does nothing in a vault without codes. Other methods work meanwhile. Call it in the
   * background after `sync`, `addCodes` and `getCode`, also when `getCode` has failed, or the log could tell that it had.
   */
  prepareCodes(_progress?: Progress): Promise<void> {
    return notYet();
  }

  remove(...ids: string[]): Promise<void> {
    return this.whenCurrent(async (session) => {
      for (const id of ids)
        requireInput(entryOf(session.state.journal, id) !== undefined, "The vault has no such entry.");
      for (const remove of chunksOf(ids, REMOVAL_BYTES)) await commit(session, { remove });
    });
  }

  restore(id: string): Promise<void> {
    return this.whenCurrent((session) => {
      const { journal } = session.state;
      requireInput(entryOf(journal, id) !== undefined, "The vault has no such entry.");
      const fits = entryOf(journal, id)?.kind === "passkey" || liveEntries(journal, "password").length < MAX_PASSWORDS;
      requireInput(fits, `A vault holds up to ${MAX_PASSWORDS} passwords.`);
      return commit(session, { restore: [id] });
    });
  }

  /** The caller has checked the RP id against the origin. `publicKey` is a SubjectPublicKeyInfo. */
  createPasskey(wanted: NewPasskey) {
    return this.whenCurrent(async (session) => {
      const made = await createPasskey(session, wanted);
      return { ...made, entry: listed(session.state.journal, made.entry) };
    });
  }

  signWithPasskey(id: string, challenge: Challenge): Promise<{ authenticatorData: Bytes; signature: Bytes }> {
    return this.run((session) => signWithPasskey(session, find(session, id, "passkey"), challenge));
  }

  /** What was verified earlier is shown even when the log is down or cheats. */
  async history(): Promise<History> {
    const problem = await this.whenCurrent(audit).then(
      () => null,
      (error: unknown) => {
        if (!(error instanceof VaultFailure)) throw error;
        return { code: error.code, message: error.message };
      },
    );
    return this.device.run(async ({ state }) => historyOf(state, problem));
  }

  /** Fresh. For this device's own id, which a copy shares, it first joins again under a new key. */
  revoke(deviceId: string, { newRecoveryKey = false }: { newRecoveryKey?: boolean } = {}): Promise<Revocation> {
    return revoke(this.device, deviceId, newRecoveryKey).then(async () => ({
      ...(await this.outcome()),
      lockedOut: true,
    }));
  }

  /** Fresh. Needs no old recovery key, and keeps the vault's devices. */
  replaceRecoveryKey(): Promise<Outcome> {
    return renewKeys(this.device, true).then(() => this.outcome());
  }

  /** Fresh. Brings a revoked device back, with the recovery key. */
  rejoin(): Promise<Outcome> {
    return rejoin(this.device, false).then(() => this.outcome());
  }

  /** Fresh, and may take the recovery key. Does what every "unfinished" alert asks for. The outcome is empty if there was nothing. */
  catchUp(): Promise<Outcome> {
    return notYet();
  }

  /** Fresh, with the recovery key. Follows another device's move, to an address that the user has typed. */
  joinLog(_logUrl: string): Promise<void> {
    return notYet();
  }

  /** Stops asking a former log that will not answer again, or dismisses a "moved" alert. Its records stay in the history. */
  forgetLog(_logUrl: string): Promise<void> {
    return notYet();
  }

  /** Fresh, also at the new log. Announces that the log `to` will replace the log `from`, which may be dead. Safe to run again. */
  startMove(_from: string, _to: string): Promise<Move> {
    return notYet();
  }

  /**
   * Fresh, with the recovery key. Within seven days from `readyAt`; before it, fails with "waiting". Safe to run again. The old log is
   * `missed` if it could not be asked to delete the account.
   */
  finishMove(): Promise<Outcome> {
    return notYet();
  }

  /** Fresh. Stops any move that is announced, also this device's own. */
  objectToMove(): Promise<Outcome> {
    return notYet();
  }

  /** Fresh. Goes on with a log that was restored: confirms this device, revokes again, and puts back what the log lost. Without `logUrl`, with every log that needs it. */
  acceptRestore(_logUrl?: string): Promise<void> {
    return acceptRestore(this.device);
  }

  /** Fresh, as are the next four. Each acts at every log that it concerns, or at `logUrl` alone. */
  object(batch: string): Promise<Outcome> {
    return this.step("/objections", { batch });
  }

  cancelDeletion(): Promise<Outcome> {
    return this.step("/objections", {});
  }

  setLimits(limits: readonly RateLimit[], _logUrl?: string): Promise<Outcome> {
    return this.step("/policy", { limits }, "PUT");
  }

  removeHardwareKey(id: string): Promise<Outcome> {
    return this.step("/hardware-keys/removal", { id });
  }

  async addHardwareKey(_logUrl?: string): Promise<Outcome> {
    const user = await this.device.logIn();
    const login = await user.login();
    await this.send("/hardware-keys", { ...(await user.newHardwareKey()), login });
    return this.outcome();
  }

  /** Asks Keycloak. Null unless the realm has auditors, and keeps its trail at this vault's only log. */
  async offeredAuditors(): Promise<Auditors | null> {
    const consent = await offeredConsent(this.device);
    return consent ? auditorsIn(consent) : null;
  }

  /** Fresh. Takes the id of the offered auditors, once the user has seen who they are and has agreed. */
  async allowAuditors(id: string): Promise<void> {
    const consent = await offeredConsent(this.device);
    if (consent?.id !== id) {
      throw new VaultFailure("auditors", "The realm's auditors are not the ones that you were shown. Look again.");
    }
    const login = await (await this.device.logIn()).login();
    await this.whenCurrent((session) => optIn(session, login, consent));
  }

  /** Fresh. What was recorded for them stays. */
  async endAuditors(): Promise<void> {
    const login = await (await this.device.logIn()).login();
    await this.whenCurrent((session) => optOut(session, login));
  }

  async changePassphrase(passphrase: string): Promise<Vault> {
    const { ports, file } = this.device;
    const replacement = await StateFile.create(ports, passphrase);
    await ports.storage.exclusively(async () => replacement.write(await file.read()));
    return new Vault(new DeviceFile(ports, replacement));
  }

  private async step(route: string, fields: object, method?: "PUT"): Promise<Outcome> {
    await this.send(route, { ...fields, login: await (await this.device.logIn()).login() }, method);
    return this.outcome();
  }

  private async outcome(): Promise<Outcome> {
    return { reached: await this.logUrls(), missed: [] };
  }

  private async send(route: string, body: object, method?: "PUT"): Promise<void> {
    await this.device.run((session) => session.step(json(route, body, method)));
  }

  private run<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.device.run((session) => {
      const { unsaved, rolledBack } = session.state;
      if (unsaved) {
        throw new VaultFailure("rollback", "Accepting the log's restore was cut short. Accept it again to finish.");
      }
      if (rolledBack) throw new VaultFailure("rollback", rolledBack);
      return work(session);
    });
  }

  private whenCurrent<T>(work: (session: Session, view: AccountView) => Promise<T>): Promise<T> {
    return this.run(async (session) => work(session, await settle(session)));
  }
}

function find<Kind extends Entry["kind"]>({ state }: Session, id: string, kind: Kind) {
  const entry = entryOf(state.journal, id);
  requireInput(entry?.kind === kind, `The vault has no such ${kind}.`);
  requireInput(!state.journal.removed[id], `That ${kind} has been removed. Restore it first.`);
  return entry as Extract<StoredEntry, { kind: Kind }>;
}

async function requireNoVault({ storage }: VaultPorts): Promise<void> {
  if (await storage.read()) throw new VaultFailure("already-enrolled", "This device already has a vault.");
}

function notYet(): Promise<never> {
  return Promise.reject(new Error("Not built yet"));
}
