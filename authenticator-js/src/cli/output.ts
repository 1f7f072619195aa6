import type { Failure } from "./failure";
import type { Host } from "./host";
import { inert, inertJson } from "./text";

/** What a command found, for programs and for people. */
export interface Result {
  readonly json: object;
  readonly lines?: readonly string[];
  /** Has stdout to itself, and a pipe gets it unchanged. */
  readonly secret?: string;
  /** For a result that stands although the command failed. */
  readonly failure?: Failure;
}

/** The only way to the user's screen, so no text gets there with its control characters. Results alone go to stdout. */
export class Output {
  /** A new recovery key that only stdout will carry. It goes out even with an error, because the log may have taken it. */
  private recoveryKey: string | undefined;

  constructor(
    private readonly host: Host,
    readonly json: boolean,
  ) {}

  note(...lines: readonly string[]): void {
    this.host.terminal?.progress("");
    this.host.stderr.write(joined(lines));
  }

  handOver(recoveryKey: string): void {
    if (this.json) this.recoveryKey = recoveryKey;
    else this.host.stdout.write(joined([`Recovery key: ${recoveryKey}`]));
  }

  /** Gives the exit code. */
  succeed({ json, lines = [], secret, failure }: Result): number {
    this.host.terminal?.progress("");
    if (this.json) this.writeJson({ ...json, ...(failure && errorIn(failure)) });
    else {
      (secret === undefined ? this.host.stdout : this.host.stderr).write(joined(lines));
      if (secret !== undefined) this.writeSecret(secret);
      if (failure) this.note(failure.message, ...failure.lines);
    }
    return failure?.exitCode ?? 0;
  }

  fail(failure: Failure): number {
    return this.succeed({ json: {}, failure });
  }

  private writeJson(value: object): void {
    this.host.stdout.write(`${inertJson({ ...value, recoveryKey: this.recoveryKey })}\n`);
  }

  private writeSecret(secret: string): void {
    const shown = this.host.stdout.isTTY ? joined(secret.split("\n")) : `${secret}\n`;
    if (shown !== `${secret}\n`) this.note("Control characters are shown as \\uXXXX. A pipe gets them unchanged.");
    this.host.stdout.write(shown);
  }
}

function errorIn({ code, message, details }: Failure): object {
  return { error: { code, message, ...details } };
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${inert(line)}\n`).join("");
}
