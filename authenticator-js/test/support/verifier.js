import assert from "node:assert/strict";
import { base32nopad } from "@scure/base";
import { attributeMessage, sinceMessage } from "../../src/credential/attribute";
import { Reader } from "../../src/encoding/reader";
import { hashToPoint } from "../../src/groups/hashes";
import { G1, G2, pairingsEqual, product } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { claimsOf, decompose } from "../../src/predicate/decomposition";
import { termsOf } from "../../src/proof/bit-vector";
import { challenge, witnessesOf } from "../../src/proof/statement";

export function verifyProof(statement, proof) {
  const { relations, equations = [], bitVectors = [] } = statement;
  const [c, responses, evidence] = Reader.whole(proof, (reader) => [
    reader.element(Scalar),
    new Map(witnessesOf(statement).map((witness) => [witness, reader.element(Scalar)])),
    bitVectors.map(() => [reader.element(G1), reader.element(Scalar)]),
  ]);
  const z = (witness) => responses.get(witness);
  const commitments = [
    ...relations.map(({ target, terms }) =>
      product([target.pow(c), ...terms.map(({ base, witness }) => base.pow(z(witness)))]),
    ),
    ...equations.map(({ total, summands }) =>
      summands.reduce((sum, { witness, coefficient }) => sum.plus(coefficient.times(z(witness))), c.times(total)),
    ),
    ...bitVectors.flatMap((vector, index) => {
      const [crossTerms, response] = evidence[index];
      const [blinding, ...bits] = termsOf(vector);
      const squares = bits.map(({ base, witness }) => base.pow(z(witness).times(z(witness).plus(c))));
      return [crossTerms, product([blinding.base.pow(response), ...squares]).over(crossTerms.pow(c))];
    }),
  ];
  return challenge(statement, commitments).equals(c);
}

/** A site's side of docs/protocol/sign-on.md. Throws unless the showing is valid. */
export function verifyShowing(key, request, response, accumulatorKey) {
  const { attributes } = key.schema;
  const checkEquations = Reader.message(response, (reader) => {
    assert.deepEqual([reader.raw(32), reader.flag(), reader.raw(32)], [request.nonce, true, key.id]);
    const expiry = reader.u64();
    const disclosed = new Map([[5, Scalar.of(expiry)]]);
    const claims = {};
    for (const { name } of request.claims) {
      const value = reader.optionalText();
      if (value === null) continue;
      const index = attributes.findIndex((attribute) => attribute.name === name);
      disclosed.set(6 + index, attributeMessage(attributes[index], value));
      claims[name] = value;
    }
    const [sigma1, sigma2, k, kTilde] = [G1, G1, G1, G2].map((type) => reader.element(type));
    const zeta = request.pseudonymous ? reader.element(G1) : null;

    const device = request.device && reader.element(G1);
    const moves = request.offersMove ? reader.u8() : 0;
    if (moves > 0) disclosed.set(4, sinceMessage(reader.u32()));
    const former = Array.from({ length: moves }, () => reader.element(G1));
    const [blinded, b] = request.lists.length > 0 ? [reader.element(G1), reader.element(G1)] : [];
    const hidden = key.bases.flatMap(({ y }, index) => (disclosed.has(index) ? [] : { base: y, witness: `m${index}` }));
    const target = k.over(product([...disclosed].map(([index, message]) => key.bases[index].y.pow(message))));
    const relations = [{ target, terms: [{ base: G1.generator, witness: "t" }, ...hidden] }];
    const term = (name, witness) => ({ base: hashToPoint(name, [request.realm, request.origin]), witness });
    if (zeta) relations.push({ target: zeta, terms: [term("PSEUDONYM-SECRET", "m0"), term("PSEUDONYM-HOLDER", "m2")] });

    if (device) relations.push({ target: device, terms: [term("PSEUDONYM-DEVICE", "m1")] });
    for (const [index, point] of former.entries())
      relations.push({
        target: point,
        terms: [term("PSEUDONYM-SECRET", `old${index}`), term("PSEUDONYM-HOLDER", "m2")],
      });
    if (b) {
      const value = G1.decode(request.lists.find((list) => list.expiry === expiry).value);
      relations.push({
        target: b,
        terms: [
          { base: value, witness: "r" },
          { base: blinded.inverted(), witness: "m3" },
        ],
      });
    }
    const escrowed = request.escrow && [reader.element(G1), reader.element(G1)];
    if (escrowed) {
      const e = (base) => ({ base, witness: "e" });
      relations.push(
        { target: escrowed[0], terms: [e(G1.generator)] },
        {
          target: escrowed[1],
          terms: [e(G1.decode(request.escrow.committeeKey)), { base: hashToPoint("TAG-BASE", []), witness: "m2" }],
        },
      );
    }
    if (request.audit) {
      // A receipt's key, its blinding, `C`, the time and the signature, which the corpus shows a site to accept.
      const [, tagCommitment] = [reader.raw(64), reader.element(G1), reader.raw(72)];
      relations.push({
        target: tagCommitment,
        terms: [
          { base: hashToPoint("TAG-BASE", []), witness: "m2" },
          { base: G1.generator, witness: "audit.rho'" },
        ],
      });
    }
    const [equations, bitVectors] = [[], []];
    for (const [position, predicate] of request.predicates.entries()) {
      const decomposition = decompose(predicate, key.schema);
      const added = claimsOf(decomposition, position, disclosed.get(decomposition.messageIndex));
      relations.push({ target: reader.element(G1), terms: termsOf(added.vector) });
      equations.push(...added.equations);
      bitVectors.push(added.vector);
    }

    const proof = reader.raw(32 * (1 + witnessesOf({ relations }).length) + 80 * bitVectors.length);
    const context = [request.bytes, response.subarray(0, -proof.length)];
    return () => {
      assert(verifyProof({ label: "cloakroom/v1/sign-on", context, relations, equations, bitVectors }, proof));
      assert(pairingsEqual(sigma1, key.xTilde.times(kTilde), sigma2, G2.generator));
      assert(pairingsEqual(k, G2.generator, G1.generator, kTilde));
      if (b) assert(pairingsEqual(blinded, accumulatorKey, b, G2.generator));
      const subjectOf = (point) => base32nopad.encode(point.encode()).toLowerCase();
      return {
        claims,
        subject: zeta && subjectOf(zeta),
        escrowed,
        ...(moves > 0 && { former: former.map(subjectOf) }),
      };
    };
  });
  return checkEquations();
}
