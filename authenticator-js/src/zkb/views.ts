import { sha256 } from "@noble/hashes/sha2.js";
import type { Circuit } from "../circuit/circuit";
import { type Bytes, VERSION } from "../encoding/bytes";

export const SALT_LENGTH = 32;
export const SEED_LENGTH = 16;

const TAPE = 1;
const COMMITMENT = 2;
const HEADER_LENGTH = 4 + SALT_LENGTH + SEED_LENGTH;
const FROM_ZERO = { name: "AES-CTR", counter: new Uint8Array(16), length: 64 };

/**
 * The tapes and commitments of one proof. A party's view is its share of the input, then its share of each AND gate's
 * result. Its tape has the same shape.
 */
export class Views {
  readonly length: number;
  private readonly zeros: Bytes;
  /** WebCrypto copies its input before it returns, so one buffer serves all hashes. */
  private readonly hashed: Bytes;
  private readonly usedInLastByte: number;

  constructor(circuit: Circuit, salt: Bytes) {
    this.length = Math.ceil((circuit.inputCount + circuit.andCount) / 8);
    this.usedInLastByte = 0xff >> (-circuit.andCount & 7);
    this.zeros = new Uint8Array(this.length);
    this.hashed = new Uint8Array(HEADER_LENGTH + this.length);
    this.hashed.set(salt, 4);
  }

  async tape(repetition: number, party: number, seed: Bytes): Promise<Bytes> {
    this.begin(TAPE, repetition, party, seed);
    const secret = sha256(this.hashed.subarray(0, HEADER_LENGTH));
    const key = await crypto.subtle.importKey("raw", secret, "AES-CTR", false, ["encrypt"]);
    const tape = new Uint8Array(await crypto.subtle.encrypt(FROM_ZERO, key, this.zeros));
    tape[this.length - 1] = (tape[this.length - 1] as number) & this.usedInLastByte;
    return tape;
  }

  async commit(repetition: number, party: number, seed: Bytes, view: Bytes): Promise<Bytes> {
    this.begin(COMMITMENT, repetition, party, seed);
    this.hashed.set(view, HEADER_LENGTH);
    return new Uint8Array(await crypto.subtle.digest("SHA-256", this.hashed));
  }

  /** With the salt and the place in each hash, a guess at a seed tests one seed of one proof, and no other. */
  private begin(purpose: number, repetition: number, party: number, seed: Bytes): void {
    this.hashed.set([VERSION, purpose, repetition, party]);
    this.hashed.set(seed, 4 + SALT_LENGTH);
  }
}
