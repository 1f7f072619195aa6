import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { LoginBrowser } from "../vault/ports";
import { Failure } from "./failure";
import type { Host } from "./host";
import { openInBrowser } from "./opener";
import type { Terminal } from "./terminal";

const PATIENCE_MS = 5 * 60_000;

/** The system's browser, which comes back to a port on this machine (RFC 8252). */
export class LoopbackBrowser implements LoginBrowser {
  private server: Server | undefined;
  private callback = "";
  /** Takes the address if it ends the visit that is under way. */
  private offer: ((address: string) => boolean) | undefined;

  constructor(
    private readonly host: Host,
    private readonly note: (...lines: string[]) => void,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  async redirectUri(): Promise<string> {
    if (!this.server) {
      this.server = createServer((request, response) => this.answer(request, response)).listen(0, "127.0.0.1");
      await once(this.server, "listening");
      this.callback = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/callback`;
    }
    return this.callback;
  }

  async visit(url: string, logUrl: string): Promise<string> {
    await this.redirectUri();
    const over = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<string>((resolve, reject) => {
        this.offer = (address) => {
          const expected = this.isAnswerTo(new URL(url), address);
          if (expected) resolve(address);
          return expected;
        };
        const late = new Failure(
          "login-failed",
          `The browser did not come back within ${this.patienceMs / 1000} seconds.`,
        );
        timer = setTimeout(() => reject(late), this.patienceMs);
        this.note(`To confirm to the log at ${logUrl} that it is you, open this address in a browser:`, "", url, "");
        openInBrowser(url, this.host, this.note);
        if (this.host.terminal) this.takePasted(this.host.terminal, over.signal).catch(reject);
      });
    } finally {
      clearTimeout(timer);
      this.offer = undefined;
      over.abort();
    }
  }

  close(): void {
    this.server?.close();
    this.server?.closeAllConnections();
  }

  /** Any page can make the browser call this port, so only the visit's own `state` ends the wait. */
  private isAnswerTo(visited: URL, address: string): boolean {
    const state = visited.searchParams.get("state") ?? new URLSearchParams(visited.hash.slice(1)).get("state");
    return address.startsWith(`${this.callback}?`) && URL.parse(address)?.searchParams.get("state") === state;
  }

  private async takePasted(terminal: Terminal, signal: AbortSignal): Promise<void> {
    this.note("Waiting. A browser on another machine ends at a page that fails to load: paste that page's address.");
    while (!this.offer?.((await terminal.ask("> ", { signal })).trim()) && !signal.aborted) {
      this.note(`That is not this login's answer, which starts with ${this.callback}?`);
    }
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const taken = request.method === "GET" && this.offer?.(`http://${request.headers.host}${request.url}`);
    response.writeHead(taken ? 200 : 404, {
      "Content-Type": "text/plain; charset=utf-8",
      "Cache-Control": "no-store",
      Connection: "close",
    });
    response.end(taken ? "You can close this tab and go back to the terminal.\n" : "No login is waiting for this.\n");
  }
}
