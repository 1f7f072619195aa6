import { concatBytes } from "@noble/hashes/utils.js";
import { FIRST_INPUT, GATE_WIDTH, TRUE } from "../../src/circuit/circuit";
import { equalBytes, Malformed } from "../../src/encoding/bytes";
import { Reader } from "../../src/encoding/reader";
import { BlockHash, Use } from "../../src/garbling/block-hash";
import { Buckets, commitmentTo } from "../../src/garbling/buckets";
import { masksOf } from "../../src/garbling/masks";
import { Party } from "../../src/garbling/party";
import { Shares } from "../../src/garbling/shares";
import { LeakyTriples } from "../../src/garbling/triples";
import { stream } from "../../src/ot/aes";
import { addBlock, bitOf, bytesOf, copyBlock, pack, wordsOf, xor } from "../../src/ot/blocks";
import { offerBytes } from "../../src/ot/extension";

const parts = (message, ...lengths) => Reader.whole(message, (reader) => lengths.map((length) => reader.raw(length)));

/**
 * The garbler of docs/protocol/two-party.md, which in the product only the log's Java runs. `cheat` may change the offer's body
 * before its check is computed, the triples' rows, and the secrets before they are opened.
 */
export class Garbler {
  constructor(plan, context, random, cheat = {}) {
    this.plan = plan;
    this.steps = this.run(plan, context, random, cheat);
    this.steps.next();
  }

  async next(message) {
    return concatBytes(...(await this.steps.next(message)).value);
  }

  async *run(plan, context, random, cheat) {
    const hello = yield;
    const party = new Party(true, context, random);
    const session = party.sessionWith(hello);
    const held = await party.hold(hello, plan.secrets);
    cheat.body?.(held.body);
    const second = yield [party.hello, held.body, await held.check(held.body)];

    const [offer, rows] = parts(second, offerBytes(plan.secrets), 16 * plan.triples);
    const masks = masksOf(plan, party.secrets(held, await party.keep(hello, plan.secrets, offer)));
    const hash = new BlockHash(session);
    const triples = new LeakyTriples(party, hash, masks.unused);
    const ownRows = triples.rows();
    cheat.rows?.(ownRows);
    const [lowest, commitment] = parts(yield [ownRows, triples.absorb(rows)], Math.ceil(plan.triples / 8), 32);

    const [digest, ownNonce] = [await triples.correct(lowest), random(32)];
    const last = yield [digest, ownNonce];

    const [nonce, opening] = parts(last, 32, Shares.openingBytes(plan.triples + plan.circuit.andCount));
    if (!equalBytes(commitment, commitmentTo(session, digest, nonce))) throw new Malformed("The evaluator cheats");
    const buckets = await Buckets.drawn(triples, masks, nonce, ownNonce);
    const offsets = buckets.offsets(await buckets.toOpen.open(opening, party.delta));
    cheat.opened?.(buckets.toOpen);
    cheat.offsets?.(offsets);
    const zeros = wordsOf(await stream(random(32), 16 * plan.circuit.inputCount));
    Object.assign(this, { delta: party.delta, zeros, inputMask: pack(masks.inputs.bits) });
    this.outputTags = bytesOf(masks.outputs.macs.filter((_, word) => word & 2));
    yield [await buckets.toOpen.opening(), ...this.garble(hash, masks, offsets)];
  }

  /** The masked bits of `share` plus the evaluator's `masked`, and their labels. */
  input(masked, share) {
    const bits = xor(xor(this.inputMask, masked), share);
    return concatBytes(bits, this.labels(0, this.plan.sharedInputs, bits));
  }

  release(publicInput) {
    const { circuit, sharedInputs } = this.plan;
    return concatBytes(this.labels(sharedInputs, circuit.inputCount - sharedInputs, publicInput), this.outputTags);
  }

  labels(from, count, bits) {
    const labels = this.zeros.slice(4 * from, 4 * (from + count));
    for (let i = 0; i < count; i++) addBlock(labels, i, this.delta, 0, bitOf(bits, i));
    return bytesOf(labels);
  }

  garble(hash, masks, offsets) {
    const { gates, andCount, registerCount } = this.plan.circuit;
    const { delta } = this;
    const labels = new Int32Array(4 * registerCount);
    labels.set(delta, 4 * TRUE);
    labels.set(this.zeros, 4 * FIRST_INPUT);
    const [labelRows, tagRows] = [new Int32Array(8 * andCount), new Int32Array(12 * andCount)];
    const [result, one, hashed] = [new Int32Array(4), new Int32Array(4), new Int32Array(4)];
    const half = (rows, row, operand, gate, use, sum, to) => {
      hash.add(hashed.fill(0), 0, labels, operand, gate, use);
      addBlock(sum, to, hashed, 0);
      addBlock(rows, row, hashed, 0);
      copyBlock(one, 0, labels, operand);
      addBlock(one, 0, delta, 0);
      hash.add(rows, row, one, 0, gate, use);
    };
    for (let at = 0, gate = 0; at < gates.length; at += GATE_WIDTH) {
      const [left, right, target] = [gates[at], gates[at + 1], gates[at + 2]];
      result.fill(0);
      if (target & 1) {
        half(labelRows, 2 * gate, left, gate, Use.leftLabel, result, 0);
        half(labelRows, 2 * gate + 1, right, gate, Use.rightLabel, result, 0);
        half(tagRows, 3 * gate, left, gate, Use.leftTag, tagRows, 3 * gate + 2);
        half(tagRows, 3 * gate + 1, right, gate, Use.rightTag, tagRows, 3 * gate + 2);
        masks.right.addTimesDelta(labelRows, 2 * gate, gate, delta);
        masks.left.addTimesDelta(labelRows, 2 * gate + 1, gate, delta);
        addBlock(labelRows, 2 * gate + 1, labels, left);
        offsets.addTimesDelta(result, 0, gate, delta);
        addBlock(tagRows, 3 * gate, masks.right.macs, gate);
        addBlock(tagRows, 3 * gate + 1, masks.left.macs, gate);
        addBlock(tagRows, 3 * gate + 2, offsets.macs, gate++);
      } else {
        addBlock(result, 0, labels, left);
        addBlock(result, 0, labels, right);
      }
      copyBlock(labels, target >> 1, result, 0);
    }
    return [bytesOf(labelRows), bytesOf(tagRows.filter((_, word) => word & 2))];
  }
}
