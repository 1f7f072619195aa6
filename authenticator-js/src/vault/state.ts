import { argon2id } from "hash-wasm";
import { type Bytes, equalBytes, fromBase64Url, toBase64Url, toUtf8, VERSION } from "../encoding/bytes";
import { Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import { pointOf } from "../passwords/ids";
import type { NamedDevice } from "./change";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import type { Journal } from "./journal";
import type { Home, Keyring } from "./keyring";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";
import type { Unsaved } from "./restore";
import { seal, unseal } from "./sealing";
import type { Trail } from "./trail";

const SALT_SIZE = 16;
const HEADER_SIZE = 1 + SALT_SIZE;
export const MIN_PASSPHRASE = 8;

export interface OwnDevice extends NamedDevice {
  readonly secret: string;
}

/** This device's shares of a batch all come from `seed`. Those below `next` have left the device. */
export interface OwnBatch {
  readonly id: string;
  readonly seed: string;
  readonly size: number;
  next: number;
  usableAt: number;
}

/** All that a device stores, and so all that its thief has. No password and no signing key follows from it. */
export interface DeviceState {
  readonly log: PinnedLog;
  readonly account: string;
  device: OwnDevice;
  keyring: Keyring;
  journal: Journal;
  batches: OwnBatch[];
  /** Devices that the log once showed as revoked, in case it forgets. */
  revoked: string[];
  trail: Trail;
  /** What the log was caught at. Nothing more is done until the user accepts a restore. */
  rolledBack?: string;
  unsaved?: Unsaved;
  /** When this device learnt that another had replaced the recovery key. */
  recoveryReplacedAt?: number;
  /** Passwords for which the log had another label than this device sent. */
  mislabelled?: string[];
  /** `H(id)` by id, which takes longer to compute than to read. */
  readonly points: Record<string, string>;
}

export function homeOf({ log, account }: DeviceState): Home {
  return { logKey: log.logKey, account };
}

/** `H(id)`, from the state if it is there. */
export function pointFor(state: DeviceState, id: string): G1 {
  state.points[id] ??= toBase64Url(pointOf(fromBase64Url(id)).toStored());
  return G1.fromStored(fromBase64Url(state.points[id]));
}

/** The device's one file: `version ‖ salt`, then the state sealed under the passphrase. */
export class StateFile {
  /** `sessionKey` is the file's header, then its key. */
  constructor(
    private readonly ports: VaultPorts,
    readonly sessionKey: Bytes,
  ) {}

  static async create(ports: VaultPorts, passphrase: string): Promise<StateFile> {
    requireInput([...passphrase].length >= MIN_PASSPHRASE, `A passphrase needs at least ${MIN_PASSPHRASE} characters.`);
    return new StateFile(ports, await stretch(passphrase, Writer.versioned().raw(ports.random(SALT_SIZE)).bytes()));
  }

  static async unlock(ports: VaultPorts, passphrase: string): Promise<StateFile> {
    const { header } = await stored(ports);
    if (passphrase === "") throw wrongPassphrase();
    const file = new StateFile(ports, await stretch(passphrase, header));
    await file.read();
    return file;
  }

  async read(): Promise<DeviceState> {
    const { header, sealed } = await stored(this.ports);
    if (!equalBytes(header, this.header)) {
      throw new VaultFailure("wrong-passphrase", "The vault's passphrase has changed. Unlock it again.");
    }
    return (await unseal(this.key, sealed, [header]).catch(() => Promise.reject(wrongPassphrase()))) as DeviceState;
  }

  async write(state: DeviceState): Promise<void> {
    const sealed = await seal(this.key, toUtf8(JSON.stringify(state)), [this.header], this.ports.random);
    await this.ports.storage.write(new Writer().raw(this.header).raw(sealed).bytes());
  }

  private get header(): Bytes {
    return this.sessionKey.slice(0, HEADER_SIZE);
  }

  private get key(): Bytes {
    return this.sessionKey.slice(HEADER_SIZE);
  }
}

async function stored({ storage }: VaultPorts): Promise<{ header: Bytes; sealed: Bytes }> {
  const file = await storage.read();
  if (!file) throw new VaultFailure("not-enrolled", "There is no vault on this device yet.");
  requireInput(file[0] === VERSION && file.length > HEADER_SIZE, "This is no vault, or one from a later version.");
  return { header: file.slice(0, HEADER_SIZE), sealed: file.subarray(HEADER_SIZE) };
}

/** Argon2id with RFC 9106's second setting. */
async function stretch(passphrase: string, header: Bytes): Promise<Bytes> {
  const key = await argon2id({
    password: passphrase.normalize("NFC"),
    salt: header.subarray(1),
    memorySize: 64 * 1024,
    iterations: 3,
    parallelism: 4,
    hashLength: 32,
    outputType: "binary",
  });
  return new Writer().raw(header).raw(key).bytes();
}

function wrongPassphrase(): VaultFailure {
  return new VaultFailure("wrong-passphrase", "The passphrase is wrong, or the vault's file is damaged.");
}
