import * as mcl from "mcl-wasm";
import { equalBytes } from "../encoding/bytes";

// mcl-wasm compiles in `mulCT` and hashing under a custom tag but does not wrap them. This file alone reaches into its
// internals, which is why package.json pins the exact version.

type Pointer = number;
type BinaryOperation = (result: Pointer, left: Pointer, right: Pointer) => void;

interface Wasm {
  _mclBnG1_mulCT: BinaryOperation;
  _mclBnG2_mulCT: BinaryOperation;
  _mclBnG1_hashAndMapToWithDst(out: Pointer, message: Pointer, length: number, tag: Pointer, tagLength: number): number;
  stackSave(): Pointer;
  stackRestore(stack: Pointer): void;
  sallocBytes(bytes: Uint8Array): Pointer;
}

interface Internals<T> {
  _op2(operation: BinaryOperation, right: mcl.Fr): T;
  _salloc(): Pointer;
}

const wasm = () => (mcl as unknown as { mod: Wasm }).mod;
const internals = <T>(value: T) => value as unknown as Internals<T>;

let loading: Promise<void> | undefined;

/** Must have resolved before any scalar or point is made. */
export function loadCurve(): Promise<void> {
  loading ??= mcl.init(mcl.BLS12_381).then(() => {
    mcl.setETHserialization(true);
    mcl.setMapToMode(mcl.IRTF);
    checkSubgroups(true);
  });
  return loading;
}

/** mcl's `mulCT`. Its windows are fixed, but it skips leading zeros, and adds faster for a digit that is zero. */
export function regularMultiply<T extends mcl.G1 | mcl.G2>(point: T, scalar: mcl.Fr): T {
  return internals(point)._op2(point instanceof mcl.G1 ? wasm()._mclBnG1_mulCT : wasm()._mclBnG2_mulCT, scalar);
}

export function hashToCurve(message: Uint8Array, tag: Uint8Array): mcl.G1 {
  const module = wasm();
  const point = new mcl.G1();
  const stack = module.stackSave();
  try {
    const out = internals(point)._salloc();
    const [messageAt, tagAt] = [module.sallocBytes(message), module.sallocBytes(tag)];
    if (module._mclBnG1_hashAndMapToWithDst(out, messageAt, message.length, tagAt, tag.length) !== 0) {
      throw new Error("Hashing to G1 failed");
    }
    point.copyFromMem(out);
    return point;
  } finally {
    module.stackRestore(stack);
  }
}

/** Decodes into `value`. Re-encoding makes canonical form independent of how strict mcl's parser is. */
export function decodesCanonically(value: mcl.Fp | mcl.Fr | mcl.G1 | mcl.G2, bytes: Uint8Array): boolean {
  try {
    value.deserialize(bytes);
  } catch {
    return false;
  }
  return equalBytes(value.serialize(), bytes);
}

/** Skips the subgroup check, which is most of the cost of decoding. */
export function decodeWithoutSubgroupCheck(value: mcl.G1 | mcl.G2, bytes: Uint8Array): void {
  withoutSubgroupCheck(() => value.deserialize(bytes));
}

export function isOnCurve(value: mcl.G1): boolean {
  return withoutSubgroupCheck(() => value.isValid());
}

function withoutSubgroupCheck<T>(action: () => T): T {
  checkSubgroups(false);
  try {
    return action();
  } finally {
    checkSubgroups(true);
  }
}

function checkSubgroups(check: boolean): void {
  mcl.verifyOrderG1(check);
  mcl.verifyOrderG2(check);
}
