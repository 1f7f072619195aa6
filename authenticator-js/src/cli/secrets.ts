import { typedCharacters } from "../credential/recovery-key";
import type { RecoveryPrompts } from "../vault/ports";
import { MIN_PASSPHRASE } from "../vault/state";
import { Failure } from "./failure";
import type { Host } from "./host";
import type { Output } from "./output";
import type { Terminal } from "./terminal";
import { count } from "./text";

export const PASSPHRASE = "CLOAKROOM_VAULT_PASSPHRASE";
export const NEW_PASSPHRASE = "CLOAKROOM_VAULT_NEW_PASSPHRASE";
export const RECOVERY_KEY = "CLOAKROOM_VAULT_RECOVERY_KEY";

const CHECKED_CHARACTERS = 6;

export async function passphrase(host: Host): Promise<string> {
  return host.env[PASSPHRASE] || terminalFor(host, "the passphrase", PASSPHRASE).ask("Passphrase: ", { hidden: true });
}

export async function newPassphrase(host: Host, output: Output, variable: string): Promise<string> {
  const given = host.env[variable];
  if (given) return given;
  const terminal = terminalFor(host, "a new passphrase", variable);
  return askTwice(terminal, output, "New passphrase for this device: ", MIN_PASSPHRASE);
}

export function typedPassword({ terminal }: Host, output: Output): Promise<string> {
  if (!terminal)
    throw new Failure("no-terminal", "There is no terminal to ask for the password. Use --password-stdin.");
  return askTwice(terminal, output, "Password to store: ", 1);
}

async function askTwice(terminal: Terminal, output: Output, question: string, shortest: number): Promise<string> {
  for (;;) {
    const first = await terminal.ask(question, { hidden: true });
    if ([...first].length < shortest) output.note(`It needs at least ${count(shortest, "character")}.`);
    else if (first === (await terminal.ask("Once more: ", { hidden: true }))) return first;
    else output.note("The two differ.");
  }
}

export function recoveryPrompts(host: Host, output: Output): RecoveryPrompts {
  return {
    async keep(key, isUnasked) {
      if (isUnasked) output.note("Your logs disagree about your recovery key, so a new key replaces it.");
      output.note(
        "Keep your recovery key away from this device. You need it to add a device, or after losing one.",
        "It is shown only now, and nobody can give it back to you.",
      );
      // Whoever passes the passphrase in the environment may have nobody at the keyboard.
      const attended = host.terminal && !host.env[PASSPHRASE];
      if (!attended || output.json) output.handOver(key);
      if (attended) await haveCopied(key, host.terminal, output);
    },
    async ask(mistake) {
      const given = host.env[RECOVERY_KEY];
      if (given && mistake) throw new Failure("wrong-recovery-key", `${RECOVERY_KEY} was refused. ${mistake}`);
      if (given) return given;
      const terminal = terminalFor(host, "your vault's recovery key", RECOVERY_KEY);
      output.note(mistake ?? "Joining your vault takes its recovery key.");
      return terminal.ask("Recovery key: ", { hidden: true });
    },
  };
}

async function haveCopied(key: string, terminal: Terminal, output: Output): Promise<void> {
  output.note("", `    ${key}`, "");
  const ending = typedCharacters(key).slice(-CHECKED_CHARACTERS);
  const question = `Type its last ${CHECKED_CHARACTERS} characters from your copy: `;
  while (!typedCharacters(await terminal.ask(question)).endsWith(ending)) output.note("That is not how it ends.");
}

function terminalFor({ terminal }: Host, what: string, variable: string): Terminal {
  if (!terminal) throw new Failure("no-terminal", `There is no terminal to ask for ${what}. Set ${variable}.`);
  return terminal;
}
