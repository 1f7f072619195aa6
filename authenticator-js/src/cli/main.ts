import { isSystemError } from "./failure";
import { run } from "./program";
import { openTerminal } from "./terminal";

const { env, stdin, stdout, stderr } = process;
// A reader such as `head` may leave early.
stdout.on("error", (error) => {
  if (!isSystemError(error, "EPIPE")) throw error;
});
run(process.argv.slice(2), { env, stdin, stdout, stderr, terminal: openTerminal() }).then((exitCode) => {
  process.exitCode = exitCode;
});
