/** The wire, and the register, that holds 0. */
export const FALSE = 0;
/** The wire, and the register, that holds 1. XOR with it is NOT. */
export const TRUE = 1;
/** The inputs' registers follow from here. */
export const FIRST_INPUT = 2;
/** A gate is its left operand, its right operand, and twice its target plus 1 for AND. */
export const GATE_WIDTH = 3;

/**
 * XOR and AND gates, in the order in which they run. Wires that are never live together share a register, so that an
 * evaluator's state fits the processor's cache. A gate may write to a register that it reads.
 */
export interface Circuit {
  readonly inputCount: number;
  readonly andCount: number;
  readonly registerCount: number;
  readonly gates: Int32Array;
  /** The registers that hold the outputs once all gates have run. */
  readonly outputs: readonly number[];
}

/** A byte string as wires: byte by byte, each from its lowest bit. */
export type Wires = readonly number[];

export function constant(bytes: Uint8Array): Wires {
  return Array.from({ length: 8 * bytes.length }, (_, bit) => ((bytes[bit >> 3] as number) >> (bit & 7)) & 1);
}

/** Collects gates, and leaves out those that a constant operand decides. */
export class CircuitBuilder {
  private gates: Int32Array;
  private gateCount = 0;
  private andCount = 0;

  /** `expectedGates` only saves copying. */
  constructor(
    private readonly inputCount: number,
    expectedGates = 1024,
  ) {
    this.gates = new Int32Array(GATE_WIDTH * expectedGates);
  }

  inputs(from: number, count: number): Wires {
    if (from + count > this.inputCount) throw new RangeError("The circuit has fewer inputs");
    return Array.from({ length: count }, (_, bit) => FIRST_INPUT + from + bit);
  }

  xor(left: number, right: number): number {
    if (left === FALSE || right === FALSE) return left === FALSE ? right : left;
    return left === TRUE && right === TRUE ? FALSE : this.gate(left, right, 0);
  }

  and(left: number, right: number): number {
    if (left === FALSE || right === FALSE) return FALSE;
    if (left === TRUE || right === TRUE) return left === TRUE ? right : left;
    this.andCount++;
    return this.gate(left, right, 1);
  }

  xorAll(left: Wires, right: Wires): Wires {
    if (left.length !== right.length) throw new RangeError("The operands differ in length");
    return left.map((wire, bit) => this.xor(wire, right[bit] as number));
  }

  build(outputWires: Wires): Circuit {
    const gates = this.gates.slice(0, GATE_WIDTH * this.gateCount);
    const registers = new Registers(FIRST_INPUT + this.inputCount, this.gateCount);
    const outputs = outputWires.map((wire) => registers.of(wire));
    registers.rename(gates);
    return { inputCount: this.inputCount, andCount: this.andCount, registerCount: registers.count, gates, outputs };
  }

  private gate(left: number, right: number, kind: number): number {
    const at = GATE_WIDTH * this.gateCount;
    if (at === this.gates.length) this.grow();
    const wire = FIRST_INPUT + this.inputCount + this.gateCount++;
    this.gates[at] = left;
    this.gates[at + 1] = right;
    this.gates[at + 2] = (wire << 1) | kind;
    return wire;
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.gates.length + GATE_WIDTH);
    larger.set(this.gates);
    this.gates = larger;
  }
}

const UNASSIGNED = -1;

class Registers {
  private readonly byWire: Int32Array;
  private readonly free: number[] = [];

  constructor(
    public count: number,
    gateCount: number,
  ) {
    this.byWire = new Int32Array(count + gateCount).fill(UNASSIGNED);
    for (let wire = 0; wire < count; wire++) this.byWire[wire] = wire;
  }

  of(wire: number): number {
    if (this.byWire[wire] === UNASSIGNED) this.byWire[wire] = this.free.pop() ?? this.count++;
    return this.byWire[wire] as number;
  }

  /** Goes backwards, so that a wire takes a register at its last use and gives it up at its definition. */
  rename(gates: Int32Array): void {
    for (let at = gates.length - GATE_WIDTH; at >= 0; at -= GATE_WIDTH) {
      const target = gates[at + 2] as number;
      const register = this.of(target >> 1);
      this.free.push(register);
      gates[at + 2] = (register << 1) | (target & 1);
      gates[at] = this.of(gates[at] as number);
      gates[at + 1] = this.of(gates[at + 1] as number);
    }
  }
}
