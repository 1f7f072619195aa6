import { type Bytes, Malformed } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import { G1, G2, pairingsEqual, product } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { prove, relationOf } from "../proof/prover";
import { checkIssuedWitness } from "../revocation/witness";
import { attributeMessage, sinceMessage } from "./attribute";
import type { Credential } from "./credential";
import { isLive, OutOfTime } from "./expiry";
import { deviceAnchorBase, type Holder, type Secrets, userAnchorBase } from "./holder";
import type { IssuerKey } from "./issuer-key";
import { MESSAGE } from "./layout";

export interface Application {
  readonly key: IssuerKey;
  readonly holder: Holder;
  readonly secrets: Secrets;
  /** Empty once a secret is pinned. */
  readonly backup: Bytes;
}

export interface PendingIssuance extends Application {
  readonly request: Bytes;
  readonly blinding: Scalar;
}

export function requestIssuance(application: Application, random: Random): PendingIssuance {
  const { key, holder, secrets, backup } = application;
  const blinding = Scalar.random(random);
  const values = new Map(Object.entries({ b: blinding, s: secrets.user, d: secrets.device }));
  const commitmentTerms = [
    { base: G1.generator, witness: "b" },
    { base: at(key.bases, MESSAGE.userSecret).y, witness: "s" },
    { base: at(key.bases, MESSAGE.deviceSecret).y, witness: "d" },
  ];
  const relations = [
    relationOf(commitmentTerms, values),
    relationOf([{ base: userAnchorBase(holder), witness: "s" }], values),
    relationOf([{ base: deviceAnchorBase(holder), witness: "d" }], values),
  ];
  const writer = Writer.versioned()
    .raw(key.id)
    .elements(...relations.map(({ target }) => target))
    .blob(backup);
  const proof = prove({ label: "cloakroom/v1/issuance", context: [writer.bytes()], relations }, values, random);
  return { ...application, blinding, request: writer.raw(proof).bytes() };
}

/** Unblinds and verifies the issuer's response. Throws `Malformed` or `OutOfTime`. */
export function checkIssuance(pending: PendingIssuance, response: Uint8Array, now: number): Credential {
  const { key, holder, secrets, blinding } = pending;
  const { attributes, period } = key.schema;
  const { sigma1, blindSigma2, accumulatorKey, witness, handle, since, expiry, values } = Reader.message(
    response,
    (reader) => ({
      sigma1: reader.element(G1),
      blindSigma2: reader.element(G1),
      accumulatorKey: reader.element(G2),
      witness: reader.element(G1),
      handle: reader.element(Scalar),
      since: reader.u32(),
      expiry: reader.u64(),
      values: attributes.map(() => reader.optionalText()),
    }),
  );
  const messages = [
    ...[secrets.user, secrets.device, holder.id, handle, sinceMessage(since), Scalar.of(expiry)],
    ...attributes.map((attribute, index) => attributeMessage(attribute, at(values, index))),
  ];
  const sigma2 = blindSigma2.over(sigma1.pow(blinding));
  const commitmentTilde = product(key.bases.map(({ yTilde }, index) => yTilde.powBlinded(at(messages, index))));

  if (!pairingsEqual(sigma1, key.xTilde.times(commitmentTilde), sigma2, G2.generator)) {
    throw new Malformed("The credential's signature is invalid");
  }
  if (expiry % period !== 0) throw new Malformed("The credential's expiry is not shared by the realm");
  if (!isLive(expiry, period, now)) throw new OutOfTime("The credential's expiry is not live");

  const bases = key.bases.map(({ y }) => y);
  const commitment = product(bases.map((base, index) => base.powBlinded(at(messages, index))));
  const facts = {
    keyId: key.id,
    schema: key.schema,
    since,
    expiry,
    revocable: key.revocable,
    committees: key.committees,
    audit: key.audit,
    services: key.services,
    values,
  };
  const revocation = {
    listKey: key.listKey.encode(),
    witnesses: checkIssuedWitness(facts, handle, accumulatorKey, witness),
  };
  return {
    facts,
    bases,
    messages,
    sigma1,
    sigma2,
    commitment,
    commitmentTilde,
    ...revocation,
  } as unknown as Credential;
}
