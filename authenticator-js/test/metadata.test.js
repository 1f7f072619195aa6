import { generateKeyPair, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { OutOfTime } from "../src/credential/expiry";
import { verifyMetadata } from "../src/credential/metadata";
import { Malformed } from "../src/encoding/bytes";
import { ATTRIBUTES, NOW } from "./support/fixtures";
import { TestIssuer } from "./support/issuer";
import { ISSUER, JWKS, signJwt } from "./support/keycloak";

const issuer = new TestIssuer();
const claims = issuer.claims(ISSUER, NOW);
const [key] = claims.keys;
const withKey = (change) => signJwt({ ...claims, keys: [{ ...key, ...change }] });
const verify = async (jwt, jwks = JWKS) => verifyMetadata(await jwt, jwks, ISSUER, NOW);

/** Metadata whose key id is right, so that only the fault in the schema can refuse it. */
const withAttributes = (attributes) => signJwt(new TestIssuer({ attributes }).claims(ISSUER, NOW));

test("the first key signs", async () => {
  const [older] = new TestIssuer({ seed: "older" }).claims(ISSUER, NOW).keys;
  expect((await verify(signJwt({ ...claims, keys: [key, older] }))).signingKey).toEqual(issuer.published);
});

test("the realm's name cannot reverse the wallet's words, or add a line to a recovery key's file", async () => {
  const { name } = await verify(signJwt({ ...claims, name: "=בנק <b>\u2069\u202e\n" }));
  expect(name).toBe(`=בנק <b>${"\ufffd".repeat(3)}`);
});

test.for([
  ["a stranger's signature", async () => signJwt(claims, { key: (await generateKeyPair("RS256")).privateKey })],
  ["no signature", () => new UnsecuredJWT(claims).encode()],
  ["another type of token", () => signJwt(claims, { typ: "JWT" })],
  ["another issuer", () => signJwt({ ...claims, iss: `${ISSUER}2` })],
  ["no expiry", () => signJwt({ ...claims, exp: undefined })],
  ["another version", () => signJwt({ ...claims, version: 2 })],
  ["no key", () => signJwt({ ...claims, keys: [] })],
  ["three keys", () => signJwt({ ...claims, keys: [key, key, key] })],
  ["a wrong key id", () => withKey({ id: "A".repeat(43) })],
  ["a wrong id on the second key", () => signJwt({ ...claims, keys: [key, { ...key, id: "A".repeat(43) }] })],
  ["a personal period under the shared id", () => withKey({ period: key.period + 1 })],
  ["another schema under the shared id", () => withKey({ attributes: ATTRIBUTES.toReversed() })],
  ["a short realm id", () => signJwt(new TestIssuer({ realm: new Uint8Array(15) }).claims(ISSUER, NOW))],
  ["a repeated attribute", () => withAttributes([ATTRIBUTES[0], ATTRIBUTES[0]])],
  ["a bad attribute name", () => withAttributes([{ ...ATTRIBUTES[0], name: "first name" }])],
  ["an unknown type", () => withAttributes([{ ...ATTRIBUTES[0], type: "constructor" }])],
  ["too wide a date", () => withAttributes([{ ...ATTRIBUTES[1], bits: 65 }])],
  ["an HTML page", () => "<html>"],
])("metadata with %s is refused", async ([, jwt]) => {
  await expect(verify(jwt())).rejects.toThrow(Malformed);
});

test("another algorithm is refused even with a published key", async () => {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const jwks = { keys: [await crypto.subtle.exportKey("jwk", publicKey)] };
  await expect(verify(signJwt(claims, { alg: "ES256", key: privateKey }), jwks)).rejects.toThrow(Malformed);
});

test("expired metadata points to the clock", async () => {
  await expect(verify(signJwt({ ...claims, exp: NOW }))).rejects.toThrow(OutOfTime);
});
