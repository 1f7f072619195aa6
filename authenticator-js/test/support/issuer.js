import { sha256 } from "@noble/hashes/sha2.js";
import { attributeMessage, sinceMessage } from "../../src/credential/attribute";
import { expiryAt } from "../../src/credential/expiry";
import { checkIssuance, requestIssuance } from "../../src/credential/issuance";
import { checkIssuerKey, keyId } from "../../src/credential/issuer-key";
import { toBase64Url } from "../../src/encoding/bytes";
import { Reader } from "../../src/encoding/reader";
import { Writer } from "../../src/encoding/writer";
import { G1, G2, product } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { prove, relationOf } from "../../src/proof/prover";
import { initialValue } from "../../src/revocation/list";
import { ATTRIBUTES, NOW, PERIOD, seededRandom, VALUES } from "./fixtures";

export function decodeIssuanceRequest(bytes) {
  return Reader.message(bytes, (reader) => ({
    keyId: reader.raw(32),
    commitment: reader.element(G1),
    anchor: reader.element(G1),
    deviceAnchor: reader.element(G1),
    backup: reader.blob(),
    proof: reader.raw(4 * 32),
  }));
}

/** Signs whatever it is told to, so that tests can make it cheat. */
export class TestIssuer {
  constructor({ seed = "issuer", realm = new Uint8Array(16).fill(1), attributes = ATTRIBUTES } = {}) {
    this.random = seededRandom(seed);
    this.x = Scalar.random(this.random);
    const ys = Array.from({ length: 6 + attributes.length }, () => Scalar.random(this.random));
    const points = ys.flatMap((y) => [G1.generator.pow(y), G2.generator.pow(y)]);
    [this.listKey, this.alpha] = [Scalar.random(this.random), Scalar.random(this.random)];
    const publicKey = new Writer()
      .elements(G2.generator.pow(this.x), G1.generator.pow(this.listKey), ...points)
      .bytes();
    const schema = { realm, period: PERIOD, attributes };
    this.published = {
      id: keyId(schema, publicKey),
      schema,
      publicKey,
      revocable: false,
      committees: [],
      services: [],
    };
    this.key = checkIssuerKey(this.published);
  }

  claims(issuer, now) {
    const { id, schema, publicKey } = this.published;
    const { realm, period, attributes } = schema;
    const keys = [{ id: toBase64Url(id), period, publicKey: toBase64Url(publicKey), attributes }];
    return {
      version: 1,
      iss: issuer,
      iat: now,
      exp: now + 2 * period,
      realm: toBase64Url(realm),
      name: "Example",
      revocation: this.revocation ?? false,
      committees: this.committees ?? [],
      services: this.services ?? [],
      audit: this.audit,
      keys,
    };
  }

  sign(
    request,
    holderId,
    { now = NOW, expiry = expiryAt(now, PERIOD), values = VALUES, reported = values, since = 20_000, witnessFor } = {},
  ) {
    const [handle, u] = [Scalar.random(this.random), Scalar.random(this.random)];

    const messages = [holderId, handle, sinceMessage(since), Scalar.of(expiry)];
    messages.push(...this.key.schema.attributes.map((attribute, index) => attributeMessage(attribute, values[index])));
    const signed = product([
      G1.generator.pow(this.x),
      decodeIssuanceRequest(request).commitment,
      ...messages.map((message, index) => this.key.bases[index + 2].y.pow(message)),
    ]);
    const witness = this.without(witnessFor ?? handle, initialValue({ keyId: this.key.id, expiry }));
    const writer = Writer.versioned()
      .elements(G1.generator.pow(u), signed.pow(u), G2.generator.pow(this.alpha), witness, handle)
      .u32(since)
      .u64(expiry);
    for (const value of reported) writer.optionalText(value);
    return writer.bytes();
  }

  without(handle, value) {
    return value.pow(handle.plus(this.alpha).inverted());
  }

  /** One signed list as a site serves it, and its state as a request pins it. `falsify` may change any value. */
  list(
    handles,
    {
      expiry = expiryAt(NOW, PERIOD),
      time = NOW,
      maxAge = 28_800,
      falsify = (value) => value,
      alpha = this.alpha,
      listKey = this.listKey,
    } = {},
  ) {
    const id = { keyId: this.key.id, expiry };
    let value = initialValue(id);
    const entries = new Writer();
    for (const [index, handle] of handles.entries()) {
      value = falsify(value.pow(handle.plus(alpha).inverted()), index);
      entries.elements(handle, value);
    }
    const head = new Writer()
      .raw(this.key.schema.realm)
      .raw(id.keyId)
      .u64(expiry)
      .u32(handles.length)
      .u64(time)
      .u32(maxAge)
      .elements(G2.generator.pow(alpha))
      .bytes();
    const secrets = new Map([["key", listKey]]);
    const relations = [relationOf([{ base: G1.generator, witness: "key" }], secrets)];
    const signature = prove(
      { label: "cloakroom/v1/revocation-list", context: [head, sha256(entries.bytes())], relations },
      secrets,
      this.random,
    );
    const bytes = Writer.versioned().u8(1).raw(head).raw(entries.bytes()).raw(signature).bytes();
    return { bytes, state: { ...id, length: handles.length, value: value.encode() } };
  }

  pendingIssuance() {
    const [id, user, device] = Array.from({ length: 3 }, () => Scalar.random(this.random));
    const holder = { realm: this.key.schema.realm, id };
    return requestIssuance({ key: this.key, holder, secrets: { user, device }, backup: new Uint8Array() }, this.random);
  }

  credential(values = VALUES) {
    const pending = this.pendingIssuance();
    return checkIssuance(pending, this.sign(pending.request, pending.holder.id, { values }), NOW);
  }
}
