import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import corpus from "../../vectors/passwords.json";
import { fromBase64Url, Malformed, toBase64Url } from "../src/encoding/bytes";
import { Writer } from "../src/encoding/writer";
import { G1 } from "../src/groups/points";
import { Scalar } from "../src/groups/scalar";
import { readDrawn, readEvaluated } from "../src/passwords/evaluations";
import { IdList, MAX_IDS, pointOf } from "../src/passwords/ids";
import { openRecord, startPasswordLogin } from "../src/passwords/login";
import { prove } from "../src/proof/prover";
import { challenge } from "../src/proof/statement";
import { seededRandom } from "./support/fixtures";

const random = seededRandom("passwords");
const text = (element) => toBase64Url(element.encode());
const [k, archiveSecret] = [corpus.share, corpus.archiveSecret].map((it) => Scalar.decode(fromBase64Url(it)));
const logKey = G1.decode(fromBase64Url(corpus.logKey));
const context = fromBase64Url(corpus.context);
const ids = corpus.entries.map(({ id }) => fromBase64Url(id));
const listOf = (size) => new IdList(ids.slice(0, size));
const start = (list, id, source = random) => startPasswordLogin({ list, id, archiveSecret, logKey, context }, source);

afterEach(() => vi.restoreAllMocks());

describe("the shared vectors", () => {
  test("a draw and an export give the log's values", () => {
    const drawn = readDrawn(fromBase64Url(corpus.drawn), ids.length, logKey);
    const entries = drawn.map(({ id, value }) => ({
      id: toBase64Url(id),
      point: text(pointOf(id)),
      value: text(value),
    }));
    expect(entries).toEqual(corpus.entries);
    const values = readEvaluated(fromBase64Url(corpus.exported), new IdList(ids), logKey);
    expect(values.map(text)).toEqual(corpus.entries.map(({ value }) => value));
  });

  test.for(corpus.accepted)("the login for $name has the bytes that Java verifies", (vector) => {
    const { point, value } = corpus.entries[vector.index];
    const login = start(listOf(vector.size), ids[vector.index], seededRandom(vector.seed));
    expect(toBase64Url(login.request)).toBe(vector.request);
    expect(toBase64Url(login.record)).toBe(vector.record);
    expect(text(login.finish(fromBase64Url(vector.answer)))).toBe(value);
    expect(text(openRecord(archiveSecret, login.record))).toBe(point);
  });
});

describe("a cheating log", () => {
  const other = Scalar.random(random);
  const list = listOf(3);

  /** Proves as well as it can that the values are the bases to the power of `secret`, which belongs to `key`. */
  function powers(name, bases, { secret = k, key = logKey, values = bases.map((base) => base.pow(secret)) } = {}) {
    const power = (target, base) => ({ target, terms: [{ base, witness: "k" }] });
    const relations = [power(key, G1.generator), ...bases.map((base, i) => power(values[i], base))];
    const statement = { label: `cloakroom/v1/password-${name}`, context: [], relations };
    const proof = prove(statement, new Map([["k", secret]]), random);
    return Uint8Array.of(...new Writer().elements(...values).bytes(), ...proof);
  }
  const withIds = (drawn, answer) => Uint8Array.of(...drawn.flatMap((id) => [...id]), ...answer);
  const login = start(list, ids[1]);
  const readers = [
    ["draw", list.points, (answer) => readDrawn(withIds(list.ids, answer), 3, logKey)],
    ["export", list.points, (answer) => readEvaluated(answer, list, logKey)],
    ["answer", [G1.decode(login.record.subarray(G1.SIZE))], login.finish],
  ];

  describe.for(readers)("in its %s", ([name, bases, read]) => {
    const lastChanged = (points, point) => points.with(-1, point);
    const honest = bases.map((base) => base.pow(k));
    const cheats = {
      "uses another k": () => powers(name, bases, { secret: other }),
      "uses another k, and proves that": () => powers(name, bases, { secret: other, key: G1.generator.pow(other) }),
      "uses another k for one value": () =>
        powers(name, bases, { values: lastChanged(honest, bases.at(-1).pow(other)) }),
      "answers for another point": () => powers(name, lastChanged(bases, pointOf(ids[4]))),
      "proves under another label": () => powers("other", bases),
      "adds a byte": () => Uint8Array.of(...powers(name, bases), 0),
      "drops a byte": () => powers(name, bases).slice(0, -1),
    };

    test("is believed when it is honest", () => expect(read(powers(name, bases))).toBeDefined());
    test.for(Object.keys(cheats))("is caught when it %s", (cheat) => {
      const answer = cheats[cheat]();
      expect(() => read(answer)).toThrow(Malformed);
    });
  });

  test("is caught when it draws one id twice, or one that is in use", () => {
    const drawing = (drawn) => withIds(drawn, powers("draw", drawn.map(pointOf)));
    expect(() => readDrawn(drawing([ids[4], ids[4]]), 2, logKey)).toThrow(/twice/);
    const [{ id }] = readDrawn(drawing([ids[0]]), 1, logKey);
    expect(() => new IdList([...list.ids, id])).toThrow(/twice/);
  });

  test("cannot have a login proved against a list that omits the id", () => {
    expect(() => start(list, ids[4])).toThrow(/not in the list/);
  });
});

