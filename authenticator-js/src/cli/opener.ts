import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { type Host, withoutOwnVariables } from "./host";

/** Tries to show a web address in a browser. The user has been given it too, so a failure only gets a note. */
export function openInBrowser(url: string, host: Host, note: (line: string) => void): void {
  const [program, ...options] = browserCommand(host);
  if (!program || !/^https?:\/\//.test(url)) return;
  const args = options.includes("%s") ? options.map((option) => (option === "%s" ? url : option)) : [...options, url];
  spawn(program, args, { env: withoutOwnVariables(host.env), stdio: "ignore", detached: true })
    .on("error", () => note(`Could not start ${program}, so open the address yourself.`))
    .unref();
}

function browserCommand({ env, terminal }: Host): string[] {
  if (env.BROWSER) return existsSync(env.BROWSER) ? [env.BROWSER] : env.BROWSER.trim().split(/\s+/);
  if (!terminal || env.SSH_CONNECTION) return [];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return env.DISPLAY || env.WAYLAND_DISPLAY ? ["xdg-open"] : [];
}
