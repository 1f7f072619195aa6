import { closeSync, openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import { Failure } from "./failure";
import { inert } from "./text";

const KEYBOARD = "/dev/tty";

/** The person at the keyboard. All of it goes to stderr. */
export interface Terminal {
  /** Rejects if the user gives up, or once `signal` aborts. */
  ask(question: string, options?: { hidden?: boolean; signal?: AbortSignal }): Promise<string>;
  /** A line that the next one replaces. An empty one clears it. */
  progress(line: string): void;
}

/** Undefined in a script. Where stdin is a pipe, as for --password-stdin, answers come from the keyboard itself. */
export function openTerminal(): Terminal | undefined {
  if (!process.stderr.isTTY || !(process.stdin.isTTY || hasControllingTerminal())) return undefined;
  return {
    async ask(question, { hidden = false, signal } = {}) {
      if (process.stdin.isTTY) return ask(process.stdin, inert(question), hidden, signal);
      const keyboard = new ReadStream(openSync(KEYBOARD, "r"));
      // Unlike stdin it goes on reading when paused, which would keep the process alive.
      return ask(keyboard, inert(question), hidden, signal).finally(() => keyboard.destroy());
    },
    progress: (line) => process.stderr.write(`\r\x1b[K${inert(line)}`),
  };
}

function hasControllingTerminal(): boolean {
  try {
    closeSync(openSync(KEYBOARD, "r"));
    return true;
  } catch {
    return false;
  }
}

function ask(input: ReadStream, question: string, hidden: boolean, signal?: AbortSignal): Promise<string> {
  // Without an output, readline edits the line but echoes nothing.
  const output = hidden ? undefined : process.stderr;
  const reader = createInterface({ input, output, terminal: true, historySize: 0, prompt: question, signal });
  if (hidden) process.stderr.write(question);
  else reader.prompt();
  return new Promise((resolve, reject) => {
    let answer: string | undefined;
    reader.once("line", (line) => {
      answer = line;
      reader.close();
    });
    reader.once("close", () => {
      if (hidden || answer === undefined) process.stderr.write("\n");
      if (answer === undefined) reject(new Failure("cancelled", "Cancelled."));
      else resolve(answer);
    });
  });
}
