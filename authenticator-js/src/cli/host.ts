import type { Readable } from "node:stream";
import type { Terminal } from "./terminal";

/** What the command takes from its process. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: { write(data: string | Uint8Array): unknown; readonly isTTY?: boolean };
  readonly stderr: { write(data: string): unknown };
  readonly terminal: Terminal | undefined;
}
