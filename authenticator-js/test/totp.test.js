import { createHash, createHmac } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Malformed, toBase64Url, toUtf8 } from "../src/encoding/bytes";
import { Scalar } from "../src/groups/scalar";
import { xor } from "../src/ot/blocks";
import { IdList, pointOf } from "../src/passwords/ids";
import { openRecord } from "../src/passwords/login";
import { ALGORITHMS } from "../src/totp/algorithms";
import { planFor } from "../src/totp/circuit";
import { startCodeLogin } from "../src/totp/login";
import { prepare, readPrepared } from "../src/totp/preparation";
import { MAX_PERIOD, shiftShare, splitSecret } from "../src/totp/secret";
import { run } from "./support/circuit";
import { answerCodeLogin, beginPreparation, readCodeLogin } from "./support/code-log";
import { flipBit, seededRandom } from "./support/fixtures";

const VECTORS = new URL("../../vectors/totp.json", import.meta.url);
const VALID = 2 ** 31;
const rfcKey = (length) => toUtf8("1234567890".repeat(7).slice(0, length));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("base64url");

function platformCode({ key, algorithm, period }, time) {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(time / period)));
  const mac = createHmac(algorithm, key).update(counter).digest();
  return mac.readUInt32BE(mac.at(-1) & 15) % VALID;
}

function secretOf(codeKey) {
  const { own, log } = splitSecret(codeKey, seededRandom("secret"));
  return xor(own, log);
}

function outputOf(suite, secret, time) {
  const { circuit, sharedInputs } = planFor(suite);
  const input = Buffer.concat([secret.subarray(0, sharedInputs / 8), Buffer.alloc(5)]);
  input.writeUIntLE(time, sharedInputs / 8, 5);
  return Buffer.from(run(circuit, input)).readUInt32LE();
}

describe("the circuit", () => {
  test.each([
    ["SHA1", 20, [94287082, 7081804, 14050471, 89005924, 69279037, 65353130]],
    ["SHA256", 32, [46119246, 68084774, 67062674, 91819424, 90698825, 77737706]],
    ["SHA512", 64, [90693936, 25091201, 99943326, 93441116, 38618901, 47863826]],
  ])("gives RFC 6238's codes for %s", (algorithm, length, codes) => {
    const secret = secretOf({ key: rfcKey(length), algorithm, period: 30 });
    const times = [59, 1111111109, 1111111111, 1234567890, 2000000000, 20000000000];
    const suite = 1 << ALGORITHMS.indexOf(algorithm);

    expect(times.map((time) => (outputOf(suite, secret, time) - VALID) % 1e8)).toEqual(codes);
  });

  test("agrees with the platform's HMAC for any key, algorithm, period and time", () => {
    const codeKeys = fc.record({
      key: fc.uint8Array({ minLength: 1, maxLength: 200, size: "max" }),
      algorithm: fc.constantFrom(...ALGORITHMS),
      period: fc.integer({ min: 1, max: MAX_PERIOD }),
    });

    fc.assert(
      fc.property(codeKeys, fc.integer({ min: 0, max: 2 ** 40 - 1 }), (codeKey, time) => {
        expect(outputOf(7, secretOf(codeKey), time)).toBe(VALID + platformCode(codeKey, time));
      }),
      { numRuns: 24 },
    );
  });

  test("gives nothing for a secret with anything added, such as a shorter period", () => {
    const secret = secretOf({ key: rfcKey(20), algorithm: "SHA1", period: 31 });

    for (let byte = 0; byte < 54; byte++) expect(outputOf(1, flipBit(secret, byte), 59)).toBe(0);
  });

  test.each([0, 1.5, MAX_PERIOD + 1])("takes no period of %d seconds", (period) => {
    expect(() => secretOf({ key: rfcKey(20), algorithm: "SHA1", period })).toThrow("A period must have");
  });

  test("gives nothing for an algorithm outside the suite", () => {
    expect(outputOf(1, secretOf({ key: rfcKey(32), algorithm: "SHA256", period: 30 }), 59)).toBe(0);
    expect(outputOf(2, secretOf({ key: rfcKey(20), algorithm: "SHA1", period: 30 }), 59)).toBe(0);
  });
});

test.each([0, 8])("a preparation for the unknown suite %i is malformed", (suite) => {
  expect(() => readPrepared(Uint8Array.of(1, suite))).toThrow(Malformed);
});

