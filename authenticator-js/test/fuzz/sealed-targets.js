// What a device has sealed: a password, its records, its own state, a preparation, and what the wallet's lock hides.
import { concatBytes } from "@noble/hashes/utils.js";
import { expect } from "vitest";
import { openSite, sealSite } from "../../src/audit/sealed-site";
import { toBase64Url, toUtf8 } from "../../src/encoding/bytes";
import { G1 } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { openRecord as openPasskeyRecord } from "../../src/passkeys/archive";
import { openRecord as openPasswordRecord } from "../../src/passwords/login";
import { EXPORT_FORMATS, writeExport } from "../../src/transfer/export";
import { VaultFailure } from "../../src/vault/failure";
import { unsealPassword } from "../../src/vault/passwords";
import { derive, seal, unsealBytes } from "../../src/vault/sealing";
import { StateFile } from "../../src/vault/state";
import { toRecordText } from "../../src/wallet/storage/record-text";
import { openVault, vaultKey } from "../../src/wallet/storage/vault";
import { seededRandom } from "../support/fixtures";
import * as damage from "./damage";
import { binary } from "./protocol-targets";

const random = seededRandom("sealed");

/** Whatever a thief seals as a password, it is refused, or opens as three texts that can be exported. */
function passwordTarget() {
  const [secret, id, value] = [random(32), random(16), G1.generator];
  const [logs, key] = [{ sharing: { secret: toBase64Url(secret) } }, derive(secret, "password", [value.encode()])];
  async function read(plaintext) {
    const sealed = toBase64Url(await seal(key, plaintext, [id, "Shop", "", "ann"], random));
    const entry = { id: toBase64Url(id), name: "Shop", username: "ann", sealed };
    const [opened, text] = [await unsealPassword(logs, entry, value), expect.any(String)];
    expect(opened).toEqual({ password: text, notes: text, url: text });
    for (const format of EXPORT_FORMATS) writeExport([{ entry, secret: opened }], format);
  }
  const honest = { password: "secret", notes: "a note", url: "https://shop.example" };
  const [seeds, inputs] = [[toUtf8(JSON.stringify(honest))], damage.jsonBytes(honest)];
  return { decoders: "unsealPassword unseal (plaintext)", seeds, inputs, read, refusal: VaultFailure };
}

/** A log keeps these, and shows them again in the history. */
async function recordTargets() {
  const [point, key, origin] = [G1.generator, random(32), "https://shop.example"];
  const site = await sealSite(point, origin, random(32));
  const open = async (sealed) => expect([undefined, origin]).toContain(await openSite(point, sealed));
  return [
    binary("openRecord (password)", [concatBytes(point.encode(), point.encode())], (record) =>
      openPasswordRecord(Scalar.of(5), record).encode(),
    ),
    binary("openRecord (passkey)", [random(48)], (record) => openPasskeyRecord(key, record)),
    binary("openSite", [site], open, null),
  ];
}

async function stateTarget() {
  const [sessionKey, state] = [concatBytes(Uint8Array.of(1), random(48)), { members: [], contents: { entries: {} } }];
  const fileOn = (storage) => new StateFile({ storage, random }, sessionKey);
  const written = [];
  await fileOn({ write: async (file) => written.push(file) }).write(state);
  const read = async (file) => expect(await fileOn({ read: async () => file }).read()).toEqual(state);
  return binary("StateFile.read", written, read, VaultFailure);
}

async function blobTarget() {
  const [key, id, plaintext] = [32, 16, 40].map(random);
  return binary("unsealBytes", [await seal(key, plaintext, [id], random)], async (sealed) =>
    expect(await unsealBytes(key, sealed, [id])).toEqual(plaintext),
  );
}

/** Sealed here, because `sealVault` draws its own nonce. */
async function lockTarget() {
  const [key, iv, contents] = [await vaultKey(random(32)), random(12), { accounts: [], sites: [] }];
  const cipher = { name: "AES-GCM", iv, additionalData: Uint8Array.of(1) };
  const seed = concatBytes(
    iv,
    new Uint8Array(await crypto.subtle.encrypt(cipher, key, toUtf8(toRecordText(contents)))),
  );
  async function read(bytes) {
    const opened = await openVault({ iv: bytes.slice(0, 12), sealed: bytes.slice(12) }, key);
    expect(opened).toEqual(String(bytes) === String(seed) ? contents : undefined);
  }
  return binary("openVault", [seed], read, null);
}

export const SEALED_TARGETS = [
  passwordTarget(),
  ...(await recordTargets()),
  await stateTarget(),
  await blobTarget(),
  await lockTarget(),
];
