import { type CircuitBuilder, constant, type Wires } from "./circuit";

/** A hash function of FIPS 180-4, as gates. The order of its AND gates is part of the formats that use it. */
export interface HashFunction {
  readonly blockBytes: number;
  /** As long as the hash. */
  readonly initialState: Wires;
  compress(circuit: CircuitBuilder, state: Wires, block: Wires): Wires;
}

export function hash(circuit: CircuitBuilder, algorithm: HashFunction, message: Wires): Wires {
  return resume(circuit, algorithm, algorithm.initialState, 0, message);
}

/** The hash of a message whose first `blocks` blocks have led to `state`, and whose remainder is `rest`. */
export function resume(
  circuit: CircuitBuilder,
  { blockBytes, compress }: HashFunction,
  state: Wires,
  blocks: number,
  rest: Wires,
): Wires {
  const padded = rest.concat(constant(padding(blockBytes, blocks * blockBytes + rest.length / 8)));
  let next = state;
  for (let at = 0; at < padded.length; at += 8 * blockBytes) {
    next = compress(circuit, next, padded.slice(at, at + 8 * blockBytes));
  }
  return next;
}

function padding(blockBytes: number, messageLength: number): Uint8Array {
  const least = 1 + blockBytes / 8;
  const bytes = new Uint8Array(least + (-(messageLength + least) & (blockBytes - 1)));
  bytes[0] = 0x80;
  new DataView(bytes.buffer).setBigUint64(bytes.length - 8, BigInt(8 * messageLength));
  return bytes;
}