describe("a login", () => {
  const [context, time] = [toUtf8("context"), 1111111109];
  const codeKeys = [20, 10, 70].map((length) => ({ key: rfcKey(length), algorithm: "SHA1", period: 30 }));
  let made;

  /** The product uses a preparation once. These tests share one, because it takes seconds. */
  function fixture() {
    made ??= (async () => {
      const random = seededRandom("entries");
      const entries = codeKeys.map((codeKey) => ({ id: random(16), ...splitSecret(codeKey, random) }));
      const log = beginPreparation(1, context, seededRandom("log"));
      const messages = [];
      const exchange = async (_, message) => {
        messages.push(message, await log.next(message));
        return messages.at(-1);
      };
      const prepared = await prepare({ suite: 1, context, exchange }, seededRandom("vault"));
      return { entries, log, prepared, messages, archiveSecret: Scalar.random(random) };
    })();
    return made;
  }

  async function logIn(index, { share = (own) => own, logShare = (entry) => entry.log, logTime = time } = {}) {
    const { entries, log, prepared, archiveSecret } = await fixture();
    const { id, own } = entries[index];
    const list = new IdList(entries.map((entry) => entry.id));
    const input = { prepared, list, id, share: share(own), archiveSecret, time, context };
    const login = startCodeLogin(input, seededRandom("login"));
    const shareOf = (asked) => logShare(entries.find((entry) => String(entry.id) === String(asked)));
    const read = { ...readCodeLogin(login.request), time: logTime };
    const answer = await answerCodeLogin(log, read, shareOf, seededRandom("answer"));
    return { login, answer, code: () => login.finish(answer) };
  }

  test("gives each entry's code, with a record that names it", { timeout: 60_000 }, async () => {
    const { entries, archiveSecret } = await fixture();

    for (const [index, { id }] of entries.entries()) {
      const { login, code } = await logIn(index);
      expect(await code()).toBe(platformCode(codeKeys[index], time));
      expect(openRecord(archiveSecret, login.record).equals(pointOf(id))).toBe(true);
    }
  });

  test("takes both shares shifted, and not one alone", async () => {
    const { entries } = await fixture();
    const seeds = [new Uint8Array(32).fill(1), new Uint8Array(32).fill(2)];
    const logShare = ({ id, log }) => shiftShare(log, id, seeds);
    const share = (own) => shiftShare(own, entries[0].id, seeds);

    expect(await (await logIn(0, { share, logShare })).code()).toBe(platformCode(codeKeys[0], time));
    await expect((await logIn(0, { logShare })).code()).rejects.toThrow("not the one that it was given");
  });

  test("gives no code for one entry under another's record", async () => {
    const { entries } = await fixture();

    await expect((await logIn(0, { share: () => entries[1].own })).code()).rejects.toThrow("not the one");
  });

  test("gives no code for another time than the one that was asked for", async () => {
    await expect((await logIn(0, { logTime: time + 86_400 })).code()).rejects.toThrow("tampered");
  });

  test("starts no login for an id outside the list", async () => {
    const { entries, prepared, archiveSecret } = await fixture();
    const [{ id, own }, other] = entries;
    const input = { prepared, list: new IdList([other.id]), id, share: own, archiveSecret, time, context };

    expect(() => startCodeLogin(input, seededRandom("login"))).toThrow("not in the list");
  });

  test("takes a missing row for a spoiled one", async () => {
    await expect((await logIn(0, { logShare: () => undefined })).code()).rejects.toThrow("tampered");
  });

  test("reproduces the vectors that Java reads", async () => {
    const { entries, messages, archiveSecret } = await fixture();
    const { login, answer, code } = await logIn(0);
    const vectors = {
      andGates: [1, 2, 3, 4, 5, 6, 7].map((suite) => planFor(suite).circuit.andCount),
      andOrder: [1, 7].map((suite) => sha256(andOperands(suite))),
      entries: entries.map(({ id, own, log }) => ({
        id: toBase64Url(id),
        own: toBase64Url(own),
        log: toBase64Url(log),
      })),
      shifted: toBase64Url(shiftShare(entries[0].log, entries[0].id, [new Uint8Array(32).fill(1)])),
      archiveSecret: toBase64Url(archiveSecret.encode()),
      messages: messages.map(sha256),
      login: toBase64Url(login.request),
      answer: sha256(answer),
      code: await code(),
    };
    if (process.env.VECTORS_WRITE) writeFileSync(VECTORS, `${JSON.stringify(vectors, null, 2)}\n`);

    expect(vectors).toEqual(JSON.parse(readFileSync(VECTORS, "utf8")));
  });
});

/** Each AND gate's operands for a fixed input, which differ if the gates' order does. */
function andOperands(suite) {
  const { circuit } = planFor(suite);
  const operands = [];
  run(circuit, seededRandom("input")(circuit.inputCount / 8), (left, right) => operands.push(left + 2 * right));
  return Uint8Array.from(operands);
}
