import { FIRST_INPUT, GATE_WIDTH, TRUE } from "../circuit/circuit";
import { type Bytes, Malformed } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { addBlock, BLOCK_BYTES, BLOCK_WORDS, copyBlock, pack, unpack, type Words, wordsOf } from "../ot/blocks";
import { BlockHash, Use } from "./block-hash";
import { type Garbled, ROWS, TAG_BYTES, TAG_WORDS } from "./garbled";
import type { Plan } from "./plan";

/** Of the shared inputs' masked bits and their labels. */
export function inputBytes({ sharedInputs }: Plan): number {
  return Math.ceil(sharedInputs / 8) + BLOCK_BYTES * sharedInputs;
}

/** Of the public inputs' labels, and the garbler's tags on the outputs' masks. */
export function releaseBytes({ circuit, sharedInputs }: Plan): number {
  return BLOCK_BYTES * (circuit.inputCount - sharedInputs) + TAG_BYTES * circuit.outputs.length;
}

/** The circuit's output. Throws `Malformed` if the garbler has cheated in a way that would change it. */
export function evaluate(plan: Plan, garbled: Garbled, input: Bytes, publicInput: Bytes, release: Bytes): Bytes {
  const { circuit, sharedInputs } = plan;
  const publicInputs = circuit.inputCount - sharedInputs;
  const wires = new Evaluation(garbled, circuit.registerCount);
  Reader.whole(input, (reader) => {
    const bits = unpack(reader.raw(Math.ceil(sharedInputs / 8)), sharedInputs);
    wires.set(FIRST_INPUT, bits, reader.raw(BLOCK_BYTES * sharedInputs));
  });
  const outputTags = Reader.whole(release, (reader) => {
    wires.set(FIRST_INPUT + sharedInputs, unpack(publicInput, publicInputs), reader.raw(BLOCK_BYTES * publicInputs));
    return wordsOf(reader.raw(TAG_BYTES * circuit.outputs.length));
  });
  wires.run(circuit.gates);
  const output = circuit.outputs.map((register, index) => wires.unmask(register, index, outputTags));
  if (wires.wrong) throw new Malformed("The garbled circuit has been tampered with");
  return pack(output);
}

/** It runs to the end after a wrong tag, so that its time does not show where that was. */
class Evaluation {
  wrong = 0;
  private readonly bits: Bytes;
  private readonly labels: Words;
  private readonly hash: BlockHash;
  private readonly label = new Int32Array(BLOCK_WORDS);
  private readonly tag = new Int32Array(BLOCK_WORDS);

  constructor(
    private readonly garbled: Garbled,
    registerCount: number,
  ) {
    this.bits = new Uint8Array(registerCount);
    this.bits[TRUE] = 1;
    this.labels = new Int32Array(BLOCK_WORDS * registerCount);
    this.hash = new BlockHash(garbled.session);
  }

  set(register: number, bits: Bytes, labels: Bytes): void {
    this.bits.set(bits, register);
    this.labels.set(wordsOf(labels), BLOCK_WORDS * register);
  }

  run(gates: Int32Array): void {
    const { bits, labels, label } = this;
    for (let at = 0, and = 0; at < gates.length; at += GATE_WIDTH) {
      const left = gates[at] as number;
      const right = gates[at + 1] as number;
      const target = gates[at + 2] as number;
      if (target & 1) {
        bits[target >> 1] = this.and(and++, left, right);
      } else {
        copyBlock(label, 0, labels, left);
        addBlock(label, 0, labels, right);
        bits[target >> 1] = (bits[left] as number) ^ (bits[right] as number);
      }
      copyBlock(labels, target >> 1, label, 0);
    }
  }

  unmask(register: number, index: number, theirTags: Words): number {
    this.tag.fill(0);
    this.addTag(theirTags, index, 1);
    this.addTag(this.garbled.outputTags, index, 1);
    return (this.bits[register] as number) ^ this.bitOfTag();
  }

  /** Leaves the result's label in `label`, and gives its masked bit. */
  private and(gate: number, left: number, right: number): number {
    const { labels, label, tag, hash } = this;
    const { labelRows, tagRows, one } = this.garbled;
    const a = this.bits[left] as number;
    const b = this.bits[right] as number;
    copyBlock(label, 0, labelRows, ROWS * gate + 2);
    tag[2] = 0;
    tag[3] = 0;
    hash.add(label, 0, labels, left, gate, Use.leftLabel);
    hash.addAgain(tag, 0, gate, Use.leftTag);
    hash.add(label, 0, labels, right, gate, Use.rightLabel);
    hash.addAgain(tag, 0, gate, Use.rightTag);
    addBlock(label, 0, labelRows, ROWS * gate, a);
    addBlock(label, 0, labelRows, ROWS * gate + 1, b);
    addBlock(label, 0, labels, left, b);
    this.addTag(tagRows, ROWS * gate, a);
    this.addTag(tagRows, ROWS * gate + 1, b);
    this.addTag(tagRows, ROWS * gate + 2, 1);
    this.addTag(one, 0, a & b);
    return this.bitOfTag();
  }

  private addTag(tags: Words, from: number, bit: number): void {
    const { tag } = this;
    tag[2] = (tag[2] as number) ^ ((tags[TAG_WORDS * from] as number) & -bit);
    tag[3] = (tag[3] as number) ^ ((tags[TAG_WORDS * from + 1] as number) & -bit);
  }

  /** An honest tag is 0 or the evaluator's Δ, which the garbler does not know. */
  private bitOfTag(): number {
    const { tag } = this;
    const bit = Number(((tag[2] as number) | (tag[3] as number)) !== 0);
    this.addTag(this.garbled.one, 0, bit);
    this.wrong |= (tag[2] as number) | (tag[3] as number);
    return bit;
  }
}
