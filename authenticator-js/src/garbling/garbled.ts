import type { Bytes } from "../encoding/bytes";
import type { Reader } from "../encoding/reader";
import type { Writer } from "../encoding/writer";
import { addBlock, BLOCK_BYTES, BLOCK_WORDS, bytesOf, pack, type Words, wordsOf } from "../ot/blocks";
import type { Masks } from "./masks";
import type { Plan } from "./plan";
import { DIGEST_BYTES, type Shares } from "./shares";

/** A tag is the upper half of a block. */
export const TAG_WORDS = 2;
export const TAG_BYTES = 8;
/** Of one gate, as sent: two label rows and three tag rows. */
export const TABLE_BYTES = 2 * BLOCK_BYTES + 3 * TAG_BYTES;
/** A gate's rows: the one that counts if the left operand's masked bit is 1, the right's, and the one that always does. */
export const ROWS = 3;

/** A garbled circuit with the evaluator's shares added in. It serves once. */
export interface Garbled {
  readonly session: Bytes;
  /** The tag of the evaluator's Δ. */
  readonly one: Words;
  /** The evaluator's part of the shared inputs' masks. */
  readonly inputMask: Bytes;
  readonly labelRows: Words;
  readonly tagRows: Words;
  readonly outputTags: Words;
}

export function garbledFrom(session: Bytes, delta: Words, masks: Masks, offsets: Shares, tables: Bytes): Garbled {
  const gates = offsets.count;
  const sent = wordsOf(tables);
  const labelRows = new Int32Array(BLOCK_WORDS * ROWS * gates);
  const tagRows = sent.slice(2 * BLOCK_WORDS * gates);
  const outputTags = new Int32Array(TAG_WORDS * masks.outputs.count);
  const block = new Int32Array(BLOCK_WORDS);
  const addTag = (tags: Words, to: number, secrets: Shares, from: number) => {
    secrets.addTimesDelta(block.fill(0), 0, from, delta);
    tags[TAG_WORDS * to] = (tags[TAG_WORDS * to] as number) ^ (block[2] as number);
    tags[TAG_WORDS * to + 1] = (tags[TAG_WORDS * to + 1] as number) ^ (block[3] as number);
  };
  for (const [row, secrets] of [masks.right, masks.left, offsets].entries()) {
    for (let gate = 0; gate < gates; gate++) {
      if (row < 2) addBlock(labelRows, ROWS * gate + row, sent, 2 * gate + row);
      addBlock(labelRows, ROWS * gate + row, secrets.macs, gate);
      addTag(tagRows, ROWS * gate + row, secrets, gate);
    }
  }
  for (let i = 0; i < masks.outputs.count; i++) addTag(outputTags, i, masks.outputs, i);
  return { session, one: delta.slice(TAG_WORDS), inputMask: pack(masks.inputs.bits), labelRows, tagRows, outputTags };
}

export function writeGarbled(writer: Writer, garbled: Garbled): Writer {
  const { session, inputMask, one, labelRows, tagRows, outputTags } = garbled;
  return [one, labelRows, tagRows, outputTags].reduce(
    (next, words) => next.raw(bytesOf(words)),
    writer.raw(session).raw(inputMask),
  );
}

export function readGarbled(reader: Reader, { circuit, sharedInputs }: Plan): Garbled {
  return {
    session: reader.raw(DIGEST_BYTES),
    inputMask: reader.raw(Math.ceil(sharedInputs / 8)),
    one: wordsOf(reader.raw(TAG_BYTES)),
    labelRows: wordsOf(reader.raw(BLOCK_BYTES * ROWS * circuit.andCount)),
    tagRows: wordsOf(reader.raw(TAG_BYTES * ROWS * circuit.andCount)),
    outputTags: wordsOf(reader.raw(TAG_BYTES * circuit.outputs.length)),
  };
}
