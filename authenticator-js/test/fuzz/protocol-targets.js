// What is read after decryption, or in the middle of a protocol. Sealed inputs are damaged first, as a sender with the key would.
import { hkdfSync } from "node:crypto";
import { gcm } from "@noble/ciphers/aes.js";
import { concatBytes } from "@noble/hashes/utils.js";
import fc from "fast-check";
import { expect } from "vitest";
import { CircuitBuilder } from "../../src/circuit/circuit";
import { openBackup, sealBackup } from "../../src/credential/backup";
import { OutOfTime } from "../../src/credential/expiry";
import { anchorOf } from "../../src/credential/holder";
import { checkIssuance } from "../../src/credential/issuance";
import { newUserSecret, writeFormerSecrets, writeSecret } from "../../src/credential/keyring";
import { answerCommitment, commitToKey } from "../../src/devices/pairing";
import { codeOf } from "../../src/devices/pairing-code";
import { fromBase64Url, Malformed, toBase64Url } from "../../src/encoding/bytes";
import { digest } from "../../src/encoding/digest";
import { hpke } from "../../src/encoding/hpke";
import { frame, Writer } from "../../src/encoding/writer";
import { planOf } from "../../src/garbling/plan";
import { prepareToEvaluate } from "../../src/garbling/preparation";
import { Scalar } from "../../src/groups/scalar";
import { publicKeysOf } from "../../src/vault/identity";
import { archiveOf, openEnvelope, recoveryOf, sealEnvelope, shiftsOf } from "../../src/vault/keyring";
import { NOW, seededRandom } from "../support/fixtures";
import { forgeEpoch, signedBy } from "../support/forgery";
import { Garbler } from "../support/garbler";
import { TestIssuer } from "../support/issuer";
import { household } from "../support/vault";
import * as damage from "./damage";

export const binary = (decoders, seeds, read, refusal = Malformed) => ({
  decoders,
  seeds,
  read,
  refusal,
  inputs: damage.bytes(...seeds),
});
const versioned = (...parts) =>
  Writer.versioned()
    .raw(concatBytes(...parts))
    .bytes();

const random = seededRandom("targets");
const holder = { realm: random(16), id: Scalar.of(5) };
const keyring = { secret: newUserSecret(random), formerSecrets: [newUserSecret(random), newUserSecret(random)] };
const anchor = anchorOf(holder, Scalar.decode(keyring.secret.value));
const formerSecrets = writeFormerSecrets(new Writer(), keyring).bytes();

async function sealTo(publicKey, plaintext, info) {
  const recipient = await hpke().DeserializePublicKey(publicKey);
  const { encapsulatedSecret, ciphertext } = await hpke().Seal(recipient, plaintext, { info });
  return versioned(encapsulatedSecret, ciphertext);
}

async function backupTargets() {
  const { value, recoveryKey } = keyring.secret;
  const salt = concatBytes(holder.realm, holder.id.encode());
  const [key, iv] = [new Uint8Array(hkdfSync("sha256", recoveryKey, salt, "cloakroom/v1/backup", 32)), random(12)];
  const open = (backup) => openBackup(holder, { anchor, backup }, recoveryKey);
  return [
    binary("openBackup", [await sealBackup(holder, keyring, random)], async (backup) => {
      expect([undefined, keyring]).toContainEqual(await open(backup));
    }),
    binary("openBackup (plaintext)", [concatBytes(value, formerSecrets)], async (plaintext) => {
      const opened = await open(versioned(iv, gcm(key, iv, versioned()).encrypt(plaintext)));
      expect(opened.secret).toEqual(keyring.secret);
    }),
  ];
}

async function envelopeTargets() {
  const [secret, logKey, account, first, second, sharing] = [32, 48, 16, 32, 32, 32].map(random);
  const home = { logKey: toBase64Url(logKey), account: toBase64Url(account) };
  const [recipient, recovery] = [await publicKeysOf(secret), await recoveryOf(random(16), home.logKey, undefined)];
  const keys = { secrets: [first, second].map(toBase64Url), recovery, sharing: toBase64Url(sharing) };
  const parts = [recovery.signingKey, recovery.sealingKey, recovery.check].map(fromBase64Url);
  const info = frame(["cloakroom/v1/vault/envelope", logKey, account]);
  return [
    binary("openEnvelope", [await sealEnvelope(keys, recipient, home)], async (envelope) => {
      expect([undefined, keys]).toContainEqual(await openEnvelope(envelope, secret, home));
    }),
    binary("openEnvelope (plaintext)", [concatBytes(...parts, sharing, first, second)], async (plaintext) => {
      const opened = await openEnvelope(
        await sealTo(fromBase64Url(recipient.sealingKey), plaintext, info),
        secret,
        home,
      );
      shiftsOf(opened);
      archiveOf(opened);
      // As the next epoch does.
      await sealEnvelope(opened, opened.recovery, home);
    }),
  ];
}