test("a list holds 1 to 8,192 ids of 16 bytes", () => {
  const many = Array.from({ length: MAX_IDS + 1 }, (_, i) => new Writer().u64(0).u64(i).bytes());
  expect(new IdList(many.slice(1)).encode()).toHaveLength(4 + 16 * MAX_IDS);
  for (const bad of [[], many, [new Uint8Array(15)]]) expect(() => new IdList(bad)).toThrow(Malformed);
  expect(() => new IdList(ids, [])).toThrow(RangeError);
});

test("the transcript of the longest export can be hashed", () => {
  const point = { encode: () => new Uint8Array(G1.SIZE) };
  const relations = Array(MAX_IDS + 1).fill({ target: point, terms: [{ base: point, witness: "k" }] });
  expect(challenge({ label: "long", context: [], relations }, Array(MAX_IDS + 1).fill(point))).toBeInstanceOf(Scalar);
});

test("a stored point comes back, unless it is damaged", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 16, maxLength: 16 }), fc.nat(8 * G1.STORED_SIZE - 1), (id, bit) => {
      const stored = pointOf(id).toStored();
      expect(G1.fromStored(stored).encode()).toEqual(pointOf(id).encode());
      expect(() => G1.fromStored(stored.with(bit >> 3, stored[bit >> 3] ^ (1 << (bit & 7))))).toThrow(Malformed);
      expect(() => G1.fromStored(stored.subarray(0, bit >> 3))).toThrow(Malformed);
      expect(() => G1.fromStored(Uint8Array.of(...stored, 0))).toThrow(Malformed);
    }),
    { numRuns: 30 },
  );
});

test("every index costs the same operations, none of them variable-time, on the identity or by a known exponent", () => {
  const list = listOf(5);
  const shapes = list.ids.map((id) => {
    const prototype = Object.getPrototypeOf(G1.prototype);
    const spies = ["pow", "times", "over"].map((name) => vi.spyOn(prototype, name));
    const variableTime = vi.spyOn(G1, "publicProduct");
    start(list, id, seededRandom("one stream"));
    const [pow] = spies;
    expect(variableTime).not.toHaveBeenCalled();
    expect(pow.mock.contexts.filter((point) => point.value.isZero())).toEqual([]);
    const exponents = pow.mock.calls.map(([exponent]) => exponent.toBigInt());
    // The stream gives r, then l, a, s, t and ρ for each bit. The log can narrow each a down to two values.
    const stream = seededRandom("one stream");
    const masks = Array.from({ length: 16 }, () => Scalar.random(stream).toBigInt()).filter((_, i) => i % 5 === 2);
    const telling = [...masks, archiveSecret.toBigInt()];
    expect(exponents.filter((n) => n < 1n << 200n || telling.includes(n))).toEqual([]);
    const counts = spies.map((spy) => spy.mock.calls.length).join();
    vi.restoreAllMocks();
    return counts;
  });
  expect(new Set(shapes).size).toBe(1);
});
