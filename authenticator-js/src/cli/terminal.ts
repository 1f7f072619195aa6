import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import { Failure } from "./failure";
import { inert } from "./text";

/** The person at the keyboard. All of it goes to stderr. */
export interface Terminal {
  /** Rejects if the user gives up, or once `signal` aborts. */
  ask(question: string, options?: { hidden?: boolean; signal?: AbortSignal }): Promise<string>;
  /** A line that the next one replaces. An empty one clears it. */
  progress(line: string): void;
}

/** Undefined in a script. Where stdin is a pipe, as for --password-stdin, answers come from the keyboard itself. */
export function openTerminal(): Terminal | undefined {
  const keyboard = process.stderr.isTTY ? (process.stdin.isTTY ? process.stdin : controllingTerminal()) : undefined;
  if (!keyboard) return undefined;
  return {
    ask: (question, { hidden = false, signal } = {}) => ask(keyboard, inert(question), hidden, signal),
    progress: (line) => process.stderr.write(`\r\x1b[K${inert(line)}`),
  };
}

function controllingTerminal(): ReadStream | undefined {
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return undefined;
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
