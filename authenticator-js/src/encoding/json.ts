import { type Bytes, fromBase64Url, Malformed } from "./bytes";

/** Typed access to a parsed JSON object from another party. A missing or mistyped field is `Malformed`. */
export class JsonFields {
  private readonly fields: Record<string, unknown>;

  constructor(value: unknown) {
    if (typeof value !== "object" || value === null) throw new Malformed("Expected a JSON object");
    this.fields = value as Record<string, unknown>;
  }

  static versioned(value: unknown): JsonFields {
    const fields = new JsonFields(value);
    fields.integer("version", 1, 1);
    return fields;
  }

  has(name: string): boolean {
    return this.fields[name] != null;
  }

  text(name: string): string {
    const value = this.fields[name];
    if (typeof value !== "string") throw new Malformed(`${name} is not text`);
    return value;
  }

  flag(name: string): boolean {
    const value = this.fields[name];
    if (typeof value !== "boolean") throw new Malformed(`${name} is not a boolean`);
    return value;
  }

  integer(name: string, min: number, max: number): number {
    const value = this.fields[name];
    if (typeof value !== "number" || !Number.isInteger(value) || value < min || value > max) {
      throw new Malformed(`${name} is not an integer from ${min} to ${max}`);
    }
    return value;
  }

  bytes(name: string, length?: number): Bytes {
    const value = fromBase64Url(this.text(name));
    if (length !== undefined && value.length !== length) throw new Malformed(`${name} is not ${length} bytes long`);
    return value;
  }

  object(name: string): JsonFields {
    return new JsonFields(this.fields[name]);
  }

  texts(name: string, min: number, max: number): string[] {
    const items = this.list(name, min, max);
    if (!items.every((item) => typeof item === "string")) throw new Malformed(`${name} is not a list of texts`);
    return items;
  }

  objects(name: string, min: number, max: number): JsonFields[] {
    return this.list(name, min, max).map((item) => new JsonFields(item));
  }

  private list(name: string, min: number, max: number): unknown[] {
    const value = this.fields[name];
    if (!Array.isArray(value) || value.length < min || value.length > max) {
      throw new Malformed(`${name} is not a list of ${min} to ${max} items`);
    }
    return value;
  }
}
