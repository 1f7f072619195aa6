import { type Bytes, Malformed } from "../../encoding/bytes";
import { bodyOf, fieldsOf, PROBLEM_PREFIX } from "../../log/transport";
import { type Cause, Failure } from "../failure";
import type { Send } from "./http";
import { LATEST_TIME } from "./issuer-api";

const PATIENCE_MILLIS = { deposits: 15_000, readings: 60_000 };
const CAUSES = new Map<string, Cause>([
  ["terms", "logTerms"],
  ["unknown-realm", "logUnknownRealm"],
  ["revoked", "logRevoked"],
  ["invalid-proof", "logPass"],
  ["rate", "logRate"],
  ["quota", "logRate"],
  ["unavailable", "logUnavailable"],
  ["internal", "logUnavailable"],
]);

export type LogRoute = keyof typeof PATIENCE_MILLIS;

/** The wallets' routes of docs/protocol/trail.md. */
export class LogApi {
  /** `send` must pass server errors on, since a log explains its own. */
  constructor(private readonly send: Send) {}

  /** The answer, or the log's time if it refuses the wallet's. Any other refusal is a `Failure`. */
  async post(log: string, route: LogRoute, body: Bytes): Promise<Bytes | { logTime: number }> {
    let response: Response;
    let answer: Bytes;
    try {
      // With no header, so that the browser sends no preflight.
      const signal = AbortSignal.timeout(PATIENCE_MILLIS[route]);
      response = await this.send(`${log}/v1/audit/${route}`, { method: "POST", body, signal });
      answer = await bodyOf(response);
    } catch (cause) {
      throw new Failure("logUnreachable", { cause });
    }
    return response.ok ? answer : refusalOf(answer);
  }
}

function refusalOf(answer: Bytes): { logTime: number } {
  try {
    const problem = fieldsOf(answer);
    const code = problem.text("type").replace(PROBLEM_PREFIX, "");
    if (code === "clock") return { logTime: problem.integer("time", 0, LATEST_TIME) };
    throw new Failure(CAUSES.get(code) ?? "logRefused");
  } catch (cause) {
    // A proxy has answered in the log's place.
    throw cause instanceof Malformed ? new Failure("logUnreachable", { cause }) : cause;
  }
}
