import { type CircuitBuilder, FALSE, TRUE } from "./circuit";
import { add, select, type Word } from "./words";

export function equal(circuit: CircuitBuilder, x: Word, y: Word): number {
  return circuit.xorAll(x, y).reduce((same, differs) => circuit.and(same, circuit.xor(differs, TRUE)), TRUE);
}

/** Long division, rounding down. */
export function divide(circuit: CircuitBuilder, dividend: Word, divisor: Word): Word {
  const not = (word: Word) => word.map((wire) => circuit.xor(wire, TRUE));
  const quotient = new Array<number>(dividend.length);
  let rest: Word = divisor.map(() => FALSE);
  for (let bit = dividend.length - 1; bit >= 0; bit--) {
    const part = [dividend[bit] as number, ...rest, FALSE];
    // part − divisor, whose highest bit is its sign.
    const difference = not(add(circuit, not(part), [...divisor, FALSE, FALSE]));
    const fits = circuit.xor(difference.at(-1) as number, TRUE);
    rest = select(circuit, fits, difference, part.slice(0, divisor.length));
    quotient[bit] = fits;
  }
  return quotient;
}
