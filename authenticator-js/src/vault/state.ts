import { argon2id } from "hash-wasm";
import { type Bytes, equalBytes, toUtf8, VERSION } from "../encoding/bytes";
import { Writer } from "../encoding/writer";
import type { StoredEntry } from "./change";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import type { VaultState } from "./membership";
import type { VaultPorts } from "./ports";
import { seal, unseal } from "./sealing";

const SALT_SIZE = 16;
const HEADER_SIZE = 1 + SALT_SIZE;
export const MIN_PASSPHRASE = 8;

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

  async read(): Promise<VaultState> {
    const { header, sealed } = await stored(this.ports);
    if (!equalBytes(header, this.header)) {
      throw new VaultFailure("wrong-passphrase", "The vault's passphrase has changed. Unlock it again.");
    }
    const state = (await unseal(this.key, sealed, [header]).catch(() =>
      Promise.reject(wrongPassphrase()),
    )) as VaultState;
    for (const { entries } of state.members.map(({ journal }) => journal)) {
      for (const id of Object.keys(entries)) entries[id] ??= state.contents.entries[id] as StoredEntry;
    }
    return state;
  }

  async write(state: VaultState): Promise<void> {
    const sealed = await seal(
      this.key,
      toUtf8(JSON.stringify(withEntriesOnce(state))),
      [this.header],
      this.ports.random,
    );
    await this.ports.storage.write(new Writer().raw(this.header).raw(sealed).bytes());
  }

  private get header(): Bytes {
    return this.sessionKey.slice(0, HEADER_SIZE);
  }

  private get key(): Bytes {
    return this.sessionKey.slice(HEADER_SIZE);
  }
}

/** A journal's entry is written as null if it is the vault's own, so that the file does not grow with the number of logs. */
function withEntriesOnce(state: VaultState): object {
  const members = state.members.map((member) => {
    const entries = Object.entries(member.journal.entries).map(([id, entry]) => [
      id,
      entry === state.contents.entries[id] ? null : entry,
    ]);
    return { ...member, journal: { ...member.journal, entries: Object.fromEntries(entries) } };
  });
  return { ...state, members };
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
