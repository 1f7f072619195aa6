import { type Bytes, toUtf8, VERSION } from "./bytes";

/** Builds a message from the types of docs/protocol/encoding.md. */
export class Writer {
  private readonly chunks: Uint8Array[] = [];

  static versioned(): Writer {
    return new Writer().u8(VERSION);
  }

  raw(bytes: Uint8Array): this {
    this.chunks.push(bytes);
    return this;
  }

  u8(value: number): this {
    return this.unsigned(value, 1);
  }

  u16(value: number): this {
    return this.unsigned(value, 2);
  }

  u32(value: number): this {
    return this.unsigned(value, 4);
  }

  u64(value: number): this {
    return this.unsigned(value, 8);
  }

  flag(value: boolean): this {
    return this.u8(value ? 1 : 0);
  }

  blob(bytes: Uint8Array): this {
    return this.u16(bytes.length).raw(bytes);
  }

  text(value: string): this {
    return this.blob(toUtf8(value));
  }

  optionalText(value: string | null): this {
    return value === null ? this.flag(false) : this.flag(true).text(value);
  }

  /** Appends scalars and points. */
  elements(...elements: { encode(): Uint8Array }[]): this {
    for (const element of elements) this.raw(element.encode());
    return this;
  }

  bytes(): Bytes {
    // A long transcript has more chunks than a call may have arguments.
    const bytes = new Uint8Array(this.chunks.reduce((length, chunk) => length + chunk.length, 0));
    let offset = 0;
    for (const chunk of this.chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }

  private unsigned(value: number, width: number): this {
    if (!Number.isSafeInteger(value) || value < 0 || value >= 256 ** width) {
      throw new RangeError(`${value} does not fit in ${width} bytes`);
    }
    const bytes = new Uint8Array(8);
    new DataView(bytes.buffer).setBigUint64(0, BigInt(value));
    return this.raw(bytes.subarray(8 - width));
  }
}

export type Part = Uint8Array | string;

export function u32(value: number): Bytes {
  return new Writer().u32(value).bytes();
}

/** Prefixes each part with its length, so that different lists never hash alike. */
export function frame(parts: readonly Part[]): Bytes {
  const writer = new Writer();
  for (const part of parts) {
    const bytes = typeof part === "string" ? toUtf8(part) : part;
    writer.u32(bytes.length).raw(bytes);
  }
  return writer.bytes();
}
