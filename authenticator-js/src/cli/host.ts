import type { Readable } from "node:stream";
import type { Terminal } from "./terminal";

/** What the command takes from its process. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: { write(data: string | Uint8Array): unknown; readonly isTTY?: boolean };
  readonly stderr: { write(data: string): unknown };
  readonly terminal: Terminal | undefined;
  /** Starts this program again, with `input` as its standard input, and lets it outlive the command. */
  detach(args: readonly string[], env: Host["env"], input: Uint8Array): void;
}

/** For a process that outlives the command, and must not carry its passphrase. */
export function withoutOwnVariables(env: Host["env"]): Host["env"] {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("CLOAKROOM_")));
}
