import { sha256 } from "@noble/hashes/sha2.js";
import { isPinned, type Pin } from "../credential/backup";
import type { Holder } from "../credential/holder";
import { type Keyring, readFormerSecrets, readSecret, writeFormerSecrets, writeSecret } from "../credential/keyring";
import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { HPKE_KEY_SIZE, hpke } from "../encoding/hpke";
import { Reader } from "../encoding/reader";
import { frame, Writer } from "../encoding/writer";
import type { Random } from "../groups/random";
import { codeOf, type PairingCode } from "./pairing-code";

// The two sides of docs/protocol/devices.md. Each step returns the next, which holds what was said so far, so that
// the relay cannot change a message after it has been answered.

const HASH_SIZE = 32;
const NONCE_SIZE = 32;

export interface Committed {
  readonly commitment: Bytes;
  /** Call it once: with the opening known, the relay could choose a second nonce to get any code. */
  open(nonceMessage: Bytes): Opened;
}

export interface Opened {
  readonly opening: Bytes;
  readonly code: PairingCode;
  unseal(sealedMessage: Bytes, pin: Pin): Promise<Keyring>;
}

export interface Challenged {
  readonly nonceMessage: Bytes;
  check(opening: Bytes): Checked;
}

export interface Checked {
  /** The sealed keyring, or undefined if the code is wrong or this is not the first try. */
  seal(typed: PairingCode, keyring: Keyring): Promise<Bytes | undefined>;
}

/** The new device's side. */
export async function commitToKey(holder: Holder, random: Random): Promise<Committed> {
  const keys = await hpke().GenerateKeyPair();
  const publicKey = await hpke().SerializePublicKey(keys.publicKey);
  const newNonce = random(NONCE_SIZE);
  return {
    commitment: message(hash("commitment", holder, publicKey, newNonce)),
    open(nonceMessage) {
      const oldNonce = Reader.message(nonceMessage, (reader) => reader.raw(HASH_SIZE));
      const transcript = hash("transcript", holder, publicKey, newNonce, oldNonce);
      return {
        opening: message(publicKey, newNonce),
        code: codeOf(transcript),
        async unseal(sealedMessage, pin) {
          const { token, keyring } = await decrypt(keys, transcript, sealedMessage);
          if (!equalBytes(hash("nonce", holder, token), oldNonce)) throw new Malformed("Not from the nonce's sender");
          if (!isPinned(holder, keyring.secret, pin)) throw new Malformed("Not the pinned secret");
          return keyring;
        },
      };
    },
  };
}

/** The old device's side. */
export function answerCommitment(holder: Holder, commitmentMessage: Bytes, random: Random): Challenged {
  const commitment = Reader.message(commitmentMessage, (reader) => reader.raw(HASH_SIZE));
  // Anyone can seal to the new device's key, and Keycloak also says which secret is pinned. Only this device can
  // put the nonce's preimage inside.
  const token = random(NONCE_SIZE);
  const oldNonce = hash("nonce", holder, token);
  let tried = false;
  return {
    nonceMessage: message(oldNonce),
    check(opening) {
      const { publicKey, newNonce } = Reader.message(opening, (reader) => ({
        publicKey: reader.raw(HPKE_KEY_SIZE),
        newNonce: reader.raw(NONCE_SIZE),
      }));
      if (!equalBytes(hash("commitment", holder, publicKey, newNonce), commitment)) {
        throw new Malformed("The opening does not match the commitment");
      }
      const transcript = hash("transcript", holder, publicKey, newNonce, oldNonce);
      return {
        async seal(typed, keyring) {
          const accepted = !tried && typed.text === codeOf(transcript).text;
          tried = true;
          return accepted ? encrypt(publicKey, transcript, token, keyring) : undefined;
        },
      };
    },
  };
}

async function encrypt(publicKey: Bytes, info: Uint8Array, token: Bytes, keyring: Keyring): Promise<Bytes> {
  const plaintext = writeFormerSecrets(writeSecret(new Writer().raw(token), keyring.secret), keyring).bytes();
  const recipient = await hpke().DeserializePublicKey(publicKey).catch(malformed("The key is not a point of P-256"));
  const { encapsulatedSecret, ciphertext } = await hpke().Seal(recipient, plaintext, { info });
  return message(encapsulatedSecret, ciphertext);
}

async function decrypt(keys: CryptoKeyPair, info: Uint8Array, sealedMessage: Bytes) {
  const { enc, sealed } = Reader.message(sealedMessage, (reader) => ({
    enc: reader.raw(HPKE_KEY_SIZE),
    sealed: reader.rest(),
  }));
  const plaintext = await hpke().Open(keys, enc, sealed, { info }).catch(malformed("Not sealed for this pairing"));
  return Reader.whole(plaintext, (reader) => ({
    token: reader.raw(NONCE_SIZE),
    keyring: { secret: readSecret(reader), formerSecrets: readFormerSecrets(reader) },
  }));
}

function hash(name: string, { realm, id }: Holder, ...parts: Uint8Array[]): Uint8Array {
  return sha256(frame([`cloakroom/v1/pairing-${name}`, realm, id.encode(), ...parts]));
}

function message(...parts: Uint8Array[]): Bytes {
  return parts.reduce((writer, part) => writer.raw(part), Writer.versioned()).bytes();
}

function malformed(reason: string) {
  return (cause: unknown): never => {
    throw new Malformed(reason, { cause });
  };
}
