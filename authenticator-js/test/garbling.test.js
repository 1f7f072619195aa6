import { sha256 } from "@noble/hashes/sha2.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CircuitBuilder, TRUE } from "../src/circuit/circuit";
import { multiply } from "../src/circuit/field";
import { digest } from "../src/encoding/digest";
import { evaluate } from "../src/garbling/evaluation";
import { planOf } from "../src/garbling/plan";
import { prepareToEvaluate } from "../src/garbling/preparation";
import { linearHash } from "../src/ot/aes";
import { BaseReceiver, BaseSender } from "../src/ot/base";
import { addBlock, bitOf, transpose, unpack, wordsOf, xor } from "../src/ot/blocks";
import { hold, keep } from "../src/ot/extension";
import { LEAVES_BYTES } from "../src/ot/leaves";
import { run } from "./support/circuit";
import { flipBit, seededRandom } from "./support/fixtures";
import { Garbler } from "./support/garbler";

const CONTEXT = Uint8Array.of(1);
const join = (...parts) => Uint8Array.from(Buffer.concat(parts));

/** An input other than 0 that a linear map takes to 0, by Gaussian elimination. */
async function kernelOf(map, length) {
  const pivots = new Map();
  for (let bit = 0; ; bit++) {
    let input = new Uint8Array(length).map((_, index) => (index === bit >> 3 ? 1 << (bit & 7) : 0));
    let output = await map(input);
    for (const [position, row] of pivots) {
      if (bitOf(output, position)) [input, output] = [xor(input, row.input), xor(output, row.output)];
    }
    const position = unpack(output, 128).indexOf(1);
    if (position < 0) return input;
    pivots.set(position, { input, output });
  }
}

describe("oblivious transfer", () => {
  const COUNT = 300;
  let made;
  const base = () => {
    if (made) return made;
    const random = seededRandom("base");
    const [sender, receiver] = [new BaseSender(CONTEXT, random), new BaseReceiver(CONTEXT, random(16), random)];
    made = { pairs: sender.keys(receiver.pairs), chosen: receiver.keys(sender.publicKey), delta: receiver.choices };
    return made;
  };
  const [GROUP, COLUMN] = [LEAVES_BYTES / 32, 64];
  const held = () => hold(CONTEXT, base().pairs, COUNT, seededRandom("leaves"));
  const kept = (...offer) => keep(CONTEXT, base().chosen, base().delta, COUNT, join(...offer));
  const extend = async (cheat) => {
    const holder = await held();
    await cheat?.(holder.body);
    return { held: holder, keys: await kept(holder.body, await holder.check(holder.body)) };
  };

  test("transposes", () => {
    const random = seededRandom("columns");
    const columns = Array.from({ length: 128 }, () => random(12));
    const blocks = new Uint8Array(transpose(columns.map(wordsOf), 70).slice().buffer);

    for (const [j, column] of columns.entries()) {
      const bits = Array.from({ length: 70 }, (_, i) => i);
      expect(bits.map((i) => bitOf(blocks, 128 * i + j))).toEqual(bits.map((i) => bitOf(column, i)));
    }
  });

  test("gives the receiver the chosen key of each pair, and not the other", () => {
    const { pairs, chosen, delta } = base();

    expect(chosen).toEqual(pairs.map((pair, i) => pair[bitOf(delta, i)]));
    expect(new Set(pairs.flat().map(String)).size).toBe(256);
  });

  test("gives MACs that are the keys plus the bits times Δ", async () => {
    const { held, keys } = await extend();
    for (let i = 0; i < COUNT; i++) addBlock(keys, i, wordsOf(base().delta), 0, held.bits[i]);

    expect(keys).toEqual(held.macs);
    expect(new Set(held.bits)).toEqual(new Set([0, 1]));
  });

  test.each([1, 16, 31])(
    "catches a holder who chooses differently in group %i, and hashes what it sent",
    async (group) => {
      const cheat = (body) => {
        body[GROUP + group * (GROUP + COLUMN) - COLUMN] ^= 1;
      };

      await expect(extend(cheat)).rejects.toThrow("choices are inconsistent");
    },
  );

  test("catches a holder whose error is invisible to the hash of its honest offer", async () => {
    const { body, check } = await held();
    const hashes = await check(body);
    const hash = await linearHash(digest("cloakroom/v1/ot/check", CONTEXT, sha256(body)));
    const error = await kernelOf(
      async (data) => xor(await hash(0, data), await hash(0, new Uint8Array(COLUMN))),
      COLUMN,
    );
    body.set(xor(body.subarray(-COLUMN), error), body.length - COLUMN);

    await expect(kept(body, hashes)).rejects.toThrow("choices are inconsistent");
  });

  test.each([0, 8, 63, 127, 128])("checks hash %i", async (index) => {
    const { body, check } = await held();

    await expect(kept(body, flipBit(await check(body), 16 * index + 15))).rejects.toThrow("choices are inconsistent");
  });

  test.each([0, 31])("catches a holder who sends two seeds for one leaf of group %i", async (group) => {
    const start = group * GROUP + Math.max(0, group - 1) * COLUMN;
    const cheat = (body) => {
      for (let leaf = 0; leaf < 16; leaf++) body[start + 96 * leaf + 32] ^= 1;
    };

    await expect(extend(cheat)).rejects.toThrow("does not fit its commitment");
  });
});

