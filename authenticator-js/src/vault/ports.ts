import type { Bytes } from "../encoding/bytes";
import type { Random } from "../groups/random";

/** Where a device keeps its one sealed file. */
export interface VaultStorage {
  read(): Promise<Bytes | undefined>;
  /** Atomic, and on disk when it resolves: a presignature is noted as spent before it is used. */
  write(sealed: Bytes): Promise<void>;
  /** Keeps out every other caller, in this process and in others. It is never nested, nor held while the user is asked. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}

/** Sealed files of up to 16 MB beside the device's file, for one-time codes. A name is 32 hex digits. Losing one loses only time. */
export interface BlobStore {
  names(): Promise<string[]>;
  read(name: string): Promise<Bytes | undefined>;
  write(name: string, sealed: Bytes): Promise<void>;
  /** Also resolves if there is none. */
  remove(name: string): Promise<void>;
  /** A second lock, held for the seconds that a preparation takes. The storage's lock is taken inside it, never around it. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}

/** The user's browser, for a fresh login at Keycloak and for a hardware key. */
export interface LoginBrowser {
  redirectUri(): Promise<string>;
  /**
   * Shows `url`, and resolves to the address under `redirectUri` that the browser ends at. Each log needs a login of its own, so
   * one step can make several visits, one after the other. `logUrl` says whose this is.
   */
  visit(url: string, logUrl: string): Promise<string>;
}

export interface RecoveryPrompts {
  /**
   * Resolves once the user has kept a new recovery key. It is never shown again, and no device stores it.
   * `isUnasked` if the vault replaces the old key of its own accord, which the user must be told.
   */
  keep(recoveryKey: string, isUnasked: boolean): Promise<void>;
  /** The recovery key, as typed. `mistake` says what was wrong with the last try. Reject to give up. */
  ask(mistake?: string): Promise<string>;
}

/** All that the vault needs from the extension or the command line. */
export interface VaultPorts {
  readonly storage: VaultStorage;
  readonly blobs: BlobStore;
  readonly browser: LoginBrowser;
  readonly recovery: RecoveryPrompts;
  readonly fetch: typeof fetch;
  readonly random: Random;
  /** Milliseconds from 1970. */
  now(): number;
}
