// The commands that answer a warning.

import type { Alert } from "../vault/reports";
import { COMMAND } from "./failure";

export function revokeCommand(device: string): string {
  return `${COMMAND} devices revoke ${device}`;
}

export function remediesFor({ kind, batch, device, log = "", code }: Alert): string[] {
  const at = shellWord(log);
  const ifNotYou = [
    batch && `${COMMAND} object ${batch}`,
    kind === "handover" && `${COMMAND} logs object`,
    device && revokeCommand(device),
    kind === "deletion" && `${COMMAND} cancel-deletion`,
    kind === "moved" && `${COMMAND} logs forget ${at}`,
  ];
  const problem = kind === "log-problem" ? code : undefined;
  return [
    // A thief can name the new log, so its address is not there to be pasted.
    kind === "moved" && `If you moved it, type the address that you chose: ${COMMAND} logs join URL`,
    ...ifNotYou.map((command) => command && `If that was not you: ${command}`),
    kind === "unfinished" && `To finish: ${COMMAND} logs catch-up`,
    kind === "move-ready" && `To finish: ${COMMAND} logs finish-move`,
    problem === "revoked" && `If you still trust this device: ${COMMAND} rejoin`,
    (problem === "suspended" || problem === "rollback") &&
      `Only if its operator confirms a restore: ${COMMAND} accept-restore --log ${at}`,
  ].flatMap((line) => (line ? `  ${line}` : []));
}

function shellWord(text: string): string {
  return /^[\w:/.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