describe("authenticated garbling", () => {
  const builder = new CircuitBuilder(104);
  const product = multiply(builder, builder.inputs(0, 48), builder.inputs(48, 48));
  const mixed = builder.inputs(96, 8).map((wire, bit) => builder.and(builder.xor(wire, TRUE), product[bit]));
  const plan = planOf(builder.build([...product, ...mixed]), 96);
  const gates = plan.circuit.andCount;

  async function prepared(cheat, tamper = (_, answer) => answer) {
    const garbler = new Garbler(plan, CONTEXT, seededRandom("garbler"), cheat);
    const exchange = async (step, message) => tamper(step, await garbler.next(message));
    const garbled = await prepareToEvaluate(plan, CONTEXT, exchange, seededRandom("evaluator"));
    return (own, theirs, known, release = () => garbler.release(known)) =>
      evaluate(plan, garbled, garbler.input(xor(garbled.inputMask, own), theirs), known, release(garbler));
  }
  const random = seededRandom("inputs");
  const [own, theirs, known] = [random(12), random(12), random(1)];
  const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });
  let honest;

  test("computes what the circuit does", async () => {
    honest = await prepared();

    fc.assert(
      fc.property(bytes(12), bytes(12), bytes(1), (left, right, open) => {
        expect(honest(left, right, open)).toEqual(run(plan.circuit, join(xor(left, right), open)));
      }),
    );
  });

  test("refuses the labels of another public input, and a wrong tag on an output's mask", () => {
    const other = (garbler) => garbler.release(flipBit(known, 0));
    const wrongTag = (byte) => (garbler) => flipBit(garbler.release(known), 8 * 16 + byte);

    expect(() => honest(own, theirs, known, other)).toThrow("tampered");
    for (let byte = 0; byte < 8 * plan.circuit.outputs.length; byte++) {
      expect(() => honest(own, theirs, known, wrongTag(byte))).toThrow("tampered");
    }
  });

  test("catches a garbler who guesses at the triples", async () => {
    const rows = (sent) => {
      for (let triple = 0; triple < 64; triple++) sent[16 * triple + 1] ^= 1;
    };

    await expect(prepared({ rows })).rejects.toThrow("not products");
  });

  test("catches a garbler who opens another bit", async () => {
    const opened = ({ bits }) => {
      bits[3] ^= 1;
    };

    await expect(prepared({ opened })).rejects.toThrow("does not fit its MAC");
  });

  test("catches a garbler who garbles NAND in place of AND, with labels to match", async () => {
    const offsets = ({ bits, macs }) => {
      bits[gates - 1] ^= 1;
      // The best that it can do for the tag is to guess the evaluator's Δ.
      macs[4 * (gates - 1) + 2] ^= 0x1234;
    };
    const cheating = await prepared({ offsets });

    expect(() => cheating(own, theirs, known)).toThrow("tampered");
  });

  test("catches tampered label rows", async () => {
    const spoil = (byte, i, { length }) => byte ^ Number(i >= length - 56 * gates && i < length - 24 * gates);
    const cheating = await prepared({}, (step, answer) => (step === 3 ? answer.map(spoil) : answer));

    expect(() => cheating(own, theirs, known)).toThrow("tampered");
  });
});
