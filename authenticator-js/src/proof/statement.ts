import { VERSION } from "../encoding/bytes";
import { type Part, u32 } from "../encoding/writer";
import { hashToScalar } from "../groups/hashes";
import type { G1 } from "../groups/points";
import type { Scalar } from "../groups/scalar";

/** `base^witness`. Terms that name the same witness prove it equal. Names are local and never hashed. */
export interface Term {
  readonly base: G1;
  readonly witness: string;
}

/** `target = Π terms`. */
export interface Relation {
  readonly target: G1;
  readonly terms: readonly Term[];
}

/** `total = Σ coefficient · witness`, over witnesses that also appear in a relation. */
export interface Equation {
  readonly total: Scalar;
  readonly summands: readonly { readonly witness: string; readonly coefficient: Scalar }[];
}

/** The witnesses of a relation `B = u^blinding · Π g_i^(bits_i)`, whose bits are each 0 or 1. */
export interface BitVector {
  readonly blinding: string;
  readonly bits: readonly string[];
}

export interface Statement {
  readonly label: string;
  readonly context: readonly Uint8Array[];
  readonly relations: readonly Relation[];
  readonly equations?: readonly Equation[];
  readonly bitVectors?: readonly BitVector[];
}

/** A value for each witness, by name. */
export type Assignment = ReadonlyMap<string, Scalar>;

export function lookUp(values: Assignment, witness: string): Scalar {
  const value = values.get(witness);
  if (!value) throw new Error(`The witness ${witness} has no value`);
  return value;
}

/** The witnesses' names in order of first appearance, which numbers them. */
export function witnessesOf(statement: Statement): string[] {
  return [...new Set(statement.relations.flatMap(({ terms }) => terms.map(({ witness }) => witness)))];
}

/** Hashes the whole statement, so that no caller can leave a part of it out. */
export function challenge(statement: Statement, commitments: readonly (G1 | Scalar)[]): Scalar {
  const { label, context, relations, equations = [], bitVectors = [] } = statement;
  const witnesses = witnessesOf(statement);
  const number = (witness: string) => u32(witnesses.indexOf(witness));
  return hashToScalar("CHALLENGE", [
    Uint8Array.of(VERSION),
    label,
    ...list(context, (part) => [part]),
    ...list(relations, ({ target, terms }) => [
      target.encode(),
      ...list(terms, ({ witness, base }) => [number(witness), base.encode()]),
    ]),
    ...list(equations, ({ total, summands }) => [
      total.encode(),
      ...list(summands, ({ witness, coefficient }) => [number(witness), coefficient.encode()]),
    ]),
    ...list(bitVectors, ({ bits }) => list(bits, (bit) => [number(bit)])),
    ...commitments.map((commitment) => commitment.encode()),
  ]);
}

function list<T>(elements: readonly T[], partsOf: (element: T) => Part[]): Part[] {
  return [u32(elements.length), ...elements.flatMap(partsOf)];
}
