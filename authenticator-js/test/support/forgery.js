// A thief together with a log, which lets them start epochs without a login and shows each device what suits them.
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { signEpoch } from "../../src/vault/epoch-signature";
import { deviceId, publicKeysOf } from "../../src/vault/identity";
import { append, emptyJournal, sealChange } from "../../src/vault/journal";
import { epochOf, homeOf, keysOf, openEnvelope, sealEnvelope } from "../../src/vault/keyring";
import { commit, settle } from "../../src/vault/sync";

export async function madeUpDevice() {
  const secret = systemRandom(32);
  return { name: "Tablet", secret: toBase64Url(secret), ...(await publicKeysOf(secret)) };
}

/** Names a device in the journal at `host`, whose log then lists it. */
export async function plant(thief, host, { secret, ...named }) {
  await thief.run((session) => settle(session).then(() => commit(session, { devices: [named] })), host);
  thief.log.at(host).data.devices.push({ id: deviceId(named), state: "active", addedAt: thief.log.time });
}

/** For `forgeEpoch`. The device is the thief's own unless one is given. */
export const signedBy = (device) => (member, barred) =>
  signEpoch({ ...member, device: device ?? member.device }, barred, systemRandom);

/** For `forgeEpoch`: a device that is planted at `host`, and made up unless it is given. */
export async function signedByPlanted(thief, host, given) {
  const device = given ?? (await madeUpDevice());
  await plant(thief, host, device);
  return signedBy(device);
}

/**
 * The log at `host`, or the only one, starts an epoch whose secret the thief knows, and lists `barred` as revoked, but for `keeping`. `signed` gives more of its first
 * change, from the thief's account with the new keyring. Gives that keyring.
 */
export function forgeEpoch(thief, host, { barred, keeping = [], recovery, signed = signedBy() }) {
  return thief.run(async (session) => {
    await settle(session);
    const { state, vault } = session;
    const cheat = host ? thief.log.at(host) : thief.log;
    const secrets = [...state.keyring.secrets, toBase64Url(systemRandom(32))];
    const keyring = { ...state.keyring, secrets, recovery: { ...state.keyring.recovery, ...recovery } };
    const change = { barred, ...signed({ ...state, keyring }, barred) };
    const envelopeFor = (keys) => sealEnvelope(keyring, keys, homeOf(state));
    const keep = [];
    for (const { id } of cheat.data.devices.filter(({ id }) => !barred.includes(id) || keeping.includes(id)))
      keep.push({ device: id, envelope: await envelopeFor(state.journal.devices[id] ?? vault.contents.devices[id]) });
    const { passwordShift, passkeyShift, codeShift } = keysOf(keyring);
    const order = {
      epoch: epochOf(state.keyring),
      sealed: await sealChange(state.journal, keyring, change, systemRandom),
      passwordShift: toBase64Url(passwordShift.encode()),
      passkeyShift: toBase64Url(passkeyShift),
      codeShift: toBase64Url(codeShift),
      keep,
      recovery: {
        signingKey: keyring.recovery.signingKey,
        envelope: await envelopeFor(keyring.recovery).catch(() => ""),
      },
    };
    cheat.routes["POST /epochs"](order, { id: systemRandom(32), device: session.deviceId });
    return keyring;
  }, host);
}

/** The sites in the journal at `host`, as far as this keyring opens it. */
export function sitesReadWith(keyring, thief, host) {
  return thief.run(async ({ state }) => {
    const reader = { ...state, keyring, journal: emptyJournal() };
    for (const { epoch, sealed } of thief.log.at(host).data.changes.filter(({ epoch }) => epoch <= epochOf(keyring)))
      await append(reader, { epoch, sealed: typeof sealed === "string" ? fromBase64Url(sealed) : sealed });
    return Object.values(reader.journal.entries).map(({ origin }) => origin);
  }, host);
}

/** Whether the holder of `secret` can open the recovery key's envelope at `host`. */
export function opensRecoveryEnvelope({ secret }, thief, host) {
  const envelope = fromBase64Url(thief.log.at(host).data.recovery.envelope);
  return thief.run(
    async ({ state }) => Boolean(await openEnvelope(envelope, fromBase64Url(secret), homeOf(state))),
    host,
  );
}
