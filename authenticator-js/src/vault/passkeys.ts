import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, toBase64Url, toUtf8 } from "../encoding/bytes";
import { ID_SIZE } from "../log/record";
import { newSiteKey } from "../passkeys/keys";
import { attestationObject, authenticatorData, subjectPublicKeyInfo } from "./authenticator-data";
import type { StoredPasskey } from "./change";
import { listed, liveEntries } from "./contents";
import { MAX_BYTES, requireInput } from "./entries";
import { writersOf } from "./seats/asking";
import type { Logs } from "./seats/logs";
import { passkeyKeyOf } from "./seats/sharing";
import { liveEntry, requireRoom, turnsTo, write } from "./seats/writing";
import { sign } from "./signing";

export interface NewPasskey {
  readonly rpId: string;
  readonly userHandle: Bytes;
  readonly username: string;
  readonly displayName: string;
  readonly userVerified: boolean;
}

export interface Challenge {
  readonly clientDataHash: Bytes;
  readonly userVerified: boolean;
}

/** As any authenticator does, it replaces the site's passkey for the same user. That one can be restored. */
export async function createPasskey(logs: Logs, wanted: NewPasskey) {
  const { state, ports } = logs;
  const { rpId, username, displayName } = wanted;
  requireInput(wanted.userHandle.length >= 1 && wanted.userHandle.length <= 64, "A user handle has 1 to 64 bytes.");
  const fits = [rpId, username, displayName].every((text) => toUtf8(text).length <= MAX_BYTES.name);
  requireInput(fits, `A passkey's names have up to ${MAX_BYTES.name} bytes.`);
  await writersOf(logs);
  requireRoom(logs, "passkey", 1);
  const [id, userHandle] = [ports.random(ID_SIZE), toBase64Url(wanted.userHandle)];
  const { share, publicKey } = newSiteKey(passkeyKeyOf(logs.sharing), ports.random);
  const keys = { share: toBase64Url(share), publicKey: toBase64Url(publicKey) };
  const entry: StoredPasskey = {
    kind: "passkey",
    id: toBase64Url(id),
    rpId,
    userHandle,
    username,
    displayName,
    createdAt: logs.now,
    ...keys,
  };
  const replaced = liveEntries(state.contents, "passkey").filter(
    (other) => other.rpId === rpId && other.userHandle === userHandle,
  );
  await write(logs, {
    add: [entry],
    turns: turnsTo(
      logs,
      true,
      replaced.map((other) => other.id),
    ),
  });
  const data = authenticatorData(rpId, wanted.userVerified, { id, publicKey });
  return {
    entry: listed(state.contents, entry),
    authenticatorData: data,
    attestationObject: attestationObject(data),
    publicKey: await subjectPublicKeyInfo(publicKey),
  };
}

export async function signWithPasskey(logs: Logs, id: string, challenge: Challenge) {
  const entry = liveEntry(logs, id, "passkey");
  requireInput(challenge.clientDataHash.length === 32, "The client data's hash has 32 bytes.");
  const data = authenticatorData(entry.rpId, challenge.userVerified);
  return { authenticatorData: data, signature: await sign(logs, entry, concatBytes(data, challenge.clientDataHash)) };
}
