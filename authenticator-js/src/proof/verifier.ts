import { Reader } from "../encoding/reader";
import { G1 } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { challenge, lookUp, type Statement, witnessesOf } from "./statement";

/** A statement with no equations and no bit vectors: all that a client is ever shown. */
export type Relations = Statement & { readonly equations?: never; readonly bitVectors?: never };

/** Whether `proof` shows knowledge of witnesses for all the relations. Throws `Malformed` if it does not decode. */
export function verify(statement: Relations, proof: Uint8Array): boolean {
  const { c, responses } = Reader.whole(proof, (reader) => ({
    c: reader.element(Scalar),
    responses: new Map(witnessesOf(statement).map((witness) => [witness, reader.element(Scalar)])),
  }));
  const commitments = statement.relations.map(({ target, terms }) =>
    G1.publicProduct([[target, c], ...terms.map(({ base, witness }) => [base, lookUp(responses, witness)] as const)]),
  );
  return challenge(statement, commitments).equals(c);
}
