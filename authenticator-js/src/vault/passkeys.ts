import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, fromBase64Url, toBase64Url, toUtf8 } from "../encoding/bytes";
import { frame, u32, Writer } from "../encoding/writer";
import { ID_SIZE } from "../log/record";
import { binary } from "../log/transport";
import { newSiteKey, shiftShare } from "../passkeys/keys";
import { startPasskeyLogin } from "../passkeys/login";
import { attestationObject, authenticatorData, subjectPublicKeyInfo } from "./authenticator-data";
import { refill, takePresignature, usableBatches } from "./batches";
import type { StoredPasskey } from "./change";
import { MAX_BYTES, MAX_PASSKEYS, requireInput } from "./entries";
import { liveEntries } from "./journal";
import { epochOf, keysOf, laterKeys } from "./keyring";
import type { Session } from "./session";
import { commit, pinsOf, refresh, untilCurrent } from "./sync";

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
export async function createPasskey(session: Session, wanted: NewPasskey) {
  const { state, ports } = session;
  const { rpId, username, displayName } = wanted;
  requireInput(wanted.userHandle.length >= 1 && wanted.userHandle.length <= 64, "A user handle has 1 to 64 bytes.");
  const fits = [rpId, username, displayName].every((text) => toUtf8(text).length <= MAX_BYTES.name);
  requireInput(fits, `A passkey's names have up to ${MAX_BYTES.name} bytes.`);
  const held = liveEntries(state.journal, "passkey");
  requireInput(held.length < MAX_PASSKEYS, `A vault holds up to ${MAX_PASSKEYS} passkeys.`);
  const [id, userHandle] = [ports.random(ID_SIZE), toBase64Url(wanted.userHandle)];
  const { share, publicKey } = newSiteKey(fromBase64Url(pinsOf(session).passkeyKey), ports.random);
  const keys = { share: toBase64Url(share), publicKey: toBase64Url(publicKey) };
  const entry: StoredPasskey = {
    kind: "passkey",
    id: toBase64Url(id),
    rpId,
    userHandle,
    username,
    displayName,
    createdAt: session.now,
    ...keys,
  };
  const replaced = held.filter((other) => other.rpId === rpId && other.userHandle === userHandle);
  await commit(session, { add: [entry], remove: replaced.map((other) => other.id) });
  const data = authenticatorData(rpId, wanted.userVerified, { id, publicKey });
  return {
    entry,
    authenticatorData: data,
    attestationObject: attestationObject(data),
    publicKey: await subjectPublicKeyInfo(publicKey),
  };
}

export async function signWithPasskey(session: Session, entry: StoredPasskey, challenge: Challenge) {
  requireInput(challenge.clientDataHash.length === 32, "The client data's hash has 32 bytes.");
  const data = authenticatorData(entry.rpId, challenge.userVerified);
  const message = concatBytes(data, challenge.clientDataHash);
  const signature = await untilCurrent(session, () => signOnce(session, entry, message), ["presignature"]);
  return { authenticatorData: data, signature };
}

async function signOnce(session: Session, entry: StoredPasskey, message: Bytes): Promise<Bytes> {
  const { state, ports } = session;
  if (usableBatches(session).length === 0) {
    await refresh(session);
    await refill(session);
  }
  const { batch, seed, index } = takePresignature(session);
  const position = [u32(epochOf(state.keyring)), batch, u32(index)];
  const shifts = laterKeys(state.keyring).map(({ passkeyShift }) => passkeyShift);
  const login = await startPasskeyLogin(
    {
      archiveKey: keysOf(state.keyring).passkeyArchive,
      message,
      share: shiftShare(fromBase64Url(entry.share), shifts),
      publicKey: fromBase64Url(entry.publicKey),
      seed,
      index,
      context: frame([...session.ids, ...position]),
    },
    ports.random,
  );
  const body = Writer.versioned()
    .raw(concatBytes(...position))
    .raw(login.request)
    .bytes();
  return login.finish(await session.logIn(binary("/passkeys/login", body), login.record));
}
