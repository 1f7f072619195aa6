import type { Bytes } from "../encoding/bytes";
import { Writer } from "../encoding/writer";
import { type G1, product } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { openBits, termsOf } from "./bit-vector";
import {
  type Assignment,
  challenge,
  type Equation,
  lookUp,
  type Relation,
  type Statement,
  type Term,
  witnessesOf,
} from "./statement";

/** A Fiat–Shamir proof of knowledge of `secrets`: the challenge, a response per witness, then each bit vector's. */
export function prove(statement: Statement, secrets: Assignment, random: Random): Bytes {
  const witnesses = witnessesOf(statement);
  const nonces = new Map(witnesses.map((witness) => [witness, Scalar.random(random)]));
  const { relations, equations = [], bitVectors = [] } = statement;
  const powerOf = noncePowers(nonces);
  const openings = bitVectors.map((vector) => {
    const [, ...bitTerms] = termsOf(vector);
    const bits = bitTerms.map((term) => ({
      bit: lookUp(secrets, term.witness),
      nonce: lookUp(nonces, term.witness),
      power: powerOf(term),
    }));
    return openBits(bits, random);
  });
  const c = challenge(statement, [
    ...relations.map(({ terms }) => product(terms.map(powerOf))),
    ...equations.map((equation) => sum(equation, nonces)),
    ...openings.flatMap(({ crossTerms, squares }) => [crossTerms, squares]),
  ]);
  const responses = witnesses.map((witness) => lookUp(nonces, witness).minus(c.times(lookUp(secrets, witness))));
  const evidence = openings.flatMap(({ crossTerms, respond }) => [crossTerms, respond(c)]);
  return new Writer().elements(c, ...responses, ...evidence).bytes();
}

/** The relation that `terms` and `secrets` make true. */
export function relationOf(terms: readonly Term[], secrets: Assignment): Relation {
  return { target: product(terms.map(({ base, witness }) => base.powBlinded(lookUp(secrets, witness)))), terms };
}

/** Raises a term's base to its witness's nonce, once however often it is asked. */
function noncePowers(nonces: Assignment): (term: Term) => G1 {
  const known: (Term & { power: G1 })[] = [];
  return ({ base, witness }) => {
    const found = known.find((term) => term.base === base && term.witness === witness);
    if (found) return found.power;
    const power = base.pow(lookUp(nonces, witness));
    known.push({ base, witness, power });
    return power;
  };
}

function sum({ summands }: Equation, values: Assignment): Scalar {
  return summands
    .map(({ witness, coefficient }) => coefficient.times(lookUp(values, witness)))
    .reduce((left, right) => left.plus(right));
}