function issuanceTarget() {
  const issuer = new TestIssuer();
  const pending = issuer.pendingIssuance();
  const response = issuer.sign(pending.request, pending.holder.id);
  const read = (bytes) => {
    checkIssuance(pending, bytes, NOW);
    expect(bytes).toEqual(response);
  };
  return binary("checkIssuance", [response], read, [Malformed, OutOfTime]);
}

async function pairingTargets() {
  const hash = (name, ...parts) => digest(`cloakroom/v1/pairing-${name}`, holder.realm, holder.id.encode(), ...parts);
  const [committed, token] = [await commitToKey(holder, random), random(32)];
  const nonce = hash("nonce", token);
  const { opening, unseal } = committed.open(versioned(nonce));
  const partsOf = (message) => [message.slice(1, 66), message.slice(66)];
  const seal = (plaintext) => sealTo(partsOf(opening)[0], plaintext, hash("transcript", ...partsOf(opening), nonce));
  const plaintext = concatBytes(token, writeSecret(new Writer(), keyring.secret).bytes(), formerSecrets);
  const take = async (message) =>
    expect((await unseal(message, { anchor })).secret.value).toEqual(keyring.secret.value);
  return [
    binary("answerCommitment", [committed.commitment], (message) => answerCommitment(holder, message, random)),
    binary("Committed.open", [versioned(nonce)], (message) => committed.open(message)),
    // The new device commits to the damaged opening, and the user types its code.
    binary("Challenged.check Checked.seal", [opening], async (message) => {
      const challenged = answerCommitment(holder, versioned(hash("commitment", ...partsOf(message))), random);
      const code = codeOf(hash("transcript", ...partsOf(message), challenged.nonceMessage.slice(1)));
      expect(await challenged.check(message).seal(code, keyring)).toBeDefined();
    }),
    binary("Opened.unseal", [await seal(plaintext)], take),
    binary("Opened.unseal (plaintext)", [plaintext], async (bytes) => take(await seal(bytes))),
  ];
}

/** The evaluator draws the same bytes each time, so a garbler's recorded answers fit, up to the damaged one. */
async function preparationTarget() {
  const builder = new CircuitBuilder(16);
  const inputs = builder.inputs(0, 16);
  const plan = planOf(builder.build(inputs.slice(1).map((wire, index) => builder.and(wire, inputs[index]))), 8);
  const [context, answers] = [random(8), []];
  const prepare = (exchange) => prepareToEvaluate(plan, context, exchange, seededRandom("evaluator"));
  const garbler = new Garbler(plan, context, random);
  await prepare(async (step, message) => {
    answers[step] = await garbler.next(message);
    return answers[step];
  });
  return {
    decoders: "prepareToEvaluate",
    seeds: [answers],
    inputs: fc.oneof(...answers.map((answer, step) => damage.bytes(answer).map((bytes) => answers.with(step, bytes)))),
    read: (given) => prepare(async (step) => given[step]),
    refusal: Malformed,
    isSlow: true,
  };
}

/** Whatever a thief starts an epoch with, the owner can still sync, read the history, revoke them and export. */
export function journalTarget(...changes) {
  async function read(change) {
    const { laptop, phone } = await household();
    const signed = (member) => ({ ...signedBy()(member, change?.barred ?? []), ...change });
    await forgeEpoch(phone, undefined, { barred: [], signed });
    await laptop.vault.sync();
    await laptop.vault.entries();
    await laptop.vault.revoke(await phone.id());
    expect((await laptop.vault.history()).events.at(-1).summary).toBe("Revoked Phone");
    expect(await laptop.vault.exportPasswords(() => {})).toHaveLength(2);
  }
  return { decoders: "append", seeds: changes, inputs: damage.json(...changes), read, refusal: null, isSlow: true };
}

export const PROTOCOL_TARGETS = [
  ...(await backupTargets()),
  ...(await envelopeTargets()),
  issuanceTarget(),
  ...(await pairingTargets()),
  await preparationTarget(),
];
