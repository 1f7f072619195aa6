import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { HPKE_KEY_SIZE, hpke } from "../encoding/hpke";
import { Reader } from "../encoding/reader";
import { frame, Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { archiveCommitment } from "../passkeys/archive";
import { shiftFrom } from "../passkeys/keys";
import { type PublicKeys, publicKeysOf, sealingKeys } from "./identity";
import type { PinnedLog } from "./pinned-log";
import { derive } from "./sealing";

export const SECRET_SIZE = 32;
const NO_SHARING = toBase64Url(new Uint8Array(SECRET_SIZE));

/** What a device needs to renew the recovery key's envelope. `check` shows a joining device that the log did not make it. */
export interface Recovery extends PublicKeys {
  readonly check: string;
}

/** One random secret for each epoch, oldest first. A revoked device never learns the next. */
export interface Keyring {
  readonly secrets: readonly string[];
  readonly recovery: Recovery;
  /** The digest of the account's sharing, unless the log drew its own shares. */
  readonly sharing?: string | undefined;
}

/** The log and the account that an envelope belongs to. */
export interface Home {
  readonly logKey: string;
  readonly account: string;
}

export function homeOf({ log, account }: { readonly log: PinnedLog; readonly account: string }): Home {
  return { logKey: log.logKey, account };
}

export function epochOf(keyring: Keyring): number {
  return keyring.secrets.length - 1;
}

export function extendsKeyring(newer: Keyring, older: Keyring): boolean {
  return newer.sharing === older.sharing && older.secrets.every((secret, epoch) => secret === newer.secrets[epoch]);
}

export function keysOf(keyring: Keyring, epoch = epochOf(keyring)) {
  const text = keyring.secrets[epoch];
  if (text === undefined) throw new Malformed("An epoch that this account has not reached");
  const secret = fromBase64Url(text);
  return {
    vaultSecret: derive(secret, "secret"),
    commitment: derive(secret, "commitment"),
    journalKey: derive(secret, "journal"),
    passwordArchive: Scalar.reduce(derive(secret, "password-archive", [], 64)),
    labelSecret: Scalar.reduce(derive(secret, "password-label", [], 64)),
    passkeyArchive: derive(secret, "passkey-archive"),
    passwordShift: Scalar.reduce(derive(secret, "password-shift", [], 64)),
    passkeyShift: shiftFrom(derive(secret, "passkey-shift", [], 48)),
    codeShift: derive(secret, "code-shift"),
  };
}

/** What leads from a seat's own shares to the log's present ones. A log that was dealt its shares got them shifted already. */
export function shiftsOf(keyring: Keyring) {
  const epochs = keyring.secrets.map((_, epoch) => keysOf(keyring, epoch)).slice(keyring.sharing ? 0 : 1);
  return {
    password: epochs.reduce((product, { passwordShift }) => product.times(passwordShift), Scalar.of(1)),
    passkey: epochs.map(({ passkeyShift }) => passkeyShift),
    code: epochs.map(({ codeShift }) => codeShift),
  };
}

export function archiveOf(keyring: Keyring) {
  const { passwordArchive, passkeyArchive } = keysOf(keyring);
  return {
    passwordKey: G1.generator.powBlinded(passwordArchive).encode(),
    passkeyCommitment: archiveCommitment(passkeyArchive),
  };
}

/** A thief knows the check of each of the vault's logs, but can make none for another log or another sharing. */
export async function recoveryOf(recoveryKey: Bytes, logKey: string, sharing: string | undefined): Promise<Recovery> {
  const check = derive(recoveryKey, "recovery-check", [logKey, sharing ?? NO_SHARING].map(fromBase64Url));
  return { ...(await publicKeysOf(recoveryKey)), check: toBase64Url(check) };
}

export async function sealEnvelope(
  { secrets, recovery, sharing }: Keyring,
  recipient: PublicKeys,
  home: Home,
): Promise<Bytes> {
  const writer = new Writer();
  for (const part of [recovery.signingKey, recovery.sealingKey, recovery.check, sharing ?? NO_SHARING, ...secrets]) {
    writer.raw(fromBase64Url(part));
  }
  const key = await hpke()
    .DeserializePublicKey(fromBase64Url(recipient.sealingKey))
    .catch((cause: unknown) => {
      throw new Malformed("A sealing key is not a point of P-256", { cause });
    });
  const { encapsulatedSecret, ciphertext } = await hpke().Seal(key, writer.bytes(), { info: infoOf(home) });
  return Writer.versioned().raw(encapsulatedSecret).raw(ciphertext).bytes();
}

/** Undefined for another recipient's. Anyone can seal one, so the caller must check that it knows what is inside. */
export async function openEnvelope(envelope: Bytes, secret: Bytes, home: Home): Promise<Keyring | undefined> {
  const [enc, sealed] = Reader.message(envelope, (reader) => [reader.raw(HPKE_KEY_SIZE), reader.rest()] as const);
  const plaintext = await hpke()
    .Open(await sealingKeys(secret), enc, sealed, { info: infoOf(home) })
    .catch(() => undefined);
  return plaintext && Reader.whole(plaintext, readKeyring);
}

function readKeyring(reader: Reader): Keyring {
  const next = (size: number) => toBase64Url(reader.raw(size));
  const recovery = { signingKey: next(G1.SIZE), sealingKey: next(HPKE_KEY_SIZE), check: next(SECRET_SIZE) };
  const sharing = next(SECRET_SIZE);
  const secrets = [next(SECRET_SIZE)];
  while (reader.remaining > 0) secrets.push(next(SECRET_SIZE));
  return { secrets, recovery, ...(sharing !== NO_SHARING && { sharing }) };
}

function infoOf({ logKey, account }: Home): Bytes {
  return frame(["cloakroom/v1/vault/envelope", fromBase64Url(logKey), fromBase64Url(account)]);
}
