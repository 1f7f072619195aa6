import { expect, test } from "vitest";
import corpus from "../../vectors/audit.json";
import { startDeposit } from "../src/audit/deposit";
import { openSite, sealSite } from "../src/audit/sealed-site";
import { proveReading, visitorOf } from "../src/audit/visit";
import { fromBase64Url, Malformed, toBase64Url } from "../src/encoding/bytes";
import { G1 } from "../src/groups/points";
import { termsFor } from "../src/receipt/terms";
import { decodeRequest } from "../src/signon/request";
import { show } from "../src/signon/response";
import { proveLogin, recordedAs } from "../src/subscription/login";
import { credentialUnder } from "./support/audited-credential";
import { flipBit, seededRandom } from "./support/fixtures";

const { now, signOns, reading, seat } = corpus;

const credentials = await Promise.all(signOns.map(({ audit }) => credentialUnder(audit)));
const [withoutAuditors, credential] = credentials;

test.for([0, 1])("the deposit and the sign-on %i are Java's", async (index) => {
  const vector = signOns[index];
  const [request, random] = [decodeRequest(fromBase64Url(vector.request)), seededRandom(vector.seed)];
  const deposit = await startDeposit(credentials[index], { ...request, time: now }, random);
  const { receipt } = deposit.finish(fromBase64Url(vector.answer));

  expect(toBase64Url(deposit.message)).toBe(vector.deposit);
  expect(toBase64Url(show(request, credentials[index], [], random, { receipt }))).toBe(vector.response);
});

test("a reading is Java's", () => {
  const message = proveReading(visitorOf(credential, now), reading.from, seededRandom(reading.seed));
  expect(toBase64Url(message)).toBe(reading.message);
});

test("a seat's login with its receipt is Java's", async () => {
  const service = credential.facts.services.find(({ name }) => name === seat.service);
  const [terms, random] = [{ ...seat, service, nonce: fromBase64Url(seat.nonce) }, seededRandom(seat.seed)];
  const record = { origin: service.origin, nonce: recordedAs(credential, terms), time: now };
  const { receipt } = (await startDeposit(credential, record, random)).finish(fromBase64Url(seat.answer));

  expect(toBase64Url(proveLogin(credential, { ...terms, receipt }, random))).toBe(seat.login);
});

test("a receipt for another record or another time is not passed on", async () => {
  const vector = signOns[1];
  const request = decodeRequest(fromBase64Url(vector.request));
  const deposit = await startDeposit(credential, { ...request, time: now }, seededRandom(vector.seed));

  expect(() => deposit.finish(fromBase64Url(seat.answer))).toThrow(Malformed);
  expect(() => deposit.finish(flipBit(fromBase64Url(vector.answer), 8))).toThrow(Malformed);
});

test("a receipt that the log has dated as it likes is not passed on", async () => {
  const vector = signOns[0];
  const request = decodeRequest(fromBase64Url(vector.request));
  const deposit = await startDeposit(withoutAuditors, { ...request, time: now - 601 }, seededRandom(vector.seed));

  expect(() => deposit.finish(fromBase64Url(vector.answer))).toThrow("another time");
});

test("a site can demand only the terms that the realm has signed", () => {
  const { audit } = decodeRequest(fromBase64Url(signOns[1].request));

  expect(termsFor(audit, credential.facts.audit)).toBe(credential.facts.audit);
  expect(termsFor(audit, withoutAuditors.facts.audit)).toBeNull();
  expect(termsFor(audit, undefined)).toBeNull();
  expect(termsFor({ ...audit, logKey: G1.generator.encode() }, credential.facts.audit)).toBeNull();
});

test("a log that is not reached securely is refused", async () => {
  await expect(credentialUnder({ ...reading.audit, log: "http://log.example" })).rejects.toThrow(Malformed);
});

test("a record opens under its key alone, even the identity, and only to an origin", async () => {
  const [identity, nonce] = [G1.generator.over(G1.generator), new Uint8Array(32)];
  const sealed = await sealSite(identity, "https://shop.example", nonce);

  expect([await openSite(identity, sealed), await openSite(G1.generator, sealed)]).toEqual([
    "https://shop.example",
    undefined,
  ]);
  expect(await openSite(identity, await sealSite(identity, "Your bank <b>", nonce))).toBeUndefined();
});
