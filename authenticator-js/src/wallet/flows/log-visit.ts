import { sha256 } from "@noble/hashes/sha2.js";
import type { Trail } from "../../audit/trail-head";
import { type Visitor, visitorOf } from "../../audit/visit";
import type { Credential } from "../../credential/credential";
import { type Bytes, Malformed, toBase64Url } from "../../encoding/bytes";
import { Failure } from "../failure";
import type { LogRoute } from "../provider/log-api";
import { memoryFor, type TrailMemory } from "../storage/trail-memory";
import type { Environment } from "./environment";

/** The time decides which approvals open a record, so the log must not have much say in it. */
const MOST_SKEW_SECONDS = 900;

/** One account's dealings with the log that its credential's terms name. The wallet knows of no other. */
export class LogVisit {
  readonly trail: Trail;
  /** This device's id, as records have it. */
  readonly device: string;
  private readonly visitor: Visitor;

  constructor(
    private readonly env: Environment,
    private readonly accountId: string,
    credential: Credential,
  ) {
    this.visitor = visitorOf(credential, env.now());
    const { terms, tag, deviceAnchor } = this.visitor;
    this.trail = { logKey: terms.logKey, realm: credential.facts.schema.realm, owner: tag.target.encode() };
    this.device = toBase64Url(sha256(deviceAnchor.target.encode()));
  }

  async memory(): Promise<TrailMemory> {
    return memoryFor(this.trail.logKey, (await this.env.store.account(this.accountId))?.trail);
  }

  async remember(change: (memory: TrailMemory) => TrailMemory): Promise<void> {
    await this.env.store.updateAccount(this.accountId, (account) => {
      if (!account) throw new Failure("storage");
      return { ...account, trail: change(memoryFor(this.trail.logKey, account.trail)) };
    });
  }

  /**
   * Sends a message, and a second one only if the log refuses the first one's time. The difference is remembered, so that
   * later visits take one round trip again.
   */
  async call<T>(
    route: LogRoute,
    prepare: (visitor: Visitor) => Promise<{ message: Bytes; read(answer: Bytes): T | Promise<T> }>,
  ): Promise<T> {
    const { env, visitor } = this;
    let { skew } = await this.memory();
    for (let corrected = false; ; corrected = true) {
      const { message, read } = await prepare({ ...visitor, time: env.now() + skew });
      const answer = await env.log.post(visitor.terms.log, route, message);
      if (!("logTime" in answer)) return understood(() => read(answer));
      skew = answer.logTime - env.now();
      if (corrected || Math.abs(skew) > MOST_SKEW_SECONDS) throw new Failure("logClock");
      await this.remember((memory) => ({ ...memory, skew }));
    }
  }
}

async function understood<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    throw cause instanceof Malformed ? new Failure("logAnswer", { cause }) : cause;
  }
}
