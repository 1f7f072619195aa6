import { ALGORITHMS, type Algorithm } from "./algorithms";

/** The byte that names a set of algorithms. A vault takes that of all its entries, so that a code does not show which it uses. */
export function suiteOf(algorithms: Iterable<Algorithm>): number {
  return [...algorithms].reduce((suite, algorithm) => suite | (1 << ALGORITHMS.indexOf(algorithm)), 0);
}

export function isSuite(suite: number): boolean {
  return suite >= 1 && suite < 1 << ALGORITHMS.length;
}

export function algorithmsOf(suite: number): Algorithm[] {
  if (!isSuite(suite)) throw new RangeError("There is no such suite");
  return ALGORITHMS.filter((_, number) => (suite >> number) & 1);
}
